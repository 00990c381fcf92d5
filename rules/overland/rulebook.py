"""The numbers that every day-by-day game shares."""

from typing import Annotated

from pydantic import Field

from rules.core.rulebook import PERCENT, Rules

Faces = Annotated[int, Field(ge=0, le=6)]
Sides = Annotated[int, Field(ge=6, le=100)]
Die = Annotated[int, Field(ge=2, le=100)]


class Danger(Rules):
    # They are shared out among the six blocks, none of which holds more than one encounter.
    danger_checks: Annotated[int, Field(ge=0, le=24)] = 6
    danger_die: Die = 6
    discovery_die: Die = 6

    # The die that decides whether a hit stops play, under `scenes usual` and `scenes rare`.
    usual_scene_die: Sides = 6
    rare_scene_die: Sides = 12
    # How many of that die's faces stop play.
    hostile_faces: Faces = 3
    peaceful_faces: Faces = 1
    # For a GM's table that marks no row as hostile.
    unmarked_faces: Faces = 2
    discovery_faces: Faces = 3

    exploring_hours: Annotated[float, Field(ge=0, le=24)] = 4.0
    share_before_repeats: Annotated[float, Field(ge=0.25, le=0.8), PERCENT] = 0.75


class OverlandBook(Rules):
    danger: Danger = Danger()


BOOK = OverlandBook()
