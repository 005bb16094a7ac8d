"""Money is a whole number of hundredths of a chip, so 3:2, insurance and surrender are exact."""

CHIP = 100
MAX_MONEY = 1_000_000_000_000 * CHIP  # winnings stop here, far inside a 64-bit column
MAX_OPENING = 1_000_000_000 * CHIP


def format_chips(amount: int, *, signed: bool = False) -> str:
    """Write an amount in chips, such as `1,007.5`."""
    whole, part = divmod(abs(amount), CHIP)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{whole:,}" + (f".{part:02}".rstrip("0") if part else "")


def whole_chips(amount: int) -> int:
    """Round down to something that can be bet."""
    return amount - amount % CHIP
