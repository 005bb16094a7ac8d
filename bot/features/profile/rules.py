"""Gather what a player's card shows."""

from typing import NamedTuple

from bot.casino import access, hooks, settings
from bot.casino.economy import bankrolls
from bot.casino.economy.bankrolls import Statistics
from bot.casino.hooks import Fact
from bot.casino.markup import mention
from bot.casino.requests import RefusedError, Request
from bot.features.profile import awards, shop
from bot.features.profile.badges import Badge
from bot.features.profile.queries import Player
from bot.ids import HOME, Action, Offer
from bot.store import wallets
from bot.store.transaction import Transaction
from game.words import phrase


class Profile(NamedTuple):
    user_id: int
    name: str  # as last seen, or empty
    stats: Statistics | None  # None for someone who has played, but never for a bankroll
    facts: list[Fact]
    badges: list[Badge] | None  # None where they are turned off
    look: tuple[str, str]
    has_picture: bool
    next_steps: list[Offer]  # for whoever asked


def profile(tx: Transaction, request: Request, user_id: int) -> Profile:
    if user_id != request.user_id:
        access.check_in_server(request)
    player = Player(request.place.guild_id, user_id)
    server, wallet = settings.of_server(tx, player.guild_id), wallets.read(tx, *player)
    facts = hooks.facts(tx, request, user_id)
    badges = awards.earned(tx, player) if server.badges else None
    steps = [] if access.objection_to_playing(tx, request) else _steps(server, request, user_id)
    if not (wallet or facts or badges):
        why = phrase("{player} hasn't played for a bankroll here yet.", player=mention(user_id))
        raise RefusedError(why, *steps, HOME)
    return Profile(
        user_id,
        wallet.name if wallet else "",
        bankrolls.statistics(tx, request, user_id) if wallet else None,
        facts,
        badges,
        shop.look(tx, player),
        server.pictures,
        steps,
    )


def _steps(server: settings.Settings, request: Request, user_id: int) -> list[Offer]:
    if user_id == request.user_id:
        return [shop.SHOP] if server.shop else []
    return [Offer(phrase("Duel"), Action.DUEL, (user_id,), "success")] if server.duels else []


def badges_of(tx: Transaction, request: Request, user_id: int) -> list[Badge]:
    badges = profile(tx, request, user_id).badges
    if badges is None:
        raise RefusedError(phrase("Badges are turned off in this server."), HOME)
    return badges
