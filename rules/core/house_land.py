"""The land's vocabulary at a table with house rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.phrases.terms import Term, read_number
from rules.phrases.vocabulary import Changes, Vocabulary

# For each land field, what each of its values sets besides.
Presets = Mapping[str, Mapping[Any, Mapping[str, object]]]


def _read_percentage(text: str) -> float:
    if not text.endswith("%"):
        raise ValueError(text)
    return read_number(text.removesuffix("%").strip(), negative=True) / 100


SPEED = Term(
    "The share of open-country speed that the party makes here, in place of the ground's own.",
    read=_read_percentage,
    takes="a percentage from 5% to 300%, such as 40%",
    show=lambda share: f"{share * 100:g}%",
    examples=("40%", "75%"),
    group="Ground",
    applies=lambda public: public.land.speed is not None,
)
CALLED = Term(
    "What cards call this land. /party rules defines terrain of your own.",
    read=str,
    takes="a short name",
    examples=("Mirkwood",),
    group="Ground",
    applies=lambda public: bool(public.land.called or public.house.terrains),
)


def amended(land: Vocabulary, presets: Presets, terrains: Mapping[str, Changes]) -> Vocabulary:
    """Make each terrain's name a word, which sets its terms unless the phrase says otherwise."""
    terms = {name: replace(land.slots[name].term, presets=table) for name, table in presets.items()}
    if terrains:
        plain = land.with_terms(terms)
        terms["called"] = replace(
            CALLED,
            words={name: name for name in terrains},
            presets={name: plain.with_presets(stated) for name, stated in terrains.items()},
            examples=tuple(terrains),
        )
    return land.with_terms(terms)
