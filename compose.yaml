# docker compose up --build, then open http://127.0.0.1:8000
name: cardhockey

x-cardhockey: &cardhockey
  build: .
  environment:
    REDIS_URL: redis://redis:6379/0
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 15s

services:
  api:
    <<: *cardhockey
    command: ["api"]
    ports:
      - "127.0.0.1:8000:8000"
    ulimits:
      nofile: 65536

  workers:
    <<: *cardhockey
    command: ["worker"]
    volumes:
      - sandbox-cache:/cache
    healthcheck:
      disable: true # the image's check is for the API, whose /readyz says whether a worker lives

  redis:
    image: redis:7.2-bookworm
    command: ["redis-server", "--appendonly", "yes", "--appendfsync", "always", "--save", "",
              "--maxmemory-policy", "noeviction"]
    volumes:
      - redis-data:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 5m
    restart: unless-stopped

volumes:
  redis-data:
  sandbox-cache:
