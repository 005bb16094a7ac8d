"""What the bot counts, for Prometheus and the log's summary. No label may name a player."""

from prometheus_client import Counter, Gauge, Histogram

clicks = Counter("blackjack_clicks", "Clicks, forms and commands, by outcome.", ["outcome"])
answer_seconds = Histogram(
    "blackjack_answer_seconds",
    "Time from an interaction's arrival to its answer.",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10),  # Discord gives up at 3
)
open_tables = Gauge("blackjack_open_tables", "Tables that are open.")
pictures_shed = Counter("blackjack_pictures_shed", "Tables shown in text to keep play moving.")
api_errors = Counter("blackjack_api_errors", "Calls to Discord that failed.")
database_errors = Counter("blackjack_database_errors", "Transactions that the database failed.")
