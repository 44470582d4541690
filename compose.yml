# The travel bot with PostgreSQL. See docs/deployment.md for the three secrets that it needs.
# Untested: no Docker engine has run this file.
name: travel-bot

services:
  nlg:
    build: .
    environment:
      NLG_AUTH_TOKEN: &token ${NLG_AUTH_TOKEN:?set it to a secret for Rasa}
      NLG_STUDIO_TOKEN: ${NLG_STUDIO_TOKEN:?set it to a secret for the studio}
      NLG_DATABASE: postgresql://nlg@postgres/nlg
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it to a secret for the database}
      NLG_WORKERS: "2"
    volumes:
      - ./config:/bot/config:ro
      - ./models:/bot/models:ro
      - ./rasa_project:/bot/rasa_project:ro
    ports: ["127.0.0.1:5056:5056"]
    depends_on:
      postgres: {condition: service_healthy}
    stop_grace_period: 25s
    restart: unless-stopped

  rasa:
    build: rasa_project
    command: python -m rasa run --endpoints /etc/endpoints.yml
    configs:
      - {source: endpoints, target: /etc/endpoints.yml}
    environment:
      NLG_AUTH_TOKEN: *token
    ports: ["127.0.0.1:5005:5005"]
    depends_on:
      nlg: {condition: service_healthy}
      actions: {condition: service_started}
    restart: unless-stopped

  actions:
    build: rasa_project
    command: python -m rasa_sdk --actions actions
    environment:
      NLG_URL: http://nlg:5056/nlg
      NLG_AUTH_TOKEN: *token
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: nlg
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, nlg]
      interval: 2s
      retries: 30
    restart: unless-stopped

configs:
  endpoints:
    content: |
      nlg:
        url: http://nlg:5056/nlg
        token: $${NLG_AUTH_TOKEN}
      action_endpoint:
        url: http://actions:5055/webhook

volumes:
  database:
