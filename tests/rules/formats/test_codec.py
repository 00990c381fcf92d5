import json
import pickle
from dataclasses import dataclass, field

import pytest

from rules.core.state import FORMAT
from rules.formats.codec import Newer, Stored, Unreadable
from rules.games.registry import GAMES


@dataclass(slots=True)
class Pack:
    meals: int = 0
    picture: bytes = b""


@dataclass(slots=True)
class Mule:
    packs: list[Pack] = field(default_factory=list)


MULE = Stored("seats", Mule)


@pytest.fixture(params=GAMES)
def party(request):
    """A game's codec, and a new party as plain JSON."""
    game = GAMES[request.param]
    new = game.new_party("Wanderers", "0" * 32)
    stored = Stored("party", type(new))
    assert stored.load(stored.dump(new)) == new
    return stored, json.loads(stored.dump(new))


def test_a_value_carries_its_format_and_comes_back_the_same():
    mule = Mule([Pack(3, b"\xff\x00")])
    assert json.loads(MULE.dump(mule))["format"] == FORMAT
    assert MULE.load(MULE.dump(mule)) == mule


def test_a_sparse_shape_stores_no_defaults():
    text = Stored("public_page", Mule, sparse=True).dump(Mule([Pack(3), Pack()]))
    assert json.loads(text) == {"format": FORMAT, "value": {"packs": [{"meals": 3}, {}]}}


def test_a_value_with_no_format_is_from_the_first():
    assert MULE.load('{"packs": [{"meals": 3}]}') == Mule([Pack(3)])


@pytest.mark.parametrize("wrap", ["%s", f'{{"format": {FORMAT}, "value": %s}}'])
def test_an_unknown_key_is_refused_at_any_depth(wrap):
    with pytest.raises(Unreadable, match="damaged") as caught:
        MULE.load(wrap % '{"packs": [{"rations": 36}]}')
    # Exports are read in another process.
    assert pickle.loads(pickle.dumps(caught.value)).place == "value.packs.0.rations"


@pytest.mark.parametrize("text", ["", "{", "null", "[1]", '{"format": 0, "value": {}}'])
def test_spoilt_text_is_refused(text):
    with pytest.raises(Unreadable, match="damaged"):
        Stored("public_page", Mule).load(text)


@pytest.mark.parametrize("value", [{}, {"panniers": 2}])
def test_a_newer_format_is_refused_whether_or_not_it_would_fit(value):
    with pytest.raises(Newer, match="newer Trailwarden"):
        MULE.load(json.dumps({"format": FORMAT + 1, "value": value}))


def test_a_party_with_a_renamed_key_is_refused_and_the_message_names_no_secret(party):
    stored, document = party
    document["secret"]["dice"] = document["secret"].pop("later_keys")
    with pytest.raises(Unreadable) as caught:
        stored.load(json.dumps(document))
    assert caught.value.place == "secret.dice"
    assert "dice" not in str(caught.value)


def test_a_party_of_a_newer_format_is_refused(party):
    stored, document = party
    with pytest.raises(Newer):
        stored.load(json.dumps(document | {"format": 99}))
