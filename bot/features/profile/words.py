"""A player's statistics in words."""

from bot.casino.economy.bankrolls import Statistics
from bot.casino.markup import mention
from bot.render import wording
from bot.text.language import Language
from game.explain import LABELS
from game.strategy.situation import Situation
from game.words import Chips, Phrase, phrase, plural


def statistics(say: Language, stats: Statistics) -> str:
    lines = [
        phrase("**Statistics** for {player}", player=mention(stats.user_id)),
        phrase(
            "Bankroll: {balance} · net {net}",
            balance=Chips(stats.worth),
            net=Chips(stats.net, signed=True),
        ),
        phrase(
            "Hands: {hands} · {won} won, {pushed} pushed, {lost} lost",
            hands=stats.hands,
            won=stats.wins,
            pushed=stats.pushes,
            lost=stats.hands - stats.wins - stats.pushes,
        ),
        phrase(
            "Rounds in a row: {streak} · longest {won} won and {lost} lost",
            streak=_streak(stats.streak),
            won=stats.best_streak,
            lost=-stats.worst_streak,
        ),
        plural(
            "Matched basic strategy: {matched} of {count} move ({share})",
            "Matched basic strategy: {matched} of {count} moves ({share})",
            stats.decisions,
            matched=stats.by_the_book,
            share=say.percent(stats.by_the_book / stats.decisions),
        )
        if stats.decisions
        else phrase("Matched basic strategy: no moves yet"),
    ]
    if stats.events_won:
        lines.append(plural("🏆 {count} event won", "🏆 {count} events won", stats.events_won))
    if stats.seasons_won:
        lines.append(plural("🏆 {count} season won", "🏆 {count} seasons won", stats.seasons_won))
    if stats.habits:
        lines.append(phrase("**Costliest habits**, by what they lose on average:"))
    lines += [
        plural(
            "- {chosen} with {situation}, where {better} is better: {count} time, costing {cost}",
            "- {chosen} with {situation}, where {better} is better: {count} times, costing {cost}",
            habit.times,
            chosen=LABELS[habit.chosen],
            situation=Situation.from_key(habit.situation).name,
            better=LABELS[habit.better],
            cost=wording.chips(habit.cost),
        )
        for habit in stats.habits
    ]
    return "\n".join(map(say, lines))


def _streak(rounds: int) -> Phrase:
    if rounds > 0:
        return phrase("{rounds} won now", rounds=rounds)
    return phrase("{rounds} lost now", rounds=-rounds) if rounds else phrase("none now")
