"""A map's picture on a card: kept as a small description, and drawn only when it is sent."""

import zlib

from pydantic import TypeAdapter

from rules.service.answers import File, Picture
from rules.service.views.pictures.hexes import MapPicture

# In bytes of description, which is about three to a hex.
_LARGE = 8_000
_DESCRIPTION = TypeAdapter(MapPicture)


def describe(picture: MapPicture, alt_text: str) -> Picture:
    return Picture(zlib.compress(_DESCRIPTION.dump_json(picture)), alt_text)


def is_large(picture: Picture) -> bool:
    return len(picture.description) > _LARGE


def draw(picture: Picture) -> File:
    # Pillow is not loaded by a bot whose parties have no map.
    from rules.service.views.pictures.hexes.painter import paint

    described = _DESCRIPTION.validate_json(zlib.decompress(picture.description))
    return File("map.png", paint(described), picture.alt_text)
