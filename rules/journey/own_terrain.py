"""Terrain that a GM has defined. A layer of the land holds its terms, as if they were typed."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.game import AnyGame
from rules.core.state import Land
from rules.core.turn import AnyTurn
from rules.phrases.vocabulary import Changes
from rules.terrain import terrain_key

# What ends wherever another kind of land is named.
_NAMELESS: Changes = {"called": None, "speed": None}


def named_in(game: AnyGame, word: str) -> str:
    """Find the party's own terrain, if any, in a hex's word for its land."""
    return among(game.terrains, word) if game.terrains and word else ""


def among(names: Iterable[str], word: str) -> str:
    spaced = f" {terrain_key(word)} "
    named = (name for name in names if f" {name} " in spaced or f" {name}s " in spaced)
    return max(named, key=len, default="")


def elsewhere(game: AnyGame, here: Land, terms: Changes) -> Land:
    """Suppose other ground, under the same sky."""
    part, usual = game.phrases.land.part, type(here)()
    ended = {name: getattr(usual, name) for name in part(terms_of(game, here.called), here)}
    return replace(here, **(_NAMELESS | ended | part(terms, here)))


def keep(turn: AnyTurn) -> None:
    """Let whatever way comes next continue the party's own terrain, if it stands in one."""
    called, set_for_all = turn.public.land.called, turn.secret.land
    if called != set_for_all.get("called"):
        drop(turn.game, set_for_all)
    if called in turn.game.terrains:
        brought, slots = terms_of(turn.game, called), turn.game.phrases.land.slots
        set_for_all |= {k: v for k, v in brought.items() if not slots[k].term.lasting}


def restate(turn: AnyTurn, before: AnyGame) -> None:
    """Bring what each layer took from a kind of land into line with new house rules."""
    game, kind = turn.game, turn.game.phrases.kind
    for layer in turn.secret.land_layers:
        if kind not in layer:
            continue
        called, plain = layer.get("called"), {kind: layer[kind]}
        old = terms_of(before, called) or before.phrases.land.with_presets(plain)
        new = terms_of(game, called) or game.phrases.land.with_presets(plain)
        for name in [name for name in old | new if layer.get(name) == old.get(name)]:
            layer.pop(name, None)
        layer |= new | layer


def terms_of(game: AnyGame, called: str | None) -> Changes:
    """Return all that a terrain's name sets."""
    return game.phrases.land.with_presets({"called": called}) if called in game.terrains else {}


def drop(game: AnyGame, terms: Changes) -> None:
    """Take a terrain out of some terms, but for its kind of land."""
    for name, value in terms_of(game, terms.get("called")).items():
        if name != game.phrases.kind and terms.get(name) == value:
            terms.pop(name, None)
    for name in _NAMELESS:
        terms.pop(name, None)
