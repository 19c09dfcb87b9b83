FROM debian:bookworm-slim AS base
# Redis is for a container that runs alone. With REDIS_URL set, it is not started.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 redis-server tini \
    && rm -rf /var/lib/apt/lists/*
ENV PATH=/opt/cardhockey/bin:$PATH \
    CARDHOCKEY_SANDBOX_CACHE=/opt/cardhockey/sandbox

FROM base AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && python3 -m venv /opt/cardhockey
WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY service service
COPY workers workers
RUN PIP_CONSTRAINT=requirements.lock pip install --no-cache-dir .
RUN python -c "from pathlib import Path; from cardhockey.runners.sandbox.build import build; \
build(Path('$CARDHOCKEY_SANDBOX_CACHE'), print, portable=True)" \
    && chmod -R a+rX "$CARDHOCKEY_SANDBOX_CACHE"

FROM base
RUN useradd --uid 10001 --create-home cardhockey \
    && install --directory --owner cardhockey --mode 700 /data
COPY --from=build /opt/cardhockey /opt/cardhockey
ENV CARDHOCKEY_HOST=0.0.0.0 \
    CARDHOCKEY_PORT=8000 \
    CARDHOCKEY_DATA_DIR=/data
USER 10001
WORKDIR /home/cardhockey
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['CARDHOCKEY_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["tini", "--", "cardhockey"]
CMD ["serve"]
