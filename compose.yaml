# Once, give Redis a password:  (umask 077; echo "REDIS_PASSWORD=$(openssl rand -hex 24)" >> .env)
# Then:  docker compose up --build,  and open http://127.0.0.1:8000
name: cardhockey

x-cardhockey: &cardhockey
  build: .
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 15s
  environment:
    REDIS_URL: ${REDIS_URL:-redis://:${REDIS_PASSWORD:-}@redis:6379/0}
    CARDHOCKEY_SANDBOX_CACHE: ${CARDHOCKEY_SANDBOX_CACHE:-/opt/cardhockey/sandbox}
    # Each of these is passed on if it is set in your shell, or in a file .env beside this one.
    CARDHOCKEY_API_PROCESSES:
    CARDHOCKEY_LIVE_WORKERS:
    CARDHOCKEY_HOSTED_WORKERS:
    CARDHOCKEY_BACKGROUND_WORKERS:
    CARDHOCKEY_REDIS_URL:
    CARDHOCKEY_KEY_PREFIX:
    CARDHOCKEY_WAIT_FOR_REPLICAS:
    CARDHOCKEY_ALLOW_DATA_LOSS:
    CARDHOCKEY_METRICS_TOKEN:
    CARDHOCKEY_LOG_FORMAT:
    CARDHOCKEY_LOG_LEVEL:
    CARDHOCKEY_TRUSTED_PROXIES:
    CARDHOCKEY_OPEN_REGISTRATION:
    CARDHOCKEY_PUBLIC_URL:
    CARDHOCKEY_OIDC_ISSUER:
    CARDHOCKEY_OIDC_CLIENT_ID:
    CARDHOCKEY_OIDC_CLIENT_SECRET:
    CARDHOCKEY_OIDC_NAME:
    CARDHOCKEY_OIDC_SCOPES:
    CARDHOCKEY_OIDC_ID_CLAIM:
    CARDHOCKEY_TOURNAMENT_WORKERS:
    CARDHOCKEY_WARM_UP:
    CARDHOCKEY_BOTS_DIR:
    CARDHOCKEY_BOT_MOVE_SECONDS:
    CARDHOCKEY_BOT_MEMORY_MB:
    CARDHOCKEY_UPLOADS:
    CARDHOCKEY_SANDBOX_WRAPPER:
    CARDHOCKEY_MAX_MOVE_FUEL:
    CARDHOCKEY_MAX_SANDBOX_MB:
    CARDHOCKEY_MAX_BOT_LOGS_MB:
    CARDHOCKEY_BOT_LOG_DAYS:
    CARDHOCKEY_ABSENT_SECONDS:
    CARDHOCKEY_STALL_SECONDS:
    CARDHOCKEY_SKIPPY_SECONDS:
    CARDHOCKEY_IDLE_DAYS:
    CARDHOCKEY_RETENTION_DAYS:
    CARDHOCKEY_TOURNAMENT_RETENTION_DAYS:
    CARDHOCKEY_FEED_NOTICES:
    CARDHOCKEY_FEED_DAYS:
    CARDHOCKEY_HEARTBEAT_SECONDS:
    CARDHOCKEY_SLOW_READER_SECONDS:
    CARDHOCKEY_MAX_BODY_BYTES:
    CARDHOCKEY_MAX_REPLAY_BYTES:
    CARDHOCKEY_MAX_JSON_DEPTH:
    CARDHOCKEY_MAX_NAME_LENGTH:
    CARDHOCKEY_MAX_SEED_LENGTH:
    CARDHOCKEY_MAX_WAIT_SECONDS:
    CARDHOCKEY_MAX_STREAMS:
    CARDHOCKEY_MAX_TOURNAMENT_ENTRANTS:
    CARDHOCKEY_MAX_TOURNAMENT_MATCHES:
    CARDHOCKEY_LADDER_PAIRS_TO_SETTLE:
    CARDHOCKEY_LADDER_BASELINE_PAIRS:
    CARDHOCKEY_LADDER_FINAL_MATCHES:
    CARDHOCKEY_LINKS_PER_HOUR:
    CARDHOCKEY_RATE_LIMITS:
    CARDHOCKEY_MAX_STREAMS_PER_PLAYER:
    CARDHOCKEY_MAX_STREAMS_PER_ADDRESS:
    CARDHOCKEY_MAX_OPEN_MATCHES:
    CARDHOCKEY_MAX_OPEN_TOURNAMENTS:
    CARDHOCKEY_MAX_TOKENS:
    CARDHOCKEY_REQUESTS_PER_MINUTE:
    CARDHOCKEY_REGISTRATIONS_PER_HOUR:
    CARDHOCKEY_ROSTER_ACCOUNTS_PER_HOUR:
    CARDHOCKEY_STORAGE_MB_PER_DAY:
    CARDHOCKEY_MATCHES_PER_HOUR:
    CARDHOCKEY_IMPORTS_PER_HOUR:
    CARDHOCKEY_ANALYSES_PER_HOUR:
    CARDHOCKEY_UPLOADS_PER_HOUR:
    CARDHOCKEY_ROSTER_UPLOADS_PER_HOUR:
    CARDHOCKEY_LADDER_ENTRIES_PER_DAY:
    CARDHOCKEY_MAX_SUBMISSIONS_MB:

services:
  api:
    <<: *cardhockey
    command: ["api"]
    ports:
      - "${CARDHOCKEY_HOST:-127.0.0.1}:${CARDHOCKEY_PORT:-8000}:8000"
    ulimits:
      nofile: 65536

  workers:
    <<: *cardhockey
    command: ["worker"]
    healthcheck:
      disable: true # the image's check is for the API, whose /readyz says whether a worker lives

  redis:
    image: redis:7.2-bookworm
    command: ["redis-server", "--appendonly", "yes", "--appendfsync", "always", "--save", "",
              "--maxmemory-policy", "noeviction",
              "--requirepass", "${REDIS_PASSWORD:?set it in .env, as the top of compose.yaml shows}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-} # for the health check
    volumes:
      - redis-data:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 5m
    restart: unless-stopped

volumes:
  redis-data:
