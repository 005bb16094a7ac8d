"""Version 1 of the provable shuffle. docs/fairness.md specifies it, so it never changes."""

import hashlib
import hmac
import secrets
import struct
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from itertools import chain, count
from typing import Any

SEED_BYTES = 32
_WORD_RANGE = 1 << 32


Seed = bytes | int | str


def seed_bytes(seed: Seed | None) -> bytes:
    """Hash a number or text, so that `7` and `"7"` deal alike. Without a seed, make one."""
    if seed is None:
        return secrets.token_bytes(SEED_BYTES)
    if isinstance(seed, int | str):
        return hashlib.sha256(str(seed).encode(errors="replace")).digest()
    if not isinstance(seed, bytes | bytearray):
        raise TypeError(f"a seed is an integer, text or bytes, not {type(seed).__name__}")
    return bytes(seed)


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def shuffle_key(seed: bytes, mixed_in: Iterable[str]) -> bytes:
    """Combine the host's secret with the values that the players brought."""
    key = hmac.new(seed, b"blackjack-shuffle-v1", "sha256")
    for text in mixed_in:
        encoded = text.encode()
        key.update(struct.pack(">I", len(encoded)) + encoded)
    return key.digest()


class KeyedRandom:
    """Uniform integers from HMAC-SHA-512 in counter mode. Each `stream` is independent."""

    def __init__(self, key: bytes, stream: int = 0) -> None:
        # Not `hmac.digest`, which gives up the interpreter's lock and must then queue for it.
        blocks = (hmac.new(key, struct.pack(">II", stream, n), "sha512").digest() for n in count())
        self._words: Iterator[int] = chain.from_iterable(map(struct.Struct(">16I").unpack, blocks))

    def below(self, limit: int) -> int:
        # Words past the last whole multiple of the limit would favour small results.
        word = next(self._words)
        while word >= _WORD_RANGE - _WORD_RANGE % limit:
            word = next(self._words)
        return word % limit


def fisher_yates(items: MutableSequence[Any], below: Callable[[int], int]) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(last + 1)
        items[last], items[other] = items[other], items[last]
