"""Every shipped language is whole, true to its placeholders, and fits Discord and the picture."""

import re
from collections import Counter
from dataclasses import replace
from string import Formatter

import discord
import pytest
from babel.messages import pofile

from benchmarks.chaos.limits import too_large
from bot.casino.settings import LANGUAGES, SETTINGS, Settings
from bot.features.profile import chart as bankroll
from bot.features.registry import FEATURES
from bot.features.settings import forms as settings_forms
from bot.features.threads import forms as thread_forms
from bot.features.training import chart as strategy
from bot.interactions import groups
from bot.render import components, forms, rules_form
from bot.render.layout import Upload
from bot.render.picture import labels, lettering, podium, seats
from bot.render.picture.sketching import sketch_table
from bot.render.picture.table import whole
from bot.text import language
from bot.text.commands import Translator
from bot.text.language import language_for
from game import CHIP, EUROPEAN, VEGAS
from game.amounts import parse_bet
from game.strategy.chart import chart_for
from tests.support.pseudo_language import messages
from tests.support.scenes import frame_of, gallery, table_of

pytestmark = pytest.mark.parametrize("locale", [each for each in LANGUAGES if each != "en-US"])

WORDIEST = replace(EUROPEAN, double_after_split=False, together=True, blackjack_pays="6:5")
SCENES = gallery() | {"house rules": table_of(deal=False, rules=WORDIEST)}
del SCENES["fullest"]
_TYPED_WORDS = {"`all`", "`half`", "`1,000`", "`1.5k`"}  # which each language has its own of


def catalogue(locale):
    code = locale.replace("-", "_")
    (file,) = [f for f in language.FOLDER.glob("*.po") if f.stem in (code, code.partition("_")[0])]
    with file.open("rb") as source:
        return pofile.read_po(source, file.stem)


def names(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def markup(text):
    code = [each for each in re.findall("`[^`]+`", text) if each not in _TYPED_WORDS]
    return Counter(code), text.count("**"), text.count("\n")


def faults(english, translated, forms_wanted):
    if translated is None or translated.fuzzy:
        yield "is missing"
        return
    source = english.id[1] if english.pluralizable else english.id
    texts = list(translated.string) if english.pluralizable else [translated.string]
    if not all(texts) or len(texts) != (forms_wanted if english.pluralizable else 1):
        yield "lacks a form"
    for number, text in enumerate(texts):
        # A singular may leave its number out, unless it serves for 21 or for every number too.
        spared = {"count"} if english.pluralizable and number == 0 and forms_wanted == 2 else set()
        if names(text) | spared != names(source) | spared:
            yield "has other placeholders"
        code, *counts = markup(text)
        if markup(source)[0] - code or counts != list(markup(source)[1:]):
            yield "has other markup"
        if len(source) <= 25 and len(text) > 45:
            yield "is too long for a label"


def test_every_sentence_is_translated_with_its_own_placeholders(locale):
    found, wanted = catalogue(locale), messages()
    key = [each.id[0] if each.pluralizable else each.id for each in wanted]
    assert [
        f"{text!r} {fault}"
        for text, english in zip(key, wanted, strict=True)
        for fault in faults(english, found.get(text), found.num_plurals)
    ] == []
    assert len(found) == len(wanted), "it has sentences that the bot no longer says"


def test_the_amounts_that_it_suggests_can_be_typed(locale):
    say = language_for(locale)
    advice = say("That isn't an amount. Try `100`, `1,000`, `1.5k`, `half` or `all`.")
    comma = language.has_a_decimal_comma(locale)
    read = [parse_bet(t, 4_000 * CHIP, VEGAS, decimal_comma=comma) for t in advice.split("`")[1::2]]
    assert [amount // CHIP for amount in read] == [100, 1_000, 1_500, 2_000, 4_000]


async def test_commands_fit_discords_limits(locale):
    def lengths(part):
        shown = part.get("description_localizations") or part.get("name_localizations") or {}
        longest = max(map(len, [part.get("description", part["name"]), *shown.values()]))
        assert len(shown.get(locale, "")) <= 100, shown[locale]
        yield longest + len(str(part.get("value", part["name"])))
        for child in [*part.get("options", ()), *part.get("choices", ())]:
            yield from lengths(child)

    class OneLanguage(Translator):  # the others have their own turn, and share the total below
        async def translate(self, string, wanted, context):
            shipped = wanted.value in LANGUAGES if locale == "ja" else wanted.value == locale
            return await super().translate(string, wanted, context) if shipped else None

    tree = discord.app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    for group in (groups.for_players(FEATURES, user_installs=True), groups.for_staff(FEATURES)):
        assert sum(lengths(await group.get_translated_payload(tree, OneLanguage()))) <= 8_000


async def test_forms_and_tables_fit_discords_limits(locale):
    say, rich = language_for(locale), replace(VEGAS, min_bet=10**11, max_bet=10**11)
    bodies = [
        modal.to_dict()
        for modal in (
            forms.bet(say, "id", 10**14, rich),
            settings_forms.access(say, Settings()),
            *(
                settings_forms.of_one(say, "id", Settings(), each)
                for each in SETTINGS.values()
                if each.key != "timezone"  # which is picked from menus
            ),
            thread_forms.new_table(say, Settings(), is_bound=False),
            thread_forms.invite(say, 1),
            rules_form.ask(say, "id", VEGAS),
        )
    ]
    for table in SCENES.values():
        frame = replace(frame_of(table), locale=locale)
        view = components.table(frame, Upload("table.jpeg", b""))
        bodies.append({"components": view.to_components()})
    assert [why for body in bodies for why in too_large({"data": body})] == []


def test_the_picture_has_no_empty_box_and_no_word_that_overflows(locale, monkeypatch):
    say, wrong, write = language_for(locale), set(), lettering.write

    def checked_fit(text, size, room):
        size = lettering.shrink_to_fit(text, size, room)
        wrong.update([f"{text} overflows"] * (lettering.width(text, size) > room or size < 14))
        return size

    def checked_write(image, x, y, text, size, colour, align=0.5):
        left = x - (width := lettering.width(text, size)) * align
        wrong.update([f"{text} is cut off"] * (left < 0 or left + width > image.width))
        wrong.update(
            f"{c} has no glyph" for c in text if not (c.isspace() or lettering.font_with(c))
        )
        write(image, x, y, text, size, colour, align)

    for module in (labels, podium, seats, strategy, bankroll):
        monkeypatch.setattr(module, "write", checked_write)
        monkeypatch.setattr(module, "shrink_to_fit", checked_fit, raising=False)
    for table in SCENES.values():
        frame = frame_of(table)
        whole(sketch_table(frame.scene, frame.closed, say))
    strategy.draw_chart(say, VEGAS, chart_for(VEGAS))
    bankroll.draw_bankroll(say, [(0, 0), (10**12, 123_456_789)])
    assert wrong == set()
