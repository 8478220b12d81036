# The whole stack in containers. docs/install.md says how to start it.
name: oogway

x-oogway: &oogway
  build: .
  environment:
    OOGWAY_DATABASE_URL: postgresql://oogway:${OOGWAY_DATABASE_PASSWORD:?set it in .env}@postgres/oogway
    OOGWAY_OLLAMA_URL: http://ollama:11434
    OOGWAY_CHAT_MODEL: ${OOGWAY_CHAT_MODEL:-}
    OOGWAY_EMBED_MODEL: ${OOGWAY_EMBED_MODEL:-}
    OOGWAY_ADMIN_EMAIL: ${OOGWAY_ADMIN_EMAIL:-owner@oogway.local}
    OOGWAY_ADMIN_PASSWORD: ${OOGWAY_ADMIN_PASSWORD:?set it in .env}
  volumes:
    - oogway:/var/lib/oogway

services:
  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: oogway
      POSTGRES_PASSWORD: ${OOGWAY_DATABASE_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=oogway]
      interval: 5s
      retries: 20

  ollama:
    image: ollama/ollama:0.24.0
    restart: unless-stopped
    volumes:
      - ollama:/root/.ollama
    healthcheck:
      test: [CMD, ollama, list]
      interval: 5s
      retries: 20

  oogway:
    <<: *oogway
    restart: unless-stopped
    command: [serve, --host, 0.0.0.0]
    # For the observatory, which the browser opens itself.
    ports:
      - 127.0.0.1:8765:8765
    depends_on:
      postgres: {condition: service_healthy}
      ollama: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8765/health').raise_for_status()"]
      interval: 10s
      # The first start downloads the models.
      start_period: 60m

  open-webui:
    image: openwebui/open-webui:0.12.4
    restart: unless-stopped
    ports:
      - 127.0.0.1:8080:8080
    environment:
      OLLAMA_BASE_URL: http://ollama:11434
      WEBUI_ADMIN_EMAIL: ${OOGWAY_ADMIN_EMAIL:-owner@oogway.local}
      WEBUI_ADMIN_PASSWORD: ${OOGWAY_ADMIN_PASSWORD:?set it in .env}
      DEFAULT_MODELS: oogway
      ENABLE_OPENAI_API: "false"
      ENABLE_TITLE_GENERATION: "false"
      ENABLE_TAGS_GENERATION: "false"
      ENABLE_FOLLOW_UP_GENERATION: "false"
    volumes:
      - open-webui:/app/backend/data
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/health"]
      interval: 10s
      start_period: 10m

  # Installs or updates the plugin, and ends.
  plugin:
    <<: *oogway
    command: [install, --webui, "http://open-webui:8080", --service-url, "http://oogway:8765"]
    depends_on:
      oogway: {condition: service_healthy}
      open-webui: {condition: service_healthy}

volumes:
  postgres:
  ollama:
  oogway:
  open-webui:
