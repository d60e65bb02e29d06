# The first start needs a token: see docs/install.md.
name: soundcheck

x-soundcheck: &soundcheck
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 45s
  env_file:
    - path: .env
      required: false
  volumes:
    - models:/models
  depends_on:
    postgres:
      condition: service_healthy
    temporal-namespace:
      condition: service_completed_successfully

x-settings: &settings
  DATABASE_URL: postgres://soundcheck:${POSTGRES_PASSWORD:-soundcheck}@postgres:5432/soundcheck
  TEMPORAL_ADDRESS: temporal:7233
  TEMPORAL_NAMESPACE: default
  TEMPORAL_UI_URL: http://127.0.0.1:8233
  MODELS_DIR: /models

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 60s

services:
  api:
    <<: *soundcheck
    command: api
    environment:
      <<: *settings
      HOST: 0.0.0.0
      PORT: 8787
    ports:
      - 127.0.0.1:${PORT:-8787}:8787
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:8787/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]

  worker:
    <<: *soundcheck
    command: worker
    environment:
      <<: *settings
      WORKER_METRICS_PORT: 9464
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]

  postgres:
    image: pgvector/pgvector:0.8.1-pg18
    command: [postgres, -c, max_connections=300]
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: soundcheck
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-soundcheck}
    configs:
      - source: temporal-databases
        target: /docker-entrypoint-initdb.d/temporal.sql
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      <<: *health
      # Over TCP, which the temporary server of a first start does not offer.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, soundcheck]

  temporal-schema:
    image: temporalio/admin-tools:1.31.0
    environment:
      SQL_PASSWORD: ${POSTGRES_PASSWORD:-soundcheck}
    entrypoint: [/bin/sh, -euc]
    command:
      - |
        migrate() {
          tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u soundcheck --db $$1"
          $$tool setup-schema -v 0.0
          $$tool update-schema -d "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        migrate temporal temporal
        migrate temporal_visibility visibility
    depends_on:
      postgres:
        condition: service_healthy

  temporal:
    image: temporalio/server:1.31.0
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: soundcheck
      POSTGRES_PWD: ${POSTGRES_PASSWORD:-soundcheck}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/config/dynamicconfig/soundcheck.yaml
    configs:
      - source: temporal-tuning
        target: /etc/temporal/config/dynamicconfig/soundcheck.yaml
    healthcheck:
      <<: *health
      test: [CMD, nc, -z, 127.0.0.1, "7233"]
    depends_on:
      temporal-schema:
        condition: service_completed_successfully

  temporal-namespace:
    image: temporalio/admin-tools:1.31.0
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      RETENTION: ${TEMPORAL_RETENTION_DAYS:-90}d
    entrypoint: [/bin/sh, -euc]
    command:
      - |
        for attempt in $$(seq 30); do
          for action in update create; do
            temporal operator namespace "$$action" --namespace default --retention "$$RETENTION" && exit
          done
          sleep 2
        done
        exit 1
    depends_on:
      temporal:
        condition: service_healthy

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports:
      - 127.0.0.1:8233:8080
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/"]
    depends_on:
      temporal:
        condition: service_healthy

configs:
  temporal-databases:
    content: |
      CREATE DATABASE temporal;
      CREATE DATABASE temporal_visibility;
  temporal-tuning:
    content: |
      history.transferProcessorMaxPollRPS: [{value: 1000}]
      system.enableActivityEagerExecution: [{value: true}]
      frontend.enableServerVersionCheck: [{value: false}]

volumes:
  postgres:
  models:
