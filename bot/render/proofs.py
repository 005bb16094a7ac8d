"""How a shuffle is promised, and how it is proved."""

import re

from bot.casino.economy.records import Revealed
from bot.casino.table.scene import Scene
from bot.render.wording import quoted
from bot.text.language import Language

_BET_ID = re.compile(r"[0-9]{17,20}")


def fairness(say: Language, scene: Scene) -> str:
    if scene.solo:
        return say(
            "I commit to each shoe's secret seed: to your first along with its first hand, and to "
            "later ones beforehand. This shoe's commitment is\n`{commitment}`\n"
            "**Prove this shoe** retires it and gives you the proof.",
            commitment=scene.game.commitment,
        )
    return say(
        "Before anyone bets on a shoe, I commit to its secret seed. This shoe's commitment is\n"
        "`{commitment}`\nIts shuffle mixes that seed with each bet and any lucky word from "
        "**Bet…**. Once the shoe retires or the table closes, `/blackjack verify` gives the proof.",
        commitment=scene.game.commitment,
    )


def proof(say: Language, shoe: Revealed, public_url: str) -> str:
    if shoe.first_round == shoe.last_round:
        what = say("This is the proof of the shoe that dealt round `{id}`.", id=shoe.first_round)
    else:
        what = say(
            "This is the proof of the shoe that dealt rounds `{first}` to `{last}`.",
            first=shoe.first_round,
            last=shoe.last_round,
        )
    shown = say("The table showed this commitment for it: `{hash}`", hash=shoe.proof.commitment)
    words = " ".join(quoted(text) for text in shoe.proof.mixed_in if not _BET_ID.fullmatch(text))
    lucky = (
        say("Lucky words in its shuffle: {words}", words=words)
        if words
        else say("Its shuffle had no lucky word.")
    )
    if public_url:
        link = f"<{public_url}/verify>"
        how = say("To check every card, save the file and open it at {link}", link=link)
    else:
        how = say("To check every card, save the file and run `blackjack verify FILE`.")
    later = say("A shoe still in play is revealed when it retires or its table closes.")
    return "\n".join([what, shown, lucky, how, f"-# {later}"])
