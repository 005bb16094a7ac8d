FROM python:3.13-slim
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md ./
COPY docs/privacy.md docs/
COPY bot bot
COPY game game
RUN pip install --no-cache-dir --no-deps . && useradd blackjack && install -d -o blackjack /data
USER blackjack
WORKDIR /data
VOLUME /data
ENTRYPOINT ["blackjack-bot"]
