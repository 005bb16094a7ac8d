"""Who may play, and who may manage."""

from collections.abc import Iterable

from bot.casino import settings
from bot.casino.markup import channels, date, roles
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.store import admission, aliases, users
from bot.store.transaction import Transaction
from game.words import Phrase, phrase

FOR_GOOD_MS = 2**62
_SEASON_IS_ENDING = phrase(
    "The season is ending, so bankrolls are on hold. The next begins within a few minutes."
)


def is_staff(server: Settings, request: Request) -> bool:
    return request.manages_server or server.staff_role in request.role_ids


def check_staff(tx: Transaction, request: Request) -> None:
    if not is_staff(settings.of_server(tx, request.place.guild_id), request):
        raise RefusedError(
            phrase("That needs the **Manage Server** permission, or this server's staff role.")
        )


def check_manager(request: Request) -> None:
    if not request.manages_server:
        raise RefusedError(phrase("That needs the **Manage Server** permission."))


def check_no_break(tx: Transaction, request: Request) -> None:
    _check_break(users.break_until_ms(tx, request.user_id), request)


def _check_break(until_ms: int, request: Request) -> None:
    if until_ms > request.now_ms:
        raise RefusedError(
            phrase("You're on a break from Blackjack until {time}.", time=date(until_ms))
        )


def check_not_banned(tx: Transaction, request: Request) -> None:
    _check_ban(aliases.banned_until_ms(tx, request.place.guild_id, request.user_id), request)


def _check_ban(until_ms: int, request: Request) -> None:
    if until_ms == FOR_GOOD_MS:
        raise RefusedError(phrase("A manager has banned you from Blackjack in this server."))
    if until_ms > request.now_ms:
        raise RefusedError(
            phrase(
                "A manager has banned you from Blackjack in this server until {time}.",
                time=date(until_ms),
            )
        )


def check_may_play(tx: Transaction, request: Request, *, for_bankroll: bool = True) -> Settings:
    """Guard every way to take a seat, bet or get chips. A hand already dealt is played out."""
    found = admission.read(tx, request.place.guild_id, request.user_id)
    _check_break(found.break_until_ms, request)
    _check_ban(found.banned_until_ms, request)
    server = Settings.of(found.settings)
    if not has_a_role_for_play(
        server, request.place.guild_id, request.role_ids, manages=request.manages_server
    ):
        raise RefusedError(
            phrase("Blackjack in this server is only for: {roles}", roles=roles(server.roles))
        )
    check_channel(server, request)
    if for_bankroll and found.season_is_ending:
        raise RefusedError(_SEASON_IS_ENDING)
    return server


def objection_to_playing(tx: Transaction, request: Request) -> Phrase | None:
    """Say why they cannot play here now, for advice that must agree with the refusal."""
    try:
        check_may_play(tx, request)
    except RefusedError as refusal:
        return refusal.why
    return None


def has_a_role_for_play(
    server: Settings, guild_id: int, role_ids: Iterable[int], *, manages: bool
) -> bool:
    """Managers and staff need none. A server's own id is that of the role that everyone has."""
    allowed = {server.staff_role, *server.roles}
    return manages or not server.roles or not allowed.isdisjoint({guild_id, *role_ids})


def is_barred(tx: Transaction, guild_id: int, user_id: int, now_ms: int) -> bool:
    found = admission.read(tx, guild_id, user_id)
    return max(found.break_until_ms, found.banned_until_ms) > now_ms


def check_in_season(tx: Transaction, request: Request) -> None:
    if admission.read(tx, request.place.guild_id, request.user_id).season_is_ending:
        raise RefusedError(_SEASON_IS_ENDING)


def is_for_play(server: Settings, *within: int | None) -> bool:
    """Say whether play is allowed in a channel, given with its parent and its category."""
    return not server.channels or any(each in server.channels for each in within)


def check_channel(server: Settings, request: Request) -> None:
    if not is_for_play(server, request.place.channel_id, request.parent_id, request.category_id):
        raise RefusedError(
            phrase(
                "Blackjack in this server is played only in: {channels}",
                channels=channels(server.channels),
            )
        )


def check_in_server(request: Request) -> None:
    if request.place.personal:
        raise RefusedError(
            phrase("That needs a server that has added me. `/blackjack play` works anywhere.")
        )


def check_bot_can_post(request: Request) -> None:
    check_in_server(request)
    check_nothing_lacks(request.bot_lacks)


def check_nothing_lacks(missing: Phrase | None) -> None:
    if missing:
        raise RefusedError(
            phrase(
                "I need the **{permission}** permission in this channel for that. "
                "No chips were taken. Ask a moderator to grant it.",
                permission=missing,
            )
        )


def who_can_play(tx: Transaction, guild_id: int, user_ids: list[int], now_ms: int) -> list[int]:
    return [each for each in user_ids if not is_barred(tx, guild_id, each, now_ms)]


def check_may_hold_a_panel(tx: Transaction, request: Request) -> None:
    """Refuse a lobby or an event in a thread, outside play, or where the bot cannot post."""
    check_bot_can_post(request)
    check_channel(settings.of_server(tx, request.place.guild_id), request)
    if request.parent_id:
        raise RefusedError(phrase("That belongs in a channel, not a thread."))
