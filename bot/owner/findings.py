"""What `doctor` says of one thing: a mark and a sentence. Only FIX makes it fail."""

Finding = tuple[str, str]
OK, FYI, FIX = "ok ", "FYI", "FIX"
