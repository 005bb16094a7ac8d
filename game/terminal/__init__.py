"""The `blackjack` command: all prompts and printing."""

import os

# Set before numpy loads. The coach's sums are small, and more threads only double their cost.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
