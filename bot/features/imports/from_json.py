"""Find the people in JSON of any shape.

One walk goes down every branch and gathers the Discord ids on the way, from keys and from fields
such as `user_id`. The ids above a value say whose it is and in which server; the other keys above
it name its column.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from bot.features.imports import json_text, rows
from bot.features.imports.json_text import Object
from bot.features.imports.rows import DISCORD_ID, SOME_SERVER, Cell, Row, Sheet, plain

_PAGES = re.compile(rb'"(?:total_?pages|page_?count|last_?page)"\s*:\s*"?([0-9]{1,6})', re.I)
_SHORT_LIST = 5  # a person's longer list is an inventory or a history, and has no columns
_BARE = "balance"  # the column of a value that has no key but ids


class _Place(NamedTuple):
    ids: tuple[Cell, ...] = ()
    server: str = ""  # as a field names it
    path: str = ""


class _Fields(NamedTuple):
    """Where in an object the values are that may say whose it is."""

    users: list[int]  # likeliest first
    others: list[int]
    servers: list[int]


def sheet_of(raw: bytes, guild_id: int) -> Sheet:
    found = json_text.documents(raw)
    top = found if len(found) > 1 else ("", found[0])
    pages = [int(each) for each in _PAGES.findall(raw)]
    missing = pages[0] if pages and pages[0] > len(pages) else 0
    return Sheet(lambda: _Walk(str(guild_id)).below(top, _Place(), None), pages=missing)


class _Walk(NamedTuple):
    guild: str

    def below(self, node: Any, place: _Place, cells: dict[str, Cell] | None) -> Iterator[Row]:
        """Yield the rows inside an object or a list. Its own values go to its owner's `cells`."""
        in_list = type(node) is list
        if in_list and len(node) > _SHORT_LIST:
            cells = None
        among_people = cells is None and not in_list and any(map(DISCORD_ID.fullmatch, node[::2]))
        for number, (key, value) in enumerate(_entries(node, numbered=cells is not None), 1):
            ids, word = _split(key)
            if type(value) is list:
                value = _as_a_row(value)
            elif type(value) is not tuple and not ids and not among_people:  # most values
                if cells is not None and value is not None:
                    cells[_joined(place.path, word) or _BARE] = value
                continue
            inner = self._enter(place, ids, word, value, in_list=in_list)
            if inner[:2] != place[:2]:
                yield from self._row(number, value, inner)
                continue
            if type(value) in (tuple, list):
                yield from self.below(value, inner, cells)
            if among_people or (in_list and type(value) is tuple and not self._owner(place)[0]):
                yield self._ownerless(number, key, value, place)

    def _enter(
        self, place: _Place, ids: tuple[Cell, ...], word: str, value: Any, *, in_list: bool
    ) -> _Place:
        """Go down by one key, taking in what an object there says of itself."""
        server = place.server
        if type(value) is tuple and len(value) <= 2 * rows.MAX_COLUMNS:
            server = _server_in(value) or server
            is_a_row = in_list or not (ids or place.ids or {tuple, list} & {*map(type, value)})
            own_ids, own_word = _user_in(value, by_any_name=is_a_row)
            known = set(map(str, place.ids + ids))
            if new := tuple(each for each in own_ids if str(each) not in known):
                word = _joined(word if ids else "", own_word)  # else the key is only a row's label
                ids += new
            elif in_list and server != place.server:
                word = ""
        return _Place(place.ids + ids, server, _joined(place.path, word))

    def _owner(self, place: _Place) -> tuple[Cell, str]:
        """Return the user, if there is one yet, and the server."""
        ids, texts = place.ids, [str(each) for each in place.ids]
        if self.guild in texts:
            at = texts.index(self.guild)
            ids = ids[at + 1 :] or ids[:at][-1:]
        server = self.guild if self.guild in texts else place.server
        if server in texts and server != self.guild:
            ids = tuple(each for each in ids if str(each) != server)
        return ids[-1] if ids else "", server if len(ids) < 2 else SOME_SERVER

    def _row(self, number: int, value: Any, place: _Place) -> Iterator[Row]:
        user, server = self._owner(place)
        cells: dict[str, Cell] = {}
        if type(value) in (tuple, list):
            yield from self.below(value, place, cells if user else None)
        elif value is not None:
            cells[place.path or _BARE] = value
        if user:
            yield Row(number, user, cells, server, place.path)
        elif type(value) is tuple and place.server:
            yield self._ownerless(number, "", value, place)

    def _ownerless(self, number: int, key: str, value: Any, place: _Place) -> Row:
        """Make a row of what has no id, so that it can be named if it holds an amount."""
        fields = value if type(value) is tuple else ("", value)
        if len(fields) > 2 * rows.MAX_COLUMNS:
            fields = ()
        cells = {
            _joined(place.path, _split(name)[1]) or _BARE: each
            for name, each in _entries(fields)
            if isinstance(each, Cell)
        }
        claimed = [fields[at] for at in _fields(fields[::2]).users if isinstance(fields[at], Cell)]
        is_stray = not (claimed or key.isdecimal())
        server = self._owner(place)[1]
        return Row(number, key or next(iter(claimed), ""), cells, server, place.path, is_stray)


def _entries(node: Any, *, numbered: bool = False) -> Iterable[tuple[str, Any]]:
    if type(node) is tuple:
        return zip(node[::2], node[1::2], strict=True)
    if len(node) > 1 and type(node[0]) is list and _is_a_header(node[0]):
        return (("", _under(node[0], each)) for each in node[1:])
    return ((f"#{place}" if numbered else "", each) for place, each in enumerate(node, 1))


def _is_a_header(first: list[Any]) -> bool:
    return all(type(each) is str for each in first) and bool(_fields(tuple(first)).users)


def _under(header: list[str], values: Any) -> Any:
    if type(values) is not list:
        return values
    return tuple(chain.from_iterable(zip(header, values, strict=False)))


def _as_a_row(values: list[Any]) -> Any:
    """Turn a list such as `[id, 150]` into an object, and leave any other as it is."""
    ids = [each for each in values[:3] if _is_an_id(each)]
    if not ids or len(values) > rows.MAX_COLUMNS:
        return values
    rest = [(f"#{place}", each) for place, each in enumerate(values, 1) if each not in ids]
    user = ids[0] if len(ids) == 1 else "_".join(map(str, ids))
    return ("id", user, *(("", rest[0][1]) if len(rest) == 1 else chain.from_iterable(rest)))


def _is_an_id(value: Any) -> bool:
    return type(value) in (str, int) and bool(DISCORD_ID.fullmatch(str(value)))


@lru_cache(maxsize=4096)
def _split(key: str) -> tuple[tuple[Cell, ...], str]:
    """Part a key such as `money_<server>_<user>` into its ids and its word."""
    key = key[:200]
    if ids := tuple(DISCORD_ID.findall(key.replace(".", "_"))):
        return ids, "" if " " in key or key.isdecimal() else re.sub(r"[\W\d_]", "", key)[:40]
    return (), key[:40]


def _joined(path: str, word: str) -> str:
    return f"{path}.{word}" if path and word else path or word


@lru_cache(maxsize=256)
def _fields(keys: tuple[str, ...]) -> _Fields:
    names = {plain(key): 2 * place + 1 for place, key in enumerate(keys)}
    return _Fields(
        [names[name] for name in rows.USER_NAMES if name in names],
        [at for name, at in names.items() if not rows.NOT_A_USER.search(name)],
        [names[name] for name in rows.SERVER_NAMES if name in names],
    )


def _user_in(fields: Object, *, by_any_name: bool) -> tuple[tuple[Cell, ...], str]:
    """Return the ids in the field that says whose an object is, and any word beside them."""
    where = _fields(fields[::2])
    for at in where.users:
        if found := _ids_in(fields[at]):
            return found
    for at in where.others if by_any_name else ():
        is_key = plain(fields[at - 1]) == "key"
        if (is_key or _is_an_id(fields[at])) and (found := _ids_in(fields[at])):
            return found
    return (), ""


def _ids_in(value: Any) -> tuple[tuple[Cell, ...], str] | None:
    if type(value) is tuple and len(value) <= 2 * rows.MAX_COLUMNS:  # `"user": {"id": ...}`
        found = _user_in(value, by_any_name=False)
    elif type(value) is str:
        found = _split(value)
    else:
        found = (value,) if _is_an_id(value) else (), ""
    return found if found[0] else None


def _server_in(fields: Object) -> str:
    found = (_ids_in(fields[at]) for at in _fields(fields[::2]).servers)
    return next((str(each[0][0]) for each in found if each), "")
