"""The shop's one page, which shows one item at a time."""

from bot.features.profile import shop
from bot.features.profile.items import Item
from bot.features.profile.shop import Visit
from bot.text.language import Language
from game.words import Chips, Phrase, joined, phrase, plural

FELTS, BACKS = phrase("Preview a felt"), phrase("Preview a card back")


def page(say: Language, visit: Visit, item: Item | None, *, paid: bool, pictured: bool) -> str:
    """With no item, this is the way in."""
    balance = Chips(visit.balance)
    notes = [plural("You have **{count}** chip.", "You have **{count}** chips.", balance)]
    if item and item.price and item not in visit.owned and visit.ranks_bankrolls:
        notes.append(phrase("This season ranks bankrolls, so buying can cost you places."))
    if not visit.has_pictures:
        notes.append(phrase("Pictures are off in this server, and these show only in pictures."))
    if not pictured:
        notes.append(phrase("I couldn't draw the preview just now."))
    title = item.name if item else phrase("Shop")
    return f"### {say(title)}\n{say(_status(visit, item, paid))}\n-# {say(joined(*notes))}"


def _status(visit: Visit, item: Item | None, paid: bool) -> Phrase:
    if item is None:
        return phrase(
            "Your felt and card back dress your profile, your solo hands and the tables that you "
            "open. They are yours from season to season."
        )
    if item in visit.in_use.values():
        bought = phrase("You bought it for {price}.", price=Chips(item.price))
        shown = phrase("Your next solo hand, and the next table that you open, will have it.")
        return joined(bought if paid else phrase("You are using this one."), shown)
    if item in visit.owned:
        return phrase("This one is yours.")
    for_sale = plural(
        "It costs **{count}** chip, once.", "It costs **{count}** chips, once.", Chips(item.price)
    )
    return shop.objection_to_buying(item, visit.balance) or for_sale


def label(say: Language, visit: Visit, item: Item) -> str:
    """Name an item in a menu."""
    if item in visit.in_use.values():
        status = say("in use")
    elif item in visit.owned:
        status = say("yours")
    else:
        status = say("comes with a badge") if item.badge else say.chips(item.price)
    return f"{say(item.name)} · {status}"


def alt_text(say: Language, felt: Item, back: Item) -> str:
    return say("A preview: {felt}, {back}.", felt=felt.name, back=back.name)
