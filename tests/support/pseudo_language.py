"""Every test in a `room` is played in a pseudo-language, so no English can bypass the catalogue.

The language is English with each letter accented. An interpreter between the bot and simcord notes
any plain word that arrives, then takes the accents off for the test to read. A run of the whole
suite also fails if a sentence of the catalogue was never said.
"""

import io
import re
from functools import cache
from string import ascii_letters

import pytest
from babel.messages import Catalog, pofile
from simcord.http import router

from bot.render.picture import lettering
from bot.text import extract, language

LOCALE = "en-US"  # simcord's own, whose numbers the tests expect
_ACCENTED = "áƀçðéƒĝĥíĵķĺḿñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹḾÑÓÞǪŔŠŢÚṼŴẊÝŽ"
_ON, _OFF = str.maketrans(ascii_letters, _ACCENTED), str.maketrans(_ACCENTED, ascii_letters)
_READ = {"content", "label", "title", "description", "placeholder"}
# Commands, markup, the month that Babel writes, and the default time zone.
_NOT_WORDS = re.compile(r"Jan|UTC|`[^`]*`|<t:\d+:\w>|https?://\S+")
_heard = set()


@cache
def messages():
    return [message for message in pofile.read_po(io.StringIO(extract.template())) if message.id]


def accented(text):
    parts = re.split(r"(\{\w+\})", text)
    return "".join(part if n % 2 else part.translate(_ON) for n, part in enumerate(parts))


def write_catalogue(folder, code):
    """A third plural form ends in one dot, a fourth in two."""
    catalog = Catalog(code, fuzzy=False)
    for message in messages():
        if message.pluralizable:
            one, many = map(accented, message.id)
            more = [many + "•" * extra for extra in range(catalog.num_plurals - 1)]
            catalog.add(message.id, (one, *more))
        else:
            catalog.add(message.id, accented(message.id))
    with (folder / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalog)


class Interpreter:
    def __init__(self):
        self.escaped, self.heard, self.locales, self.raw = [], set(), {}, []
        self._backend = None

    def attend(self, env):
        """Give everyone in this server the pseudo-language, or what `locales` says."""
        self._backend, emit = env.backend, env.backend.emit

        def emit_with_locale(event, payload, *args, **kwargs):
            if event == "INTERACTION_CREATE":
                user = payload.get("member", payload)["user"]
                payload["locale"] = self.locales.get(int(user["id"]), LOCALE)
            return emit(event, payload, *args, **kwargs)

        env.backend.emit = emit_with_locale

    def check(self, text):
        self.raw.append(text)
        names = (
            " ".join(user.name for user in self._backend.users.values()) if self._backend else ""
        )
        words = re.findall("[A-Za-z]{2,}", _NOT_WORDS.sub("", text))
        if any(word not in names for word in words):
            self.escaped.append(text)

    def written(self):
        """Each line said or drawn since this was last asked, without its accents."""
        text, self.raw = "\n".join(self.raw), []
        return set(text.translate(_OFF).splitlines())

    def interpret(self, data, key=None):
        if isinstance(data, dict):
            return {name: self.interpret(value, name) for name, value in data.items()}
        if isinstance(data, list):
            return [self.interpret(value, key) for value in data]
        if isinstance(data, str) and key in _READ:
            self.check(data)
            return data.translate(_OFF)
        return data


@pytest.fixture(scope="session")
def catalogue_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    for code in ("en_US", "pl"):
        write_catalogue(folder, code)
    return folder


@pytest.fixture
def catalogues(catalogue_folder, monkeypatch):
    monkeypatch.setattr(language, "FOLDER", catalogue_folder)
    language.language_for.cache_clear()
    yield
    language.language_for.cache_clear()


@pytest.fixture
def interpreter(catalogues, monkeypatch, record_property):
    interpreter = Interpreter()
    dispatch, line, translate = router.dispatch, lettering._line, language.Language.translate

    def send(backend, method, path, *, json=None, **more):
        json = json if path.endswith("/commands") else interpreter.interpret(json)
        return dispatch(backend, method, path, json=json, **more)

    def draw(text, size):
        interpreter.check(text)
        return line(text, size)

    def say(self, text, *plural):
        interpreter.heard.add(text)
        return translate(self, text, *plural)

    monkeypatch.setattr(router, "dispatch", send)
    monkeypatch.setattr(lettering, "_line", draw)
    monkeypatch.setattr(language.Language, "translate", say)
    yield interpreter
    record_property("heard", sorted(interpreter.heard))
    assert interpreter.escaped == []


def pytest_runtest_logreport(report):
    _heard.update(dict(report.user_properties).get("heard", ()))


def pytest_sessionfinish(session, exitstatus):
    config = session.config
    whole_suite = config.args == config.getini("testpaths") and not config.option.keyword
    if whole_suite and _heard and exitstatus == 0 and not hasattr(config, "workerinput"):
        texts = (each.id[0] if each.pluralizable else each.id for each in messages())
        if unsaid := [text for text in texts if text not in _heard]:
            print("\nNo test has the bot say:", *unsaid, sep="\n  ")
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
