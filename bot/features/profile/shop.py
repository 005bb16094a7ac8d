"""Buy and choose a felt and a card back. They belong to the server whose chips paid for them."""

from typing import NamedTuple

from bot.casino import access
from bot.casino.economy import bankrolls
from bot.casino.hooks import look_of
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.features.profile import awards, items, queries
from bot.features.profile.items import ITEMS, Item, Slot
from bot.features.profile.queries import Player
from bot.ids import HOME, Action, Offer
from bot.store import ledger, seasons
from bot.store.transaction import Transaction
from game.words import Chips, Phrase, phrase, plural

SHOP = Offer(phrase("Shop"), Action.SHOP)


class Visit(NamedTuple):
    """The shop as one player finds it."""

    balance: int
    stock: list[Item]
    owned: list[Item]
    in_use: dict[Slot, Item]
    has_pictures: bool
    ranks_bankrolls: bool  # this season

    def look_with(self, item: Item | None) -> tuple[Item, Item]:
        look = self.in_use | ({item.slot: item} if item else {})
        return look[Slot.FELT], look[Slot.BACK]


def look(tx: Transaction, player: Player) -> tuple[str, str]:
    """Name their felt and card back. While the shop is off, everyone has the usual ones."""
    match queries.chosen_look(tx, player):
        case felt, back, server if Settings.of(server).shop:
            return felt, back
    return "", ""


@look_of
def _own_look(tx: Transaction, request: Request) -> tuple[str, str]:
    return look(tx, _player(request))


def visit(tx: Transaction, request: Request) -> Visit:
    server, player = _admit(tx, request), _player(request)
    bought, earned = queries.purchases_of(tx, player), awards.earned(tx, player)
    owned = [
        item
        for item in ITEMS.values()
        if (item.badge in earned if item.badge else item.number in bought or not item.price)
    ]
    felt, back = look(tx, player)
    return Visit(
        balance=bankrolls.wallet_or_opening(tx, *player, server.money, request.now_ms).balance,
        stock=[item for item in ITEMS.values() if server.badges or item.price or item in owned],
        owned=owned,
        in_use={Slot.FELT: items.named(Slot.FELT, felt), Slot.BACK: items.named(Slot.BACK, back)},
        has_pictures=server.pictures,
        ranks_bankrolls=seasons.current(tx, player.guild_id).measure == "worth",
    )


def objection_to_buying(item: Item, balance: int) -> Phrase | None:
    if item.badge:
        return phrase(
            "It is not for sale, and comes with the **{badge}** badge: {how}",
            badge=item.badge.name,
            how=item.badge.how,
        )
    if item.price > balance:
        return plural(
            "It costs {price}, which is {count} chip more than you have.",
            "It costs {price}, which is {count} chips more than you have.",
            Chips(item.price - balance),
            price=Chips(item.price),
        )
    return None


def buy(tx: Transaction, request: Request, item: Item) -> bool:
    """Put an item to use, and say whether it had to be paid for.

    A player's requests take turns, so the second tap finds that they own it.
    """
    server, player = _admit(tx, request), _player(request)
    is_new = item not in visit(tx, request).owned
    if is_new:
        wallet = bankrolls.ensure_wallet(tx, *player, server.money, request.now_ms)
        access.check_in_season(tx, request)  # again, now that a reset must wait for this wallet
        if objection := objection_to_buying(item, wallet.balance):
            raise RefusedError(objection, SHOP)
        queries.add_purchase(tx, player, item.number)
        ledger.post(tx, wallet, ledger.Kind.PURCHASE, request.now_ms, to_wallet=-item.price)
    use(tx, request, item)
    return is_new


def use(tx: Transaction, request: Request, item: Item) -> None:
    found = visit(tx, request)
    if item not in found.owned:
        raise RefusedError(phrase("You don't own that one."), SHOP)
    felt, back = found.look_with(item)
    queries.choose_look(tx, _player(request), felt.art, back.art)


def _admit(tx: Transaction, request: Request) -> Settings:
    server = access.check_may_play(tx, request)
    if not server.shop:
        raise RefusedError(phrase("The shop is turned off in this server."), HOME)
    return server


def _player(request: Request) -> Player:
    return Player(request.place.guild_id, request.user_id)
