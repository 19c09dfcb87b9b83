FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/cardhockey
WORKDIR /source
COPY pyproject.toml README.md ./
COPY service service
COPY workers workers
RUN /opt/cardhockey/bin/pip install --no-cache-dir .

FROM python:3.11-slim-bookworm
# Redis is for a container that runs alone. With REDIS_URL set, it is not started.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home cardhockey \
    && install --directory --owner cardhockey --mode 700 /data /cache
COPY --from=build /opt/cardhockey /opt/cardhockey
ENV PATH=/opt/cardhockey/bin:$PATH \
    CARDHOCKEY_HOST=0.0.0.0 \
    CARDHOCKEY_PORT=8000 \
    CARDHOCKEY_DATA_DIR=/data \
    CARDHOCKEY_SANDBOX_CACHE=/cache
USER 10001
WORKDIR /home/cardhockey
# The sandbox is compiled for the host's processor, so it is built at the first start and not here.
VOLUME /data /cache
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['CARDHOCKEY_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["tini", "--", "cardhockey"]
CMD ["serve"]
