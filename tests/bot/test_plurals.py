"""A fraction of a chip takes the form that each language gives it."""

import pytest

from bot.render.wording import chips
from bot.text import language
from bot.text.language import language_for

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=4; plural=n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 ? 1 : 2;\n"

msgid "{count} chip"
msgid_plural "{count} chips"
msgstr[0] "{count} żeton"
msgstr[1] "{count} żetony"
msgstr[2] "{count} żetonów"
msgstr[3] "{count} żetonu"
"""


@pytest.mark.parametrize(
    ("locale", "said"),
    [
        ("en-GB", ["1 chip", "1.5 chips", "2.5 chips"]),
        ("fr", ["1 jeton", "1,5 jeton", "2,5 jetons"]),
        ("pl", ["1 żeton", "1,5 żetonu", "2,5 żetonu"]),
        ("pt-BR", ["1 ficha", "1,5 ficha", "2,5 fichas"]),
        ("ru", ["1 фишка", "1,5 фишки", "2,5 фишки"]),
    ],
)
def test_one_and_a_half_chips(locale, said):
    assert [language_for(locale)(chips(amount)) for amount in (100, 150, 250)] == said


def test_a_catalogues_fourth_form_is_for_fractions(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr(language, "FOLDER", tmp_path)
    say = language_for.__wrapped__("pl")
    said = [say(chips(amount)) for amount in (100, 150, 200, 500, 550)]
    assert said == ["1 żeton", "1,5 żetonu", "2 żetony", "5 żetonów", "5,5 żetonu"]
