"""One folder for each side feature. None imports another, and only `bot.client` lists them."""
