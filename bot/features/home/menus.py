"""The home menu, and the three pages under it. Each lists only what would work if tapped."""

from enum import StrEnum
from typing import NamedTuple

from bot.casino.table.modes.solo import PERSONAL
from bot.casino.table.next_steps import CARRY_ON, SHOW_TABLE
from bot.features.home.rules import Visitor
from bot.features.home.words import PLAY_MONEY, title
from bot.ids import TO_SETTINGS, Action, Offer
from bot.text.language import Language
from game.words import Chips, Phrase, phrase, plural


class Page(StrEnum):
    GAMES = "home-games"
    LEARN = "home-learn"
    MORE = "home-more"
    RULES = "rules"  # of the game that the reader is playing


class Entry(NamedTuple):
    """A button, and the line that says what it is for."""

    offer: Offer
    about: Phrase


_CHALLENGE = Offer(phrase("Daily challenge"), Action.CHALLENGE)
TITLES = {
    Page.GAMES: phrase("More games"),
    Page.LEARN: phrase("Learn"),
    Page.MORE: phrase("More"),
}


def home_text(say: Language, visitor: Visitor) -> str:
    lines = [f"### {say(_bankroll(visitor))}", *map(say, _news(visitor))]
    lines.append(f"-# {title(say, visitor.game, short=True)}")
    if not visitor.in_server:
        lines.append(f"-# {say(PERSONAL)}")
    if visitor.holdings.balance is None:
        lines.append(f"-# {say(PLAY_MONEY)}")
    return "\n".join(lines)


def _bankroll(visitor: Visitor) -> Phrase:
    balance, in_play = visitor.holdings.balance, Chips(visitor.holdings.on_tables)
    if balance is None:
        return phrase("Welcome to Blackjack")
    if in_play.amount:
        return plural(
            "You have **{count}** chip, and {in_play} more in play.",
            "You have **{count}** chips, and {in_play} more in play.",
            Chips(balance),
            in_play=in_play,
        )
    return plural("You have **{count}** chip.", "You have **{count}** chips.", Chips(balance))


def _news(visitor: Visitor) -> list[Phrase]:
    news, refill = [], visitor.refill
    if visitor.has_solo_hand:
        news.append(phrase("Your solo hand is waiting for you."))
    for table in visitor.open_games:
        if table.link and table.deciding:
            news.append(phrase("It's your move at {link}", link=table.link))
        elif table.link and table.seated:
            news.append(phrase("You have a seat at {link}", link=table.link))
    if (entry := visitor.holdings.in_tournament) is not None:
        news.append(
            plural(
                "In this tournament you have {count} chip.",
                "In this tournament you have {count} chips.",
                Chips(entry),
            )
        )
    if visitor.objection:
        return [*news, visitor.objection]
    if visitor.holdings.balance is None:
        news.append(
            plural(
                "Get closer to 21 than the dealer. You start with {count} chip.",
                "Get closer to 21 than the dealer. You start with {count} chips.",
                Chips(visitor.money),
            )
        )
    if refill.opens_ms or (visitor.is_broke and not refill.amount):
        news.append(refill.advice)
    return news


def home_rows(visitor: Visitor, pages: list[Page]) -> list[list[Offer]]:
    """Lay out the menu, given which of the pages under it have anything on them."""
    to = {page: Offer(TITLES[page], page) for page in pages}
    has_stats = visitor.holdings.balance is not None
    rows = [
        _to_play(visitor),
        [
            _CHALLENGE if visitor.server.challenge and not visitor.objection else None,
            to.get(Page.GAMES),
        ],
        [Offer(phrase("Rules"), Page.RULES), to.get(Page.LEARN), to.get(Page.MORE)],
        [
            Offer(phrase("Stats"), Action.STATS) if has_stats else None,
            Offer(phrase("Leaderboard"), Action.LEADERBOARD) if visitor.in_server else None,
            TO_SETTINGS if visitor.is_staff else None,
        ],
    ]
    return [[offer for offer in row if offer] for row in rows]


def _to_play(visitor: Visitor) -> list[Offer | None]:
    solo = table = daily = None
    refill = visitor.refill
    if visitor.has_solo_hand:
        solo = CARRY_ON
    elif not (visitor.objection or visitor.is_broke):
        solo = Offer(phrase("Play solo"), Action.SOLO, style="success")
    here = next((each for each in visitor.open_games if each.is_here), None)
    if here and (here.in_hand or not visitor.objection):
        table = SHOW_TABLE
    elif visitor.may_open_table:
        table = Offer(phrase("Open a table"), Action.TABLE_HERE, style="primary")
    if refill.amount and not (refill.opens_ms or visitor.objection):
        daily = Offer(phrase("Daily"), Action.DAILY, style="secondary" if solo else "success")
    return [solo, table, daily]


def entries(page: Page, visitor: Visitor) -> list[Entry]:
    listing = {Page.GAMES: _games, Page.LEARN: _learning, Page.MORE: _more}[page]
    return [Entry(offer, about) for works, offer, about in listing(visitor) if works]


def page_text(say: Language, page: Page, listed: list[Entry]) -> str:
    lines = (f"**{say(each.offer.label)}** · {say(each.about)}" for each in listed)
    return "\n".join([f"### {say(TITLES[page])}", *lines])


def _games(visitor: Visitor) -> list[tuple[bool, Offer, Phrase]]:
    may_play, server = not visitor.objection, visitor.server
    return [
        (
            may_play and server.challenge,
            _CHALLENGE,
            phrase("Ten hands a day, scored on your decisions."),
        ),
        (
            may_play and server.duels and visitor.in_server,
            Offer(phrase("Duels"), Action.DUELS),
            phrase("You and a friend play the same ten hands."),
        ),
        (
            visitor.may_open_thread,
            Offer(phrase("New table"), Action.NEW_TABLE),
            phrase("A table in its own thread, public or private."),
        ),
    ]


def _learning(visitor: Visitor) -> list[tuple[bool, Offer, Phrase]]:
    return [
        (
            not visitor.on_a_break,
            Offer(phrase("Practise moves"), Action.TRAIN, (0,)),
            phrase("Ten questions, with no chips and no clock."),
        ),
        (
            not visitor.on_a_break,
            Offer(phrase("Count cards"), Action.TRAIN, (1,)),
            phrase("Keep the count through a shoe."),
        ),
        (
            True,
            Offer(phrase("Chart"), Action.CHART),
            phrase("The best move for every hand."),
        ),
        (
            visitor.has_rounds,
            Offer(phrase("Verify the shuffle"), Action.VERIFY),
            phrase("The proof that your cards were dealt fairly."),
        ),
        (
            visitor.has_rounds,
            Offer(phrase("Review"), Action.REVIEW_LAST),
            phrase("Go through your last round with the coach."),
        ),
    ]


def _more(visitor: Visitor) -> list[tuple[bool, Offer, Phrase]]:
    return [
        (
            visitor.has_rounds,
            Offer(phrase("History"), Action.MY_ROUNDS),
            phrase("Your recent rounds, card by card."),
        ),
        (
            visitor.server.shop and not visitor.objection,
            Offer(phrase("Shop"), Action.SHOP),
            phrase("Felts and card backs, for chips."),
        ),
        (
            visitor.in_server and visitor.server.pings,
            Offer(phrase("Pings"), Action.PINGS),
            phrase("Whether I tell you that it's your move."),
        ),
        (
            True,
            Offer(phrase("Take a break"), Action.ASK_BREAK),
            phrase("Lock yourself out for a while."),
        ),
        (
            True,
            Offer(phrase("Privacy"), Action.PRIVACY),
            phrase("What I keep about you."),
        ),
        (
            True,
            Offer(phrase("Forget me"), Action.ASK_TO_FORGET),
            phrase("Delete your data. I ask before I do."),
        ),
    ]
