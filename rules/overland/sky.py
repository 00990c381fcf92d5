"""The terms in which weather is typed and shown."""

import re
from typing import Annotated, Literal

from pydantic import Field

from rules.phrases.terms import read_number

Snow = Literal["none", "ankle", "knee", "deep"]
SNOW_WORDS = {"snow": "ankle", "ankle deep": "ankle", "knee deep": "knee", "deeper": "deep"}
COLDEST, HOTTEST = -150, 200
Fahrenheit = Annotated[int, Field(ge=COLDEST, le=HOTTEST)]

FREEZING = 32


def read_temperature(text: str) -> int:
    """Read °F or °C as °F. A bare number could be either, so it is refused."""
    match = re.fullmatch(
        r"(.+?) ?(?:°|o|deg(?:rees?)?)? ?(f|c|fahrenheit|celsius)", text.casefold()
    )
    if not match:
        raise ValueError(text)
    degrees = read_number(match[1], negative=True)
    return round(degrees * 9 / 5 + FREEZING if match[2][0] == "c" else degrees)


def show_temperature(degrees: int) -> str:
    return f"{degrees}°F".replace("-", "−")
