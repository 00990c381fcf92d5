"""Buttons that outlive a restart: all that a press needs is in the button's id."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, cast

import discord

from rules.service.answers import Action, Button

if TYPE_CHECKING:
    from bot.client import Trailwarden

_MOST = 25
_STYLES = {
    **dict.fromkeys(("travel", "camp", "resume", "reveal"), discord.ButtonStyle.primary),
    **dict.fromkeys(("delete", "forget", "camp-again"), discord.ButtonStyle.danger),
}


class CardButton(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"(?P<action>[a-z-]+):(?P<party>\d{1,9}):(?P<argument>.*)",
):
    def __init__(self, button: Button) -> None:
        self.button = button
        super().__init__(
            discord.ui.Button(
                label=button.label,
                style=_STYLES.get(button.action, discord.ButtonStyle.secondary),
                custom_id=f"{button.action}:{button.party_id}:{button.argument}",
            )
        )

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        action = cast(Action, match["action"])
        return cls(Button(action, action, int(match["party"]), match["argument"]))

    async def callback(self, interaction: discord.Interaction) -> None:
        await cast("Trailwarden", interaction.client).press(interaction, self.button)


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons[:_MOST]:
        view.add_item(CardButton(button))
    # A live view would be stored, and its expiry would unregister the button for the whole bot.
    view.stop()
    return view
