"""A party's document, from format 1 to 2."""

from typing import Any

Json = dict[str, Any]

# Format 1 kept only what a mile was worth: the cosine of one of these angles, halved by a mirage.
_ANGLES = {1.0: 0, 0.5: 60, 0.0: 90, -0.5: 120, -1.0: 180}


def upgrade(party: Json) -> None:
    party["format"] = 2
    public, secret = party["public"], party["secret"]
    _layer_the_land(public, secret)
    _gather_the_ledgers(public, secret)
    secret["fudges"].pop("moved", None)
    if public["options"].get("scenes", 0) is None:
        public["options"]["scenes"] = "all"


def _layer_the_land(public: Json, secret: Json) -> None:
    """A leg used to overwrite the land, and keep what it had displaced."""
    course, here = secret["course"], public["land"] | secret["ratings"]
    displaced = course.pop("displaced")
    secret["land"] = here | displaced
    if course["legs"]:
        course["passing"] = {name: here[name] for name in course["legs"][course["leg"]]["terms"]}
    elif public["reckoning"]["arrived"]:
        terms = {name: here[name] for name in displaced}
        course["legs"] = [{"end": public["reckoning"]["length"], "terms": terms}]


def _gather_the_ledgers(public: Json, secret: Json) -> None:
    course, reckoning = secret["course"], public["reckoning"]
    headway = course.pop("headway")
    factor = 0.5 if secret.get("mirage") and headway != 1 else 1.0
    course["drift"] = {"angle": _ANGLES[headway / factor], "factor": factor}
    course["strayed_at"] = secret.pop("strayed_at", 0.0)
    course["believed_then"] = secret.pop("believed_then", 0.0)
    back = public.pop("way_back", None)
    if back and back.pop("journey") == [reckoning["destination"], reckoning["first_day"]]:
        reckoning["way_back"] = back
