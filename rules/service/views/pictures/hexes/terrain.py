"""Each kind of ground has a colour, and a symbol that tells it apart without the colour."""

import math
from collections.abc import Callable
from typing import NamedTuple

from rules.service.views.pictures.hexes import Ground
from rules.service.views.pictures.hexes.pen import Pen, Point, curve

PAGE = "#1e1f22"


def _grass(pen: Pen, ink: str, _: str) -> None:
    for x, y in ((-16, 6), (15, 14), (-4, 28)):
        for lean in (-1, 0, 1):
            pen.line([(x + 2.5 * lean, y), (x + 6 * lean, y - 9 + 2 * abs(lean))], 1.7, ink)


def _firs(pen: Pen, ink: str, _: str) -> None:
    for x, y in ((0, 10), (-17, 24), (17, 26)):
        pen.shape([(x - 7, y - 11), (x, y - 25), (x + 7, y - 11)], ink)
        pen.shape([(x - 10, y - 2), (x, y - 19), (x + 10, y - 2)], ink)
        pen.line([(x, y - 3), (x, y + 2)], 3, ink)


def _palms(pen: Pen, ink: str, _: str) -> None:
    for x, y in ((-12, -4), (15, 7)):
        pen.line(curve((x, y), (x - 4, y + 11), (x - 2, y + 23)), 2.8, ink)
        for dx, dy in ((-14, 6), (-12, -6), (12, -6), (14, 6)):
            pen.line(curve((x, y), (x + dx * 0.6, y + dy / 2 - 7), (x + dx, y + dy)), 3, ink)


def _hills(pen: Pen, ink: str, ground: str) -> None:
    for x, y in ((-10, 11), (9, 23)):
        hump = curve((x - 19, y), (x, y - 36), (x + 19, y), 16)
        pen.shape(hump, ground)
        pen.line(hump, 2.8, ink)


def _peaks(pen: Pen, ink: str, _: str) -> None:
    for x, top, half in ((15, 0, 17), (-7, -15, 24)):
        pen.shape([(x - half, 25), (x, top), (x + half, 25)], ink)
        pen.shape([(x - half + 3, 23.5), (x, top + 2), (x - 2, 12), (x + 3, 23.5)], "#867d76")
    pen.shape([(-7, -15), (-14.5, -2), (-10, -5), (-7, 0), (-4, -5), (0.5, -2)], "#ffffff")


def _reeds(pen: Pen, ink: str, _: str) -> None:
    for x, y in ((-14, 9), (13, 24)):
        pen.line([(x - 12, y), (x + 12, y)], 2, ink)
        pen.line([(x - 6, y + 5), (x + 6, y + 5)], 1.6, ink)
        for lean in (-1, 0, 1):
            tip = (x + 8 * lean, y - 16 + 4 * abs(lean))
            pen.line([(x + 4 * lean, y), tip], 1.7, ink)
            pen.line([tip, (tip[0] - lean, tip[1] + 3.5)], 3.6, ink)


def _cactus(pen: Pen, ink: str, _: str) -> None:
    pen.line([(-8, -8), (-8, 18)], 4.5, ink)
    pen.line([(-17, -1), (-17, 6), (-14, 9), (-8, 9)], 3.4, ink)
    pen.line([(1, -4), (1, 2), (-2, 5), (-8, 5)], 3.4, ink)
    pen.line(curve((-24, 22), (-8, 17), (6, 23)), 1.8, ink)
    pen.line(curve((7, 15), (17, 7), (28, 15)), 1.8, ink)


def _ripple(x: float, y: float, half: int, height: float) -> list[Point]:
    return [(x + dx, y + height * math.sin(dx / 2.6)) for dx in range(-half, half + 1)]


def _waves(pen: Pen, ink: str, _: str) -> None:
    for x, y in ((-8, 2), (8, 19)):
        pen.line(_ripple(x, y, 16, 2.6), 2.2, ink)


def _calm(pen: Pen, ink: str, _: str) -> None:
    for x, y, half in ((-6, 0, 15), (8, 10, 15), (-4, 20, 10)):
        pen.line([(x - half, y), (x + half, y)], 2, ink)


def _sand(pen: Pen, ink: str, _: str) -> None:
    for spot in ((-21, 5), (-11, -3), (-7, 9), (2, 1), (9, 10), (14, -3), (22, 6)):
        pen.disc(spot, 1.8, ink)
    pen.line(_ripple(0, 22, 20, 2), 2, ink)


def _snowflake(pen: Pen, ink: str, _: str) -> None:
    def out(angle: float, length: float) -> Point:
        return length * math.sin(angle), 9 + length * math.cos(angle)

    for arm in (sixth * math.tau / 6 for sixth in range(6)):
        pen.line([out(arm, 0), out(arm, 16)], 1.8, ink)
        pen.line([out(arm - 0.33, 14), out(arm, 9), out(arm + 0.33, 14)], 1.6, ink)


def _cave(pen: Pen, ink: str, _: str) -> None:
    pen.line([(-25, 24), (-23, 6), (-14, -7), (1, -11), (16, -5), (23, 8), (25, 24)], 2.4, ink)
    pen.shape([(-13, 25), *curve((-13, 12), (0, -12), (13, 12)), (13, 25)], ink)


def _fish(pen: Pen, ink: str, _: str) -> None:
    pen.shape([*curve((-18, 13), (-2, -4), (19, 20)), *curve((19, 6), (-2, 30), (-18, 13))], ink)
    for spot, radius in (((-21, 3), 2), ((-16, -5), 3)):
        pen.disc(spot, radius, ink)


def _roofs(pen: Pen, ink: str, _: str) -> None:
    for x, top in ((-17, 7), (0, -3), (17, 10)):
        pen.shape([(x - 7, 25), (x - 7, top), (x, top - 8), (x + 7, top), (x + 7, 25)], ink)


class Look(NamedTuple):
    colour: str
    border: str
    number: str
    ink: str = ""
    symbol: Callable[[Pen, str, str], None] | None = None


_DARK, _LIGHT = "#26261f", "#f2f3f5"
LOOKS: dict[Ground, Look] = {
    "void": Look(PAGE, PAGE, "#6d7178"),
    "fog": Look("#2c2e33", "#44474e", "#9a9ea7"),
    "blank": Look("#e9e4d6", "#a9a496", _DARK),
    "arctic": Look("#eaf1f4", "#a5b3ba", _DARK, "#7c9fb5", _snowflake),
    "beach": Look("#f4e9c2", "#b3a882", _DARK, "#a8935a", _sand),
    "desert": Look("#f1d083", "#b0955a", _DARK, "#a2742c", _cactus),
    "forest": Look("#8cba80", "#62875b", _DARK, "#2f5f3a", _firs),
    "hills": Look("#d6bc8a", "#9c875f", _DARK, "#846637", _hills),
    "jungle": Look("#5faa7c", "#3f7a58", "#10201a", "#17503a", _palms),
    "lake": Look("#8ec3e6", "#6597ba", _DARK, "#4583b4", _calm),
    "mountain": Look("#b5aca4", "#827a74", _DARK, "#554e49", _peaks),
    "ocean": Look("#3f76a8", "#33618b", _LIGHT, "#8ab8dc", _waves),
    "plains": Look("#d8dfa0", "#9da470", _DARK, "#85924a", _grass),
    "swamp": Look("#9fb5a4", "#718476", _DARK, "#3f5a4c", _reeds),
    "underground": Look("#9a91a6", "#6c6577", "#17141c", "#322c3b", _cave),
    "underwater": Look("#28587a", "#1e435e", _LIGHT, "#7fb2d0", _fish),
    "urban": Look("#d3b5a9", "#9a8177", _DARK, "#7d574b", _roofs),
}
