"""What More says about a table."""

from bot.casino.table.scene import Scene
from bot.render import wording
from bot.text.language import Language
from game import explain
from game.words import phrase, plural


def about_table(say: Language, scene: Scene) -> str:
    game = scene.game
    rules = explain.summary(game.rules)
    if game.rules.shuffle_every_round:
        rules.append(phrase("shuffled every round"))
    shoe = [
        plural(
            "{count} card left in the {container} shoe",
            "{count} cards left in the {container} shoe",
            game.cards_left,
            container=wording.CONTAINERS[scene.container],
        ),
        plural("{count} shuffle", "{count} shuffles", game.shuffles),
    ]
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
