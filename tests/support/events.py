"""Open an event in a room, and play its tables."""

from tests.support.room import private, text_of


class Event:
    def __init__(self, room):
        self.room, self.hall = room, room.channel

    @property
    def message(self):
        return [each for each in self.hall.history() if "Blackjack event" in text_of(each)][-1]

    @property
    def text(self):
        return text_of(self.message)

    @property
    def podiums(self):
        return [each for each in self.hall.history() if "wins the event" in each.content]

    @property
    def threads(self):
        """Its heats in order, and then its final."""
        return sorted(self.hall.threads, key=lambda each: ("Final" in each.name, each.name))

    async def click(self, member, label):
        return private(await member.click(self.message, label=label))

    async def open(self, count, **options):
        options = {"rounds": 1, "rules": "Classic", **options}
        assert "open for sign-ups" in await self.room.admin("event", **options)
        self.players = [self.room.member(f"P{number}") for number in range(count)]
        for player in self.players:
            assert "You're in" in await self.click(player, "Sign up")

    async def start(self):
        await self.click(self.room.manager, "Start")
        await self.room.wait(6)

    async def play(self, thread, bets):
        """Everyone at the table wins one hand. A bet of 0 is a no-show."""
        room = self.room
        room.channel = thread
        room.stack(*["10 9"] * len(bets), dealer="10 8")
        for player, bet in bets.items():
            if bet:
                await room.bet(player, bet)
        if not all(bets.values()):
            await room.wait(130)
        await room.all_stay()
        await room.wait(12)
