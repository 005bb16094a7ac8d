"""What More says about a table."""

from bot.casino.table.scene import Scene
from bot.render import wording
from bot.text.language import Language
from game.words import Phrase, phrase, plural


def about_table(say: Language, scene: Scene) -> str:
    game, rules = scene.game, scene.rules_in_brief
    if not scene.shows_chips:
        return f"{wording.labels(say, rules)}\n" + say("Each hand has a full shoe of its own.")
    if game.rules.shuffle_every_round:
        rules.append(phrase("shuffled every round"))
    shoe = [_cards_left(scene), plural("{count} shuffle", "{count} shuffles", game.shuffles)]
    seats = [
        plural(
            "{taken} of {count} seat taken",
            "{taken} of {count} seats taken",
            game.rules.seats,
            taken=sum(not seat.leaving for seat in game.seats),
        ),
        phrase("closes after {time} idle", time=wording.duration(scene.options.idle_s)),
    ]
    lines = [rules, shoe] if scene.solo else [rules, shoe, seats]
    return "\n".join(wording.labels(say, parts) for parts in lines)


def _cards_left(scene: Scene) -> Phrase:
    """Count the shoe, and name its container only where the starter asked for a list."""
    left = scene.game.cards_left
    if scene.container == "List":
        return plural(
            "{count} card left in the List shoe", "{count} cards left in the List shoe", left
        )
    return plural("{count} card left in the shoe", "{count} cards left in the shoe", left)
