"""Put phrases into one language, with its plurals and its way of writing numbers."""

import gettext
import io
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal, localcontext
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError, dates, numbers
from babel.messages import mofile, pofile

from game import CHIP
from game.words import Chips, Phrase

FOLDER = Path(__file__).with_name("locales")
_SHORTENED_FROM = 100_000 * CHIP
_DIGITS = 100  # more than any amount that can be typed; Babel fails past the usual 28


class Catalogue(NamedTuple):
    messages: gettext.NullTranslations
    # gettext counts in whole numbers. Where fractions have a form of their own, as in Polish,
    # a message gives it as its fourth.
    for_fractions: Mapping[str, str]


class Language:
    """Says literal text with named values, or a phrase, when called. By custom it is `say`."""

    def __init__(self, code: str, catalogue: Catalogue) -> None:
        self.code, self._catalogue = code, catalogue
        self._template = lru_cache(maxsize=1024)(self.translate)

    def __reduce__(self) -> tuple[object, ...]:
        """Send a worker process only the code. It loads the catalogue itself."""
        return language_for, (self.code,)

    def __call__(self, words: str | Phrase, /, **values: object) -> str:
        if isinstance(words, str):
            template = self._template(words)
        else:
            template = self._template(words.text, words.plural_text, _count_of(words))
            values = dict(words.values)
        for name, value in values.items():
            values[name] = value if type(value) is str else self.value(value)
        return template.format_map(values)

    def translate(self, text: str, plural_text: str | None = None, count: float = 1) -> str:
        messages, for_fractions = self._catalogue
        if plural_text is None:
            return messages.gettext(text)
        if count % 1 == 0:
            return messages.ngettext(text, plural_text, int(count))
        is_singular = Locale.parse(self.code).plural_form(count) == "one"  # as 1.5 is in French
        like = 1 if is_singular else 2
        return for_fractions.get(text) or messages.ngettext(text, plural_text, like)

    def value(self, value: object) -> str:
        if isinstance(value, int):
            return _chips(self.code, value * CHIP, False, False)
        if isinstance(value, Chips):
            return _chips(self.code, value.amount, value.signed, False)
        return self(value) if isinstance(value, Phrase) else str(value)

    def chips(self, amount: int, *, signed: bool = False) -> str:
        return _chips(self.code, amount, signed, False)

    def short_chips(self, amount: int, *, signed: bool = False) -> str:
        """Write large amounts roughly, such as `1.25M`."""
        return _chips(self.code, amount, signed, abs(amount) >= _SHORTENED_FROM)

    def percent(self, share: float, places: int = 0) -> str:
        rounded = round(Decimal(share), places + 2)
        return numbers.format_percent(rounded, locale=self.code, decimal_quantization=False)

    def moment(self, at_ms: int) -> str:
        when = datetime.fromtimestamp(at_ms / 1000, UTC)
        return f"{dates.format_skeleton('MMMd', when, locale=self.code)} {when:%H:%M}"


def _count_of(words: Phrase) -> float:
    """Return the number that chooses a phrase's plural form, with any fraction of a chip."""
    count = words.values.get("count")
    if isinstance(count, Chips) and count.amount % CHIP:
        return abs(count.amount) / CHIP
    return words.number


@lru_cache(maxsize=4096)
def _chips(code: str, amount: int, signed: bool, short: bool) -> str:
    with localcontext(prec=_DIGITS):
        text = _unsigned(code, Decimal(abs(amount)) / CHIP, short)
    return ("-" if amount < 0 else "+" if signed and amount else "") + text


def _unsigned(code: str, chips: Decimal, short: bool) -> str:
    if short:
        places = 2 - (len(str(int(chips))) - 1) % 3  # three figures
        text = numbers.format_compact_decimal(chips, locale=code, fraction_digits=places)
        if text[-1].isdigit():  # German, for one, has no short form below a million
            text = numbers.format_decimal(round(chips), locale=code)
    else:
        text = numbers.format_decimal(chips, locale=code)
    return text


ENGLISH = Language("en", Catalogue(gettext.NullTranslations(), {}))


@cache
def language_for(locale: str) -> Language:
    """Return the nearest language to a Discord locale, such as `pt-BR`, that has a catalogue."""
    code = locale.replace("-", "_")
    shipped = {file.stem: file for file in FOLDER.glob("*.po")}
    for name in (code, code.partition("_")[0]):
        if name in shipped:
            return Language(code, _compile(shipped[name], name))
    return ENGLISH


@cache
def has_a_decimal_comma(locale: str) -> bool:
    with suppress(UnknownLocaleError, ValueError):
        return numbers.get_decimal_symbol(Locale.parse(locale, sep="-")) == ","
    return False


@cache
def _compile(file: Path, code: str) -> Catalogue:
    """Compile a catalogue in memory, so that a checkout needs no build step."""
    with file.open("rb") as source:
        read = pofile.read_po(source, Locale.parse(code))
    compiled = io.BytesIO()
    mofile.write_mo(compiled, read)
    compiled.seek(0)
    plurals = (each for each in read if each.pluralizable and not each.fuzzy)
    fourths = {each.id[0]: form for each in plurals for form in (each.string or ())[3:]}
    return Catalogue(gettext.GNUTranslations(compiled), fourths)
