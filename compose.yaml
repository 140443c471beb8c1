# One bot on SQLite:           docker compose up -d bot
# Two shards on PostgreSQL:    docker compose up -d shard-0 shard-1    (set POSTGRES_PASSWORD in .env)

x-bot: &bot
  build: .
  env_file: .env
  init: true
  restart: unless-stopped
  stop_grace_period: 60s
  volumes:
    - data:/data

x-shard: &shard
  <<: *bot
  profiles: [postgres]
  depends_on:
    postgres:
      condition: service_healthy

x-shard-settings: &shard-settings
  BARSMITH_DATABASE_URL: postgresql://barsmith@postgres/barsmith
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  BARSMITH_SHARD_COUNT: 2

services:
  bot: *bot

  shard-0:
    <<: *shard
    environment:
      <<: *shard-settings
      BARSMITH_SHARD_IDS: 0

  shard-1:
    <<: *shard
    environment:
      <<: *shard-settings
      BARSMITH_SHARD_IDS: 1

  postgres:
    image: postgres:15
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: barsmith
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-} # the server refuses to start without one
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, barsmith]
      interval: 5s

volumes:
  data:
  postgres:
