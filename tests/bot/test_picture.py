"""What the drawn table shows, and that it stays legible, small and inside its edges."""

import io
import pickle
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.casino.settings import LANGUAGES
from bot.render.picture import labels, layout, lettering, podium, seats, table
from bot.render.picture.avatars import avatar
from bot.render.picture.hands import printed_rules
from bot.render.picture.layout import HEIGHT, WIDTH
from bot.render.picture.looks import BACKS, FELTS
from bot.render.picture.practice import sketch_count, sketch_hand
from bot.render.picture.sketch import Look
from bot.render.picture.sketching import sketch_table
from bot.render.picture.table import draw_table, whole
from bot.text.language import ENGLISH, language_for
from game import CHIP, CLASSIC, EUROPEAN, VEGAS
from tests.support.cards import cards
from tests.support.pseudo_language import messages
from tests.support.scenes import FIRST_ID, frame_of, gallery, played, table_of

OTHERS = ["9♠ 7♥"] * 6
MAGENTA = 255, 0, 255


def eleven_cards(*others):
    return played(table_of("2 2", *others, then="2 2 2 2 A A A A 3"), "h" * 9)


def four_hands(*others):
    return played(table_of("8 8", *others, then="8 8 8 8 3 K 10 2 9"), "ppp")


TABLES = gallery() | {
    "three seats": played(table_of("K♦ K♣", "9♠ 2♥", "A♠ 5♥"), "s"),
    "eleven cards": eleven_cards(),
    "four hands": four_hands(),
    "seven bets": table_of("A A", *OTHERS, deal=False),
}


def sketch(table, **options):
    frame = frame_of(table)
    return sketch_table(frame.scene, frame.closed, **options)


def png(colour=MAGENTA, size=(128, 128), mode="RGB"):
    output = io.BytesIO()
    Image.new("RGB", size, colour).convert(mode).save(output, "png")
    return output.getvalue()


def area(image, colour):
    return {each: count for count, each in image.getcolors(WIDTH * HEIGHT)}.get(colour, 0)


@pytest.fixture
def words(monkeypatch):
    """Draw a sketch, and return its lines of text. None of them may leave the picture."""
    lines = []

    def write(image, x, y, text, size, colour, align=0.5):
        length = lettering.width(text, size)
        assert 0 <= x - length * align <= WIDTH - length, text
        assert size // 2 <= y <= HEIGHT - size // 2, text
        lines.append(text)

    for module in labels, podium, seats, table:
        monkeypatch.setattr(module, "write", write)
    monkeypatch.setattr(table, "write_arc", write)

    def draw(sketch):
        lines.clear()
        whole(sketch)
        return list(lines)

    return draw


@pytest.fixture
def places(monkeypatch):
    """Draw a sketch of a round, and return where its cards lie, the dealer's first."""
    found = []
    monkeypatch.setattr(seats, "draw_card", lambda _, __, place: found.append(place))

    def draw(sketch):
        found.clear()
        whole(sketch)
        return list(found)

    return draw


@pytest.mark.parametrize("name", TABLES)
def test_every_table_is_one_size_and_about_60_kb(name):
    data = draw_table(pickle.loads(pickle.dumps(sketch(TABLES[name]))))
    image = Image.open(io.BytesIO(data))
    assert (image.format, image.size) == ("JPEG", (720, 600))
    assert len(data) <= 64_000


@pytest.mark.parametrize("name", TABLES)
def test_no_word_or_card_leaves_the_picture(name, words, places):
    assert words(sketch(TABLES[name]))
    for x, y, height, _ in places(sketch(TABLES[name])):
        assert 0 <= x <= WIDTH - layout.card_width(height)
        assert 0 <= y <= HEIGHT - height


def test_noisy_avatars_do_not_take_the_picture_over_its_size():
    output = io.BytesIO()
    Image.frombytes("RGB", (48, 48), Random(1).randbytes(48 * 48 * 3)).save(output, "png")
    noise = {FIRST_ID + seat: output.getvalue() for seat in range(7)}
    busiest = sketch(TABLES["seven seats"], avatars=noise, look=Look("midnight", "waves"))
    assert len(draw_table(busiest)) <= 64_000


@pytest.mark.parametrize(
    ("game", "least"),
    [
        (table_of("9 7"), 196),
        (table_of(*OTHERS[:3]), 152),
        (table_of("9 7", *OTHERS), 108),
        (eleven_cards(), 124),
        (eleven_cards(*OTHERS[:2]), 108),
        (eleven_cards(*OTHERS), 88),
        (four_hands(), 124),
        (four_hands(*OTHERS), 88),
    ],
)
def test_cards_are_large_and_none_hides_anothers_index(game, least, places):
    held = places(sketch(game))[2:]
    assert min(place.height for place in held) >= least
    for under, over in combinations(held, 2):
        width = layout.card_width(under.height)
        assert (
            over.x >= under.x + int(width * layout.INDEX_WIDTH)
            or over.y >= under.y + under.height * layout.INDEX_HEIGHT
            or over.x + layout.card_width(over.height) <= under.x
        )


@pytest.mark.parametrize("name", ["one seat", "seven seats", "fullest"])
def test_a_hand_of_any_length_stays_in_its_room(name):
    shown = sketch(TABLES[name]).subject.seats
    plan = layout.plan_for(shown)
    room = next(layout.share_out(next(layout.arrange(shown, plan)), shown[0].hands, plan))
    for count in range(1, 23):
        held = layout.bounds(layout.fan(count, room))
        assert room.x - 1 <= held.x < held.right <= room.right + 1
        assert room.y <= held.y < held.bottom <= room.bottom


def test_the_hand_to_act_is_lit_and_no_other():
    def gold_in(image):
        colours = image.getcolors(WIDTH * HEIGHT)
        return sum(n for n, (red, green, blue) in colours if min(red, green) > 150 and blue < 130)

    game = table_of("9 7", "9 7", "9 7")
    for turn in range(3):
        image = whole(sketch(game))
        thirds = [image.crop((240 * n + 20, 330, 240 * n + 220, 460)) for n in range(3)]
        gold = [gold_in(third) for third in thirds]
        assert gold.pop(turn) > 1_000
        assert max(gold) < 100
        played(game, "s")


@pytest.mark.parametrize(
    ("hand", "then", "moves", "result"),
    [
        ("10 9", "", "s", "Win +100"),
        ("10 6", "", "s", "Lose 100"),
        ("10 7", "", "s", "Push"),
        ("10 6", "K", "h", "Bust -100"),
        ("10 6", "", "r", "Surrender -50"),
        ("A K", "", "", "Blackjack +150"),
        ("5 6", "K", "d", "Win +200"),
        ("9 9", "K K", "pss", "Net +200"),
    ],
)
def test_a_result_is_in_words_and_numbers(hand, then, moves, result, words):
    assert result in words(sketch(played(table_of(hand, then=then), moves)))


def test_each_seat_has_its_own_result(words):
    shown = words(sketch(played(table_of("10 9", "10 6", "10 7"), "sss")))
    assert {"Win +100", "Lose 100", "Push"} <= set(shown)


@pytest.mark.parametrize("others", [0, 2, 6])
def test_the_felt_says_what_a_win_pays_and_what_the_dealer_does(others, words):
    def printed(rules):
        return " · ".join(words(sketch(table_of("9 7", *OTHERS[:others], rules=rules))))

    assert "BLACKJACK PAYS 3:2 · DEALER STAYS ON SOFT 17" in printed(VEGAS)
    assert "BLACKJACK PAYS 6:5" in printed(replace(VEGAS, blackjack_pays="6:5"))
    assert "1:1" in printed(CLASSIC)


@pytest.mark.parametrize("locale", LANGUAGES)
def test_the_fonts_have_every_letter_of_the_pictures_own_sentences(locale):
    say = language_for(locale)
    sentences = [
        say.translate(each.id)
        for each in messages()
        if not each.pluralizable and any("render/picture/" in path for path, _ in each.locations)
    ]
    assert sentences
    for rules in CLASSIC, VEGAS, replace(VEGAS, hit_soft_17=True):
        sentences += printed_rules(say, rules)
    assert {letter for letter in "".join(sentences) if not lettering.font_with(letter)} == set()


def test_without_chips_no_amount_is_shown(words):
    game = table_of("10 9", bet=77)
    assert {"77", "923"} <= set(words(sketch(game)))
    assert not {"77", "923"} & set(words(sketch(game, chips=False)))
    shown = words(sketch(played(game, "s"), chips=False))
    assert "Win" in shown
    assert "77" not in " ".join(shown)


@pytest.mark.parametrize("others", [0, 2])
def test_a_turned_hole_card_gives_no_result_away(others, words):
    game = table_of("10 9", *OTHERS[:others], dealer="10 6", then="K")
    scene = frame_of(played(game, "s" * (others + 1))).scene
    dealer = replace(scene.game.dealer, cards=scene.game.dealer.cards[:2], total=16)
    waiting = []
    for seat in scene.seats:
        hands = tuple(replace(hand, outcome=None, winnings=0) for hand in seat.round.hands)
        waiting.append(replace(seat, round=replace(seat.round, hands=hands, net=None)))
    turned = replace(scene, game=replace(scene.game, dealer=dealer), seats=tuple(waiting))

    assert {"Dealer busts", "Win +100"} <= set(words(sketch_table(scene, None)))
    drawn = sketch_table(turned, None)
    assert (drawn.headline, drawn.subject.dealer.face_down) == (None, False)
    assert {"16", "100"} <= set(words(drawn))
    assert not {"Dealer busts", "Win +100"} & set(words(drawn))


@pytest.mark.parametrize("name", ["one seat", "seven seats", "betting", "tournament"])
def test_a_seat_shows_its_avatar(name):
    assert area(whole(sketch(TABLES[name])), MAGENTA) == 0
    assert area(whole(sketch(TABLES[name], avatars={FIRST_ID: png()})), MAGENTA) > 1_000


@pytest.mark.parametrize("mode", ["RGBA", "P", "L", "1"])
def test_an_avatar_may_be_any_kind_of_png(mode):
    drawn = avatar(png((255, 255, 255), (128, 64), mode), "Alice", 56)
    assert drawn.getpixel((8, 28)) == (255, 255, 255, 255)


@pytest.mark.parametrize(
    "data",
    [b"", b"<html>", png()[:20], png()[:60], png()[:45] + bytes(200), png(size=(600, 600))],
    ids=["empty", "a page", "half a header", "cut short", "damaged", "too large"],
)
def test_an_initial_stands_in_for_an_avatar_that_cannot_be_read(data):
    game = TABLES["one seat"]
    assert draw_table(sketch(game, avatars={FIRST_ID: data})) == draw_table(sketch(game))


def test_the_initial_is_the_names_first_letter():
    def letter(name):
        return avatar(None, name, 56).convert("L").point(lambda light: 255 * (light > 254))

    assert letter("Alice") == letter("[ann]") != letter("Bob")


def test_every_felt_and_back_is_its_own_and_an_unknown_one_is_the_usual():
    def drawn(look):
        return draw_table(sketch(TABLES["one seat"], look=look))

    assert len({drawn(Look(felt=name)) for name in FELTS}) == 7
    assert len({drawn(Look(back=name)) for name in BACKS}) == 7
    assert drawn(Look("retired", "retired")) == drawn(Look())


@pytest.mark.parametrize("name", FELTS)
def test_the_print_stands_out_on_every_felt(name):
    def luminance(colour):
        red, green, blue = ((part / 255) ** 2.2 for part in colour)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    assert luminance(FELTS[name].ink) / luminance(FELTS[name].middle) >= 4.5  # as WCAG asks


def test_standings_name_the_winner_and_everyones_chips(words):
    game = played(table_of("10 9", *OTHERS, rounds=1), "s" * 7)
    frame = frame_of(game)
    ranked = [
        each._replace(place=place, money=(1_150 - 50 * place) * CHIP)
        for place, each in enumerate(frame.scene.standings, 1)
    ]
    scene = replace(frame.scene, standings=tuple(ranked))
    shown = words(sketch_table(scene, frame.closed))
    assert {"Alice wins!", "1,100 chips", "800 chips", *"1234567"} <= set(shown)


@pytest.mark.parametrize(("rules", "dealers_cards"), [(VEGAS, 2), (EUROPEAN, 1)])
def test_a_trainers_question_is_a_table_without_chips(rules, dealers_cards, words, places):
    question = sketch_hand(ENGLISH, rules, cards("A 7"), *cards("9"), caption="3 of 10")
    assert words(question)[1:] == ["9", "8/18", "You", "3 of 10"]
    assert len(places(question)) == dealers_cards + 2


@pytest.mark.parametrize("count", [1, 4, 5, 12])
def test_every_card_to_count_can_be_seen(count):
    fives = cards("5♠ " * count)
    plain = whole(sketch_count(fives))
    corners = set()
    for number in range(count):
        changed = sketch_count([*fives[:number], *cards("6♠"), *fives[number + 1 :]])
        corners.add(ImageChops.difference(plain, whole(changed)).getbbox())
    assert len(corners - {None}) == count
