"""People who try everything, in several servers at once.

They read the commands that the bot registered and the buttons that it shows, so a new command or
button joins the run by itself.
"""

import asyncio
from collections import Counter
from contextlib import suppress

from benchmarks.players import next_click
from tests.support.discord_payloads import Place, Role, User

_RARE = {"break": 0.05, "forget-me": 0.3, "end": 0.3, "settings": 0.3, "ban": 0.2}
_RARE |= {"end-season": 0.1, "house-rules": 0.1, "access": 0.2, "lobby": 0.3, "play": 3}
_TYPED = ["10", "25%", "all", "half", "1.5k", "１０", "-1", "lots"]
_PEOPLE, _OF_PANELS = 12, {"enter", "new-table"}


class Crowd:
    def __init__(self, server, whim, first_user, most_pause_s=0.4):
        self.server, self.whim, self.most_pause_s = server, whim, most_pause_s
        self.people = list(range(first_user, first_user + _PEOPLE))
        self.tried, self.dm = Counter(), server.channel(None)

    @property
    def commands(self):
        groups = self.server.commands
        return {
            f"{group['name']} {each['name']}": each for group in groups for each in group["options"]
        }

    def value_for(self, option):
        if option["name"].endswith("_seconds"):
            return self.whim.randint(5, 10)
        if "choices" in option:
            return self.whim.choice(option["choices"])["value"]
        if option["type"] == 11:
            people = self.whim.sample(self.people, 3)
            return self.server.upload([{"user_id": str(each), "total": 900} for each in people])
        least, most = option.get("min_value", 0), option.get("max_value", 100)
        return {
            3: self.whim.choice(["abc-1", *_TYPED]),
            4: min(least + self.whim.choice([0, 1, 2, 5, 50, 2_000]), most),
            5: self.whim.random() < 0.7,
            6: User(self.whim.choice(self.people)),
            7: Place(self.whim.choice(list(self.server.channels))),
            8: Role(77),
        }[option["type"]]

    def command(self, channel, user, name=None):
        commands = self.commands
        if not channel.guild_id:
            commands = {name: each for name, each in commands.items() if "admin" not in name}
        weights = [_RARE.get(each["name"], 1) for each in commands.values()]
        name = name or self.whim.choices(list(commands), weights)[0]
        options = {
            option["name"]: self.value_for(option)
            for option in commands[name].get("options", ())
            if option.get("required") or self.whim.random() < 0.25
        }
        self.tried[name] += 1
        if name == "blackjack break":  # someone new takes their place
            self.people[self.people.index(user)] = max(self.people) + 1
        return self.server.slash(channel, user, name, **options)

    def click(self, channel, user, label, on):
        self.tried[on.buttons[label].split(":")[1]] += 1
        return self.server.click(channel, user, label, on=on)

    def fill_in(self, control):
        whim = self.whim
        if control["type"] == 4:
            return whim.choice(_TYPED if control["custom_id"] == "amount" else ["", "`@everyone"])
        offered = [each["value"] for each in control.get("options", ())]
        offered += map(str, self.people if control["type"] == 5 else ())
        least = 1 if control.get("min_values") is None else control["min_values"]
        most = min(control.get("max_values") or 1, len(offered))
        return whim.sample(offered, whim.randint(min(least, most), most))

    def step(self, channel):
        threads = [each for each in self.server.threads(channel) if not each.archived]
        channel = self.whim.choice([channel, self.whim.choice([channel, *threads[-3:]])])
        if self.whim.random() < 0.05:
            user = self.whim.choice(self.people)
            return user, self.command(self.dm, user)
        user, luck, table = self.whim.choice(self.people), self.whim.random(), channel.table
        panels = [each for each in channel.messages.values() if _OF_PANELS & each.actions.keys()]
        if panels and luck < 0.15:
            panel = self.whim.choice(panels)
            weights = [7 if action == "enter" else 1 for action in panel.actions]
            (label,) = self.whim.choices(list(panel.actions.values()), weights)
            return user, self.click(channel, user, label, panel)
        if not table or not {"more", "again"} & table.actions.keys():
            return user, self.command(
                channel, user, self.whim.choice(["blackjack start", "blackjack table"])
            )
        if "again" in table.actions and luck < 0.7:
            return user, self.command(channel, user, "blackjack start")
        if luck > 0.98:  # the shop is too many taps away to be found often
            item = self.whim.choice([1, 2, 101, 102])
            self.tried["shop-buy"] += 1
            return user, self.server.click(channel, user, custom_id=f"bj:shop-buy:{item}")
        if luck < 0.25:
            return user, self.command(channel, user)
        if luck < 0.7 and (
            sensible := next_click(table, self.whim.sample(self.people, 3), self.whim)
        ):
            return sensible[0], self.click(channel, *sensible, table)
        message = self.whim.choice(
            [each for each in channel.messages.values() if each.buttons][-3:]
        )
        return user, self.click(channel, user, self.whim.choice(list(message.buttons)), message)

    async def play(self, channel):
        while True:
            user, sent = self.step(channel)
            with suppress(TimeoutError):
                while await sent:  # follow up any form or private buttons
                    if sent.modal:
                        controls = [
                            e["component"] for e in sent.modal["components"] if e["type"] == 18
                        ]
                        typed = {each["custom_id"]: self.fill_in(each) for each in controls}
                        sent = self.server.submit(sent, user, **typed)
                    elif sent.private and sent.private.menus and self.whim.random() < 0.3:
                        menu = self.whim.choice(sent.private.menus)
                        sent = self.server.select(sent.private, user, menu, self.fill_in(menu))
                    elif sent.private and sent.private.buttons and self.whim.random() < 0.7:
                        label = self.whim.choice(list(sent.private.buttons))
                        sent = self.click(sent.channel, user, label, sent.private)
                    else:
                        break
            if self.whim.random() < 0.2:
                self.server.chatter(channel)
            await asyncio.sleep(self.whim.uniform(0, self.most_pause_s))
