# Put SITE_URL, POSTGRES_PASSWORD and the mail settings in a .env file beside this one.
name: turnpost

x-turnpost: &turnpost
  build: { context: ../.., dockerfile: docs/deploy/Dockerfile }
  env_file: .env
  environment:
    DATABASE_URL: postgres://turnpost@postgres/turnpost
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env} # not in the URL, where / and @ mean something
    REDIS_URL: redis://redis:6379/0
  volumes: [data:/data]
  restart: unless-stopped
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *turnpost
    command: turnpost migrate
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
  web:
    <<: *turnpost
    command: gunicorn --bind 0.0.0.0:8000 --workers 2 --threads 4 turnpost.wsgi
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *turnpost
    command: celery -A turnpost worker --pool threads --concurrency 8
  beat:
    <<: *turnpost
    command: celery -A turnpost beat
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: turnpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U turnpost
      interval: 3s
      retries: 20
    restart: unless-stopped
  redis:
    image: redis:7
    command: redis-server --save ""
    restart: unless-stopped

volumes:
  data:
  postgres:
