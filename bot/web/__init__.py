"""The optional web pages: health, privacy, the verifier and metrics."""
