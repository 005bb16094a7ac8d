"""How everything is stored as JSON, and what one release does with another's.

Defaults are left out, so a default never changes. A field, an enum's value or a version that is
unknown here comes from a later release: that is `NewerStateError`, and must be left as it is.
A new field needs only a default. Any other change raises the version and adds an upgrade.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from operator import eq
from typing import Any, Generic, TypeVar

import orjson
from cattrs import BaseValidationError, Converter, ForbiddenExtraKeysError

from game.errors import NewerStateError, SnapshotError

T = TypeVar("T")
Data = dict[str, Any]
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, RecursionError)


def _member(value: Any, kind: type[StrEnum]) -> StrEnum:
    try:
        return kind(value)
    except ValueError:
        if isinstance(value, str):
            raise NewerStateError from None
        raise


def _whole_numbers(kind: Callable[[Iterator[int]], T], values: list[Any], _: object) -> T:
    return kind(map(int, values))


def _make_converter(*, thorough: bool) -> Converter:
    made = Converter(omit_if_default=True, forbid_extra_keys=True, detailed_validation=thorough)
    made.register_structure_hook(StrEnum, _member)
    for numbers, kind in ((tuple[int, ...], tuple), (list[int], list)):  # the bulk of a table
        made.register_structure_hook_func(partial(eq, numbers), partial(_whole_numbers, kind))
        made.register_unstructure_hook_func(partial(eq, numbers), list)
    return made


# The first stops at the first fault. The second finds all, so that damage cannot hide newness.
_quick, _thorough = _make_converter(thorough=False), _make_converter(thorough=True)


@contextmanager
def reading() -> Iterator[None]:
    """Tell newer state from damage, while stored data is turned back into objects."""
    try:
        yield
    except BaseValidationError as errors:
        if errors.subgroup((ForbiddenExtraKeysError, NewerStateError)):
            raise NewerStateError from None
        raise SnapshotError(f"It is damaged: {errors.exceptions!r}") from errors
    except _DAMAGE as error:
        raise SnapshotError(f"It is damaged: {error!r}") from error


def read(data: Data, kind: type[T]) -> T:
    try:
        return _quick.structure(data, kind)
    except Exception:
        with reading():
            return _thorough.structure(data, kind)


def embed(kind: type[T], dump: Callable[[T], Data], load: Callable[[Data], T]) -> None:
    """Store each field that is declared as this very class in a format of its own."""
    _quick.register_unstructure_hook_func(partial(eq, kind), dump)
    for converter in (_quick, _thorough):
        converter.register_structure_hook_func(partial(eq, kind), lambda data, _: load(data))


class Format(Generic[T]):
    """A dataclass stored with its version. Each upgrade rewrites one version as the next."""

    def __init__(self, kind: type[T], *upgrades: Callable[[Data], None]) -> None:
        self._kind, self._upgrades = kind, upgrades
        self.version = len(upgrades) + 1

    def dump(self, value: T) -> Data:
        return {"version": self.version, **_quick.unstructure(value)}

    def load(self, data: Data) -> T:
        with reading():
            data = dict(data)
            version = data.pop("version")
            if version > self.version:
                raise NewerStateError
            for upgrade in self._upgrades[version - 1 :]:
                upgrade(data)
        return read(data, self._kind)

    def to_text(self, value: T) -> str:
        return orjson.dumps(self.dump(value), option=orjson.OPT_NON_STR_KEYS).decode()

    def from_text(self, text: str) -> T:
        with reading():
            return self.load(orjson.loads(text))
