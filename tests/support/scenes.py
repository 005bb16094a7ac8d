"""Tables in every phase and of every size, for tests of the text and the picture."""

from dataclasses import replace

from bot.casino.markup import countdown
from bot.casino.place import Place
from bot.casino.settings import Options
from bot.casino.table.frame import Frame
from bot.casino.table.guest import Guest
from bot.casino.table.modes.mode import Mode, Moment
from bot.casino.table.modes.tournament import Tournament
from bot.casino.table.scene import Scene
from bot.casino.table.status import Closed
from bot.casino.table.table import Table
from bot.store.tables import TableRow
from game import CHIP, VEGAS, Blackjack, Move
from tests.support.cards import stacked

NAMES = ["Alice", "Bob", "Maximiliana Featherstonehaugh", "🔥Dave🔥", "山田太郎", "Женя", "𝓕𝓪𝓷𝓬𝔂"]
FIRST_ID = 1_234_567_890_123_456_700


def table_of(*hands, dealer="10♦ 7♣", then="", bet=100, rounds=None, rules=VEGAS, deal=True):
    money = max(1000, bet * 9) * CHIP
    game = Blackjack(rules, shoe=stacked(*hands, dealer=dealer, then=then))
    options = Options(money, 20, 30, 600, hints=True, pictures=True)
    table = Table(
        game, options, FIRST_ID, Place(1, 1).bank, Tournament(rounds) if rounds else Mode()
    )
    for seat, name in enumerate(NAMES[: len(hands)]):
        game.join(FIRST_ID + seat, money)
        game.bet(FIRST_ID + seat, bet * CHIP)
        table.guests[FIRST_ID + seat] = Guest(name, f"user_{seat}")
    if deal:
        table.deal()
    return table


def played(table, moves):
    letters = {
        "h": Move.HIT,
        "s": Move.STAY,
        "d": Move.DOUBLE,
        "p": Move.SPLIT,
        "r": Move.SURRENDER,
    }
    for letter in moves.replace(" ", ""):
        table.play(table.game.turn.id, letters[letter])
    table.carry_on()
    return table


def frame_of(table):
    money = dict.fromkeys(table.user_ids, table.options.money)
    money |= {player.id: player.money for player in table.game.players}
    row = TableRow(FIRST_ID, 1, 1, deadline_ms=1_800_000_000_000)
    return Frame.of(
        row, table.closed, Scene.of(table, Moment(row.id, countdown(row.deadline_ms), money, {}))
    )


def fullest(bet):
    """Seven seats with four hands each, every hand of seven cards."""
    each = "2♥ 2♦ 2♣ 2♥ 2♦ 2♣ " + "2♦ 3♣ 2♥ A♠ 10♥ " * 4
    table = table_of(*["2♠ 2♥"] * 7, then=each * 7, bet=bet, rules=replace(VEGAS, decks=8))
    return played(table, "ppp hhhhh hhhhh hhhhh hhhhh" * 7)


def gallery():
    seven = ["A♠ K♥", "8♠ 8♥", "10♥ 6♣", "5♦ 6♥", "A♦ 2♣", "9♣ Q♦", "2♥ 3♠"]
    draws = "3♦ K♣ 10♠ 9♥ 4♠ A♣ A♥ 2♦ 2♠ 3♥ 2♣ 4♦ 9♦"
    closed = played(table_of("10♠ 9♥"), "s")
    closed.close(Closed.ENDED)
    return {
        "empty": table_of(deal=False),
        "betting": table_of("A A", "A A", deal=False, bet=250),
        "one seat": table_of("A♠ 7♥"),
        "insurance": table_of("10♠ 9♥", "7♦ 4♣", dealer="A♥ 5♣"),
        "seven seats": played(table_of(*seven[:1], "J♠ 8♥", *seven[2:], then="K♣ 9♥"), "s h d"),
        "results": played(table_of(*seven, dealer="6♦ 10♣", then=draws), "pds r d hhs s hhhhs"),
        "splits": played(table_of("8♠ 8♥", "K♦ 5♣", then="8♦ 3♣ 10♥ 2♠ 9♦"), "pps"),
        "tournament": played(table_of("10♠ 9♥", "10♦ 6♣", "9♣ 8♦", rounds=1), "sss"),
        "closed": closed,
        "fullest": fullest(100_000_000_000),
    }
