# Sabacc and its PostgreSQL. docs/deploying.md has the steps.
name: sabacc

services:
  server:
    build:
      context: ../..
      dockerfile: docs/examples/Dockerfile
    environment:
      SABACC_DATABASE_URL: postgresql://sabacc@database/sabacc
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in a file .env}
      SABACC_SECRET: ${SABACC_SECRET:?Set it in a file .env}
      SABACC_PROXIES: ${SABACC_PROXIES:-0}
    ports:
      - 127.0.0.1:8000:8000 # plain HTTP, for a TLS proxy on this machine
    volumes:
      - server:/var/lib/sabacc
    ulimits:
      nofile: 65536
    init: true
    stop_grace_period: 30s
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: sabacc
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in a file .env}
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP, since the first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sabacc]
      interval: 2s
      retries: 30
    stop_grace_period: 1m
    restart: unless-stopped

volumes:
  server:
  database:
