"""A player's card, statistics and badges in words."""

from collections.abc import Sequence

from bot.casino.economy.bankrolls import Statistics
from bot.casino.markup import mention
from bot.features.profile.badges import BADGES, FOR_SKILL, Badge
from bot.features.profile.picture import Bankroll, Figure, Medal, ProfileCard
from bot.features.profile.rules import Profile
from bot.render import wording
from bot.render.picture.sketch import Look, Player
from bot.text.language import Language
from game.explain import LABELS
from game.strategy.situation import Situation
from game.words import Chips, Phrase, joined, phrase, plural


def card(say: Language, profile: Profile, player: Player) -> ProfileCard:
    stats, bankroll, figures = profile.stats, None, []
    if stats:
        worth = Figure(say("Bankroll"), say.short_chips(stats.worth))
        net = say("net {net}", net=say.short_chips(stats.net, signed=True))
        history = [held for _, held in stats.balances] or [stats.worth]
        bankroll = Bankroll(worth, net, stats.net < 0, history)
        if stats.decisions:
            accuracy = say.percent(stats.by_the_book / stats.decisions)
            figures.append(Figure(say("Accuracy"), accuracy))
        figures.append(Figure(say("Hands"), say.value(stats.hands)))
    figures += [Figure(say(label), say(value)) for label, value in profile.facts]
    earned = profile.badges
    return ProfileCard(
        player,
        Look(*profile.look),
        [say(title) for title in _titles(stats)] if stats else [],
        bankroll,
        figures,
        Figure(say("Badges"), say(_out_of(earned or [], BADGES))),
        [] if earned is None else [Medal(b.mark, b in FOR_SKILL, b in earned) for b in BADGES],
    )


def card_text(say: Language, profile: Profile, *, pictured: bool) -> str:
    """Say all that the picture shows. Beside the picture, it is small print."""
    lines = _figures(say, profile.stats) if profile.stats else []
    lines += [
        phrase("{label}: {value}", label=label, value=value) for label, value in profile.facts
    ]
    lines += _trophies(profile.stats) if profile.stats else []
    if profile.badges:
        names = joined(*(badge.name for badge in profile.badges), between=" · ")
        lines.append(phrase("🏅 Badges: {names}", names=names))
    title = say("**Profile** of {player}", player=mention(profile.user_id))
    return "\n".join([title, *(f"-# {say(line)}" if pictured else say(line) for line in lines)])


def card_alt_text(say: Language, profile: Profile) -> str:
    about = say("A player's card, with the figures given in this message.")
    points = profile.stats.balances if profile.stats else []
    return f"{about} {chart_alt_text(say, points)}" if len(points) > 1 else about


def chart_alt_text(say: Language, points: list[tuple[int, int]]) -> str:
    first, last = Chips(points[0][1]), Chips(points[-1][1])
    return say("A chart of the bankroll, from {first} to {last}.", first=first, last=last)


def badges(
    say: Language, user_id: int, title: Phrase, listed: Sequence[Badge], earned: list[Badge]
) -> str:
    held = [badge for badge in listed if badge in earned]
    lines = [f"### {say(title)}", f"{mention(user_id)} · {say(_out_of(held, listed))}"]
    lines += [f"🏅 {_entry(say, badge)}" for badge in held]
    if to_earn := [badge for badge in listed if badge not in held]:
        lines += ["", say("**Still to earn**")]
        lines += [_entry(say, badge) for badge in to_earn]
    note = say(
        "A right move is the chart's move. A round with a hint earns no badge, and ends a run."
    )
    return "\n".join([*lines, f"-# {note}"])


def _entry(say: Language, badge: Badge) -> str:
    """Its mark tells which medal on the card it is."""
    return f"`{badge.mark}` **{say(badge.name)}** · {say(badge.how)}"


def _out_of(earned: Sequence[Badge], listed: Sequence[Badge]) -> Phrase:
    return phrase("{earned} of {all} earned", earned=len(earned), all=len(listed))


def _titles(stats: Statistics) -> list[Phrase]:
    titles = [
        plural("{count} season won", "{count} seasons won", stats.seasons_won),
        plural("{count} event won", "{count} events won", stats.events_won),
    ]
    return [title for title in titles if title.number]


def _trophies(stats: Statistics) -> list[Phrase]:
    return [Phrase("🏆 {title}", {"title": title}) for title in _titles(stats)]


def _figures(say: Language, stats: Statistics) -> list[Phrase]:
    return [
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


def statistics(say: Language, stats: Statistics) -> str:
    bankroll, hands, accuracy = _figures(say, stats)
    streaks = phrase(
        "Rounds in a row: {streak} · longest {won} won and {lost} lost",
        streak=_streak(stats.streak),
        won=stats.best_streak,
        lost=-stats.worst_streak,
    )
    title = phrase("**Statistics** for {player}", player=mention(stats.user_id))
    lines = [title, bankroll, hands, streaks, accuracy, *_trophies(stats)]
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
