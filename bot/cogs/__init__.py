"""Slash commands. Each parses an interaction and calls the service."""

from bot.cogs.base import Cog
from bot.cogs.character import CharacterCog
from bot.cogs.gm import GmCog
from bot.cogs.looking import LookingCog
from bot.cogs.party import PartyCog
from bot.cogs.play import PlayCog

COGS: tuple[type[Cog], ...] = (PlayCog, LookingCog, CharacterCog, PartyCog, GmCog)
