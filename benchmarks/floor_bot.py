"""The least that a bot can do: answer each click by editing its message."""

import os

import discord
from discord import ui

client = discord.Client(intents=discord.Intents(guilds=True))


@client.event
async def on_interaction(interaction):
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.TextDisplay(f"Place a bet\n▶ <@1> `A♠ 5♥` **16** · {interaction.id}"))
    view.add_item(
        ui.ActionRow(*(ui.Button(label=name, custom_id=name) for name in ("hit", "stay")))
    )
    view.stop()
    if interaction.message:
        await interaction.response.edit_message(view=view)
    else:
        await interaction.response.send_message(view=view)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
