"""Who may play, and who may manage."""

from bot.casino import settings
from bot.casino.markup import channels, date, roles
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.store import aliases, users
from bot.store.database import Transaction
from game.words import phrase

FOR_GOOD_MS = 2**62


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


def check_not_banned(tx: Transaction, request: Request) -> None:
    until_ms = aliases.banned_until_ms(tx, request.place.guild_id, request.user_id)
    if until_ms == FOR_GOOD_MS:
        raise RefusedError(phrase("A manager has banned you from Blackjack in this server."))
    if until_ms > request.now_ms:
        raise RefusedError(
            phrase(
                "A manager has banned you from Blackjack in this server until {time}.",
                time=date(until_ms),
            )
        )


def check_may_play(tx: Transaction, request: Request) -> Settings:
    """Guard every way to take a seat, bet or get chips. A hand already dealt is played out."""
    if (until_ms := users.break_until_ms(tx, request.user_id)) > request.now_ms:
        raise RefusedError(
            phrase("You're on a break from Blackjack until {time}.", time=date(until_ms))
        )
    check_not_banned(tx, request)
    server = settings.of_server(tx, request.place.guild_id)
    if server.roles and not {request.place.guild_id, *request.role_ids} & {*server.roles}:
        raise RefusedError(
            phrase("Blackjack in this server is only for: {roles}", roles=roles(server.roles))
        )
    check_channel(server, request)
    return server


def check_channel(server: Settings, request: Request) -> None:
    within = {request.place.channel_id, request.parent_id, request.category_id}
    if server.channels and not within & {*server.channels}:
        raise RefusedError(
            phrase(
                "Blackjack in this server is played only in: {channels}",
                channels=channels(server.channels),
            )
        )


def check_bot_can_post(request: Request) -> None:
    if request.bot_lacks:
        raise RefusedError(
            phrase(
                "I need the **{permission}** permission in this channel to keep a table up to "
                "date. No chips were taken. Ask a moderator to grant it.",
                permission=request.bot_lacks,
            )
        )
