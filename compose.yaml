# The bot and its PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env first.
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgres://blackjack@database/blackjack
      # Apart from the URL, so that any character will do.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      HOST: 0.0.0.0
      PORT: "8080"
    ports:
      - ${HOST:-127.0.0.1}:${PORT:-8080}:8080
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=blackjack]
      interval: 5s
      retries: 12

volumes:
  database:
