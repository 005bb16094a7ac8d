"""Give badges as they are earned. Only a round that earns one has anything to ask the database."""

from collections.abc import Iterator
from functools import partial

from bot.casino import settings
from bot.casino.hooks import NEWS, Feat, Round, on_feat, on_played
from bot.casino.table.decisions import Decision
from bot.features.profile import queries
from bot.features.profile.badges import BADGES, EVENT_WINNER, SEASON_WINNER, Badge, Showdown
from bot.features.profile.queries import Player
from bot.store import seasons, wallets
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game import Hand
from game.cards.card import unpack
from game.words import Phrase, phrase


def _news(badge: Badge, player: str) -> Phrase:
    return phrase("🏅 {player} earns a badge: **{badge}**", player=player, badge=badge.name)


NEWS.update({badge.key: partial(_news, badge) for badge in BADGES})


def earned(tx: Transaction, player: Player) -> list[Badge]:
    """Those for titles are read from the titles, so that a win of any age counts."""
    keys, wallet = queries.badges_of(tx, player), wallets.read(tx, *player)
    if wallet and wallet.events_won:
        keys.add(EVENT_WINNER.key)
    if seasons.count_won(tx, *player):
        keys.add(SEASON_WINNER.key)
    return [badge for badge in BADGES if badge.key in keys]


@on_feat
def _for_a_feat(tx: Transaction, feat: Feat) -> list[str]:
    deserved = [badge for badge in BADGES if badge.deed is feat.deed]
    return _give(tx, Player(feat.guild_id, feat.user_id), deserved)


@on_played
def _for_a_round(tx: Transaction, finished: Round) -> list[str]:
    table, wallet, (result, decisions) = finished.table, finished.wallet, finished.played
    if not table.mode.shows_chips:  # its cards were chosen, and news would tell a right move
        return []
    guest = table.guests.get(wallet.user_id)
    hinted = guest is not None and guest.hinted_in == result.round
    deserved, run = [], wallet.right_moves
    if hinted:
        wallet.right_moves = 0
    else:
        hands = [Hand.from_state(hand) for hand in result.hands]
        end = Showdown(hands, Hand(unpack(result.dealer)), decisions)
        deserved += [badge for badge in BADGES if badge.shown_by and badge.shown_by(end)]
        deserved += _extend_run(wallet, decisions)
    if wallet.right_moves != run:
        wallets.save_statistics(tx, wallet)
    return _give(tx, Player(finished.guild_id, wallet.user_id), deserved)


def _extend_run(wallet: Wallet, decisions: list[Decision]) -> Iterator[Badge]:
    """Yield a badge at each multiple of its length, in case badges were off the first time."""
    for made in decisions:
        if made.by_the_book:
            wallet.right_moves += 1
            yield from (
                badge
                for badge in BADGES
                if badge.right_moves and wallet.right_moves % badge.right_moves == 0
            )
        elif made.by_the_book is False:
            wallet.right_moves = 0


def _give(tx: Transaction, player: Player, deserved: list[Badge]) -> list[str]:
    """Return the keys of those that are new."""
    if not deserved or not settings.of_server(tx, player.guild_id).badges:
        return []
    return [badge.key for badge in deserved if queries.add_badge(tx, player, badge.key)]
