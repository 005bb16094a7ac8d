FROM python:3.13-slim
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY docs/privacy.md docs/
COPY bot bot
COPY game game
RUN pip install --no-cache-dir --no-deps .
# Existing volumes belong to this user id and keep blackjack.db in /data, so neither may change.
# No volume is declared: Railway refuses that, and Dokku would make a new one at each deploy.
RUN useradd --uid 1000 blackjack && install -d -o blackjack /data
USER blackjack
WORKDIR /data
ENV BLACKJACK_IMAGE=1
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["blackjack-bot", "health"]
ENTRYPOINT ["blackjack-bot"]
