"""Private answers about a player's chips and past rounds."""

from bot.casino.economy.bankrolls import PAGE_SIZE, Holdings, Ranking
from bot.casino.economy.records import Play, round_id
from bot.render import words
from bot.store.history import ProofRow
from bot.store.wallets import Wallet
from game.money import format_chips


def balance(holdings: Holdings) -> str:
    if holdings.balance is None:
        text = "You have no bankroll in this server yet. Your first bet at a table opens one."
    else:
        text = f"You have **{format_chips(holdings.balance)}** chips"
        if holdings.on_tables:
            text += f", and {format_chips(holdings.on_tables)} more in play"
        text += ". `/blackjack daily` gives you more once a day."
    if holdings.in_tournament is not None:
        text += f"\nIn this tournament you have {format_chips(holdings.in_tournament)} chips."
    return text


def leaderboard(wallets: list[Wallet], by: Ranking, page: int, reader_id: int) -> str:
    lines = [f"**{'Biggest bankrolls' if by == 'balance' else 'Net winnings'}** · page {page}"]
    for place, wallet in enumerate(wallets, (page - 1) * PAGE_SIZE + 1):
        amount = format_chips(getattr(wallet, by), signed=by == "net")
        you = " (you)" * (wallet.user_id == reader_id)
        lines.append(f"**#{place}** <@{wallet.user_id}>{you} · {amount}")
    if not wallets:
        lines.append(
            "Nobody has played here yet." if page == 1 else "There is nobody on this page."
        )
    return "\n".join(lines)


def statistics(wallet: Wallet) -> str:
    losses = wallet.hands - wallet.wins - wallet.pushes
    now = f"{abs(wallet.streak)} {'won' if wallet.streak > 0 else 'lost'}"
    book = "no moves yet"
    if wallet.decisions:
        share = wallet.by_the_book / wallet.decisions
        book = f"{wallet.by_the_book:,} of {words.count(wallet.decisions, 'move')} ({share:.0%})"
    return "\n".join(
        [
            f"**Statistics** for <@{wallet.user_id}>",
            f"Bankroll: {format_chips(wallet.balance)} · "
            f"net {format_chips(wallet.net, signed=True)}",
            f"Hands: {wallet.hands:,} · {wallet.wins:,} won, {wallet.pushes:,} pushed, "
            f"{losses:,} lost",
            f"Rounds in a row: {now if wallet.streak else 'none'} now · "
            f"longest {wallet.best_streak} won and {-wallet.worst_streak} lost",
            f"Matched basic strategy: {book}",
        ]
    )


def history(plays: list[Play], page: int) -> str:
    return "\n\n".join([f"**Your rounds** · page {page}", *map(_play, plays)])


def _play(play: Play) -> str:
    kind = play.rules.name + " tournament" * play.tournament
    lines = [
        f"`{play.id}` · {kind} · <t:{play.at_ms // 1000}:R>",
        f"Dealer {words.cards(play.dealer.cards)} {play.dealer.score}",
    ]
    lines += [
        f"You {words.cards(hand.cards)} {hand.score} · bet {format_chips(hand.bet)} · "
        f"{words.outcome(hand)}"
        for hand in play.hands
    ]
    if play.insurance_won:
        lines.append(f"Insurance {format_chips(play.insurance_won, signed=True)}")
    moves = [d.choice + " (automatic)" * d.automatic for d in play.decisions]
    lines.append(
        f"Moves: {', '.join(moves) or 'none'} · **{format_chips(play.net, signed=True)}** · "
        f"bankroll {format_chips(play.balance)}"
    )
    return "\n".join(lines)


def proof(row: ProofRow, commitment: str) -> str:
    first, last = (round_id(row.table_id, number) for number in (row.first_round, row.last_round))
    rounds = f"round `{first}`" if first == last else f"rounds `{first}` to `{last}`"
    return (
        f"This is the proof of the shoe that dealt {rounds}. "
        f"Before its first bet the table showed the commitment\n`{commitment}`\n"
        "Save the file and run `blackjack verify FILE` to check every card. "
        "A shoe still in play is revealed when it retires or its table closes."
    )
