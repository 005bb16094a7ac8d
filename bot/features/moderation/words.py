"""The managers' log, and a member's page, in words."""

import re
import unicodedata

from bot.casino.access import FOR_GOOD_MS
from bot.casino.audit_log import Act, Entry, Page
from bot.casino.markup import channels, date, mention
from bot.casino.settings import Settings
from bot.features.moderation.rules import Adjusted, Player
from bot.render import settings_text
from bot.text.language import Language
from game.words import Chips, Phrase, joined, phrase, plural

PAGE = phrase("**Moderation**\nPick a member to change their bankroll, or to ban them.")
_TURNS_A_LINE = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def page(say: Language, shown: Page) -> str:
    if shown.user_id:
        who = mention(shown.user_id)
        lines = [say("**Log** for {player} · page {page}", player=who, page=shown.number)]
        if shown.banned_until_ms:
            lines.append(say(banned(shown.user_id, shown.banned_until_ms)))
    else:
        lines = [say("**Log** · page {page}", page=shown.number)]
    entries = [entry(say, each) for each in shown.entries]
    return "\n".join(lines + (entries or [say("Nothing has been recorded.")]))


def banned(user_id: int, until_ms: int) -> Phrase:
    if until_ms == FOR_GOOD_MS:
        return phrase("{player} is banned for good.", player=mention(user_id))
    return phrase("{player} is banned until {time}.", player=mention(user_id), time=date(until_ms))


def entry(say: Language, made: Entry) -> str:
    why = f" {_as_typed(made.details.reason)}" if made.details.reason.strip() else ""
    return f"{date(made.at_ms)} {_what(say, made)}{why}"


def _as_typed(reason: str) -> str:
    """Quote a reason as code, where nothing is markup, on one line that it cannot turn around."""
    text = "".join(
        " " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c
        for c in reason
        if unicodedata.bidirectional(c) not in _TURNS_A_LINE
    )
    if "`" not in text and not text.endswith("\\"):
        return f"`{text}`"
    return "`` " + re.sub("`(?=`)", "`\u200b", text) + " ``"


def _what(say: Language, made: Entry) -> str:
    details = made.details
    values = {
        "actor": mention(made.actor_id) if made.actor_id else say("Someone since forgotten"),
        "player": mention(made.user_id) if made.user_id else say("someone since forgotten"),
        "amount": Chips(abs(details.amount)),
        "old": Chips(details.balance - details.amount),
        "new": Chips(details.balance),
        "channel": channels([details.channel_id]),
    }
    match details.kind:
        case Act.GIVE:
            return say("{actor} gave {amount} to {player}, making {new}.", **values)
        case Act.TAKE:
            return say("{actor} took {amount} from {player}, leaving {new}.", **values)
        case Act.SET:
            return say("{actor} set {player} from {old} to {new}.", **values)
        case Act.RESET if details.with_net:
            return say("{actor} reset {player} from {old} to {new}, and their net to 0.", **values)
        case Act.RESET:
            return say("{actor} reset {player} from {old} to {new}.", **values)
        case Act.REMOVE:
            return say("{actor} removed {player} from a table.", **values)
        case Act.BAN if details.until_ms == FOR_GOOD_MS:
            return say("{actor} banned {player} for good.", **values)
        case Act.BAN:
            return say(
                "{actor} banned {player} until {time}.", time=date(details.until_ms), **values
            )
        case Act.UNBAN:
            return say("{actor} lifted the ban on {player}.", **values)
        case Act.SETTINGS:
            changes = settings_text.listed(say, Settings.of(details.changes), details.changes)
            return say("{actor} set {settings}", settings=changes, **values)
        case Act.IMPORT if made.user_id and made.actor_id:
            return say("{actor} imported a file that set {player} from {old} to {new}.", **values)
        case Act.IMPORT if made.user_id:
            return say("An import set {player} from {old} to {new}.", **values)
        case Act.IMPORT:
            return say(
                "{actor} imported bankrolls: {rows} in all.", rows=details.bankrolls, **values
            )
        case Act.EXPORT:
            return say("{actor} exported the bankrolls.", **values)
        case Act.LOBBY:
            return say("{actor} posted a lobby in {channel}.", **values)
        case Act.NO_LOBBY:
            return say("{actor} took down the lobby in {channel}.", **values)
        case Act.EVENT:
            return say("{actor} opened an event with a prize of {amount}.", **values)
        case Act.CANCEL_EVENT:
            return say("{actor} cancelled an event.", **values)
        case Act.SERIES:
            return say("{actor} set up a weekly event in {channel}.", **values)
        case Act.NO_SERIES:
            return say("{actor} stopped the weekly event in {channel}.", **values)
        case Act.SERIES_PAUSED:
            return say(
                "The weekly event in {channel} is paused, as nobody joined the last three.",
                **values,
            )
        case Act.PRIZE:
            return say("{player} won an event's prize of {amount}, making {new}.", **values)
        case Act.END_SEASON:
            return say("{actor} ended season {number}.", number=details.season, **values)
        case Act.SEASON_OVER:
            return say(
                "Season {number} is over, and every bankroll was reset.", number=details.season
            )
        case Act.NOT_ANNOUNCED:
            return say(
                "Season {number} is over, and every bankroll was reset. I could not post its "
                "podium, but `/blackjack leaderboard` has it.",
                number=details.season,
            )
        case Act.NO_CROWN:
            return say(
                "I could not pass on the champion's role. Choose it again in "
                "`/blackjack-admin rewards` to see why, and pass it on by hand this time."
            )


def adjusted(user_id: int, done: Adjusted) -> Phrase:
    has = plural(
        "{player} now has **{count}** chip. The log records that you did this.",
        "{player} now has **{count}** chips. The log records that you did this.",
        Chips(done.balance),
        player=mention(user_id),
    )
    staked = phrase(
        "They also have **{amount}** in play, which that did not touch.", amount=Chips(done.in_play)
    )
    returned = phrase(
        "Their bet of **{amount}** was in play but not yet dealt, so it came back first.",
        amount=Chips(done.returned),
    )
    notes = [(returned, done.returned), (staked, done.in_play)]
    return joined(has, *(note for note, amount in notes if amount))


def player(shown: Player) -> Phrase:
    who = mention(shown.user_id)
    if shown.balance is None:
        facts = [phrase("{player} has no bankroll here yet.", player=who)]
    else:
        has = plural(
            "{player} has **{count}** chip.",
            "{player} has **{count}** chips.",
            Chips(shown.balance),
            player=who,
        )
        facts = [has]
    if shown.in_play:
        facts.append(phrase("They also have **{amount}** in play.", amount=Chips(shown.in_play)))
    if shown.banned_until_ms:
        facts.append(banned(shown.user_id, shown.banned_until_ms))
    return joined(*facts)
