from random import Random

import pytest
from pydantic import TypeAdapter

from rules import limits
from rules.errors import Refusal
from rules.games.gurps import abilities
from rules.games.gurps.rulebook import BOOK
from rules.games.gurps.sheet import Sheet
from rules.games.gurps.sheets import gcs
from rules.games.gurps.sheets.levels import TYPED_STATS

SCORES = {"st": 11, "dx": 12, "iq": 9, "ht": 13, "per": 14, "hp": 12, "fp": 15, "basic_move": 6}


def attributes(**changed):
    scores = (SCORES | changed).items()
    return [{"attr_id": key, "calc": {"value": n}} for key, n in scores if n is not None]


def skill(name, level, specialization="", **more):
    return {"name": name, "specialization": specialization, "calc": {"level": level}, **more}


def item(weight):
    return {"calc": {"extended_weight": weight}}


def character(**parts):
    torso = {"id": "torso", "calc": {"dr": {"all": 2, "crushing": -1}}}
    return {
        "version": 5,
        "profile": {"name": "Wren"},
        "settings": {"body_type": {"locations": [torso]}},
        "attributes": attributes(),
        "calc": {"basic_lift": "24 lb", "move": [3, 2, 1, 1, 1]},
        **parts,
    }


def read(**parts):
    reading = gcs.read(character(**parts))
    return reading.sheet, "\n".join(reading.notes)


@pytest.mark.parametrize(
    "parts",
    [
        {"version": 2, "type": "character", "advantages": [{"name": "Less Sleep", "levels": "2"}]},
        {"version": 4, "type": "character", "traits": [{"name": "Less Sleep", "levels": 2}]},
        {"version": 5, "traits": [{"children": [{"name": "Less Sleep", "levels": 2}]}]},
    ],
)
def test_each_version_gives_the_values_that_gcs_computed(parts):
    reading = gcs.read(character(skills=[skill("Hiking", 13), skill("Cooking", 9)], **parts))
    assert reading.name == "Wren"
    assert reading.sheet == Sheet(
        st=11, dx=12, iq=9, ht=13, per=14, hp=12, fp=15, move=6, dr=2, hiking=13, less_sleep=2
    )


def test_specialties_are_filled_in_and_the_best_level_is_kept():
    nested = skill("Survival", 12, "@Land@", replacements={"Land": "Woodlands"})
    sheet, notes = read(
        skills=[
            {"name": "Outdoors", "children": [nested, skill("Survival", 10, "Open Ocean")]},
            *(skill("Urban Survival", 11), skill("Survival", 16, "@Unfilled@")),
            *(skill("Navigation", 15, "Sea"), skill("Guns", 13, "Rifle")),
            *(skill("Riding", 14, "Camel"), skill("Riding", 11, "Horse")),
        ]
    )
    assert sheet.survival == {"forest": 12, "ocean": 10, "urban": 11}
    assert (sheet.navigation, sheet.riding, sheet.missile) == (None, 14, {"Rifle": 13})
    assert "“Survival (@Unfilled@) 16” and “Navigation (Sea) 15”" in notes


@pytest.mark.parametrize("name", ["Very Fit", "Fit, Very", "Fit (Very Fit)"])
def test_very_fit_is_known_by_each_of_its_names(name):
    assert read(traits=[{"name": name}])[0].fitness == "Very Fit"


def test_a_disabled_container_disables_its_traits():
    form = {"name": "Wolf form", "disabled": True, "children": [{"name": "Fit"}]}
    sheet, _ = read(traits=[form, {"name": "Doesn’t Sleep"}])
    assert (sheet.fitness, sheet.doesnt_sleep) == (None, True)


def test_a_trait_named_after_an_attribute_does_not_replace_it():
    sheet, _ = read(traits=[{"name": "Hit Points", "levels": 2}, {"name": "Bow", "levels": 1}])
    assert (sheet.hp, sheet.missile) == (12, {})


@pytest.mark.parametrize(("remark", "side"), [("", "both"), ("All toward cold", "cold")])
def test_temperature_tolerance_goes_to_the_side_that_its_notes_name(remark, side):
    sheet, _ = read(traits=[{"name": "Temperature Tolerance", "levels": 2, "local_notes": remark}])
    assert sheet.temperature_tolerance == {side: 2}


@pytest.mark.parametrize(("level", "works"), [(14, False), (15, True)])
def test_recover_energy_works_from_15(level, works):
    assert read(spells=[skill("Recover Energy", level)])[0].recover_energy is works


@pytest.mark.parametrize(
    ("weights", "load"),
    [
        (["20 lb", "4 lb"], "none"),
        (["24 lb", "1 oz"], "light"),
        (["25 kg"], "medium"),
        (["144 lb"], "heavy"),
        (["1,000 lb"], "extra-heavy"),
    ],
)
def test_load_is_what_is_carried_against_basic_lift(weights, load):
    sheet, notes = read(equipment=list(map(item, weights)), other_equipment=[item("500 lb")])
    assert sheet.load == load
    assert f"Load {load}" in notes


@pytest.mark.parametrize(
    ("parts", "field", "value", "note"),
    [
        ({"calc": None}, "load", "none", "Load is not stored"),
        ({"equipment": [{"weight": "90 lb"}]}, "load", "none", "Load is not stored"),
        ({"attributes": attributes(fp=None)}, "fp", 0, "no FP"),
        ({"attributes": attributes(dx=None)}, "dx", 10, "no DX, so it is 10"),
        ({"attributes": attributes(per=None)}, "per", None, "no Per"),
        ({"attributes": attributes(iq=0)}, "iq", 1, "IQ 0 is out of range here, so it is 1"),
        ({"settings": {}}, "dr", 0, "no DR"),
        ({"skills": [{"name": "Hiking"}]}, "hiking", None, "no level: “Hiking”"),
        ({}, "tracking", None, "at default: Hiking, Survival"),
    ],
)
def test_every_default_is_named_in_the_notes(parts, field, value, note):
    sheet, notes = read(**parts)
    assert getattr(sheet, field) == value
    assert note in notes


def test_wounds_in_the_file_change_neither_hp_nor_move():
    wounded = {"attr_id": "hp", "calc": {"value": 12, "current": 2}}
    sheet, notes = read(attributes=[*attributes(hp=None), wounded])
    assert (sheet.hp, sheet.move) == (12, 6)
    assert "loss of 10 HP" in notes


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"type": "character", "version": 1, "profile": {}, "ST": 10}, "version 1.*save it again"),
        ({"type": "template", "version": 2, "advantages": []}, "template"),
        ({"version": 5, "traits": []}, "template"),
        ({"type": "skill_list", "version": 4, "rows": []}, "library"),
        ({"version": 5, "rows": []}, "library"),
        (character(attributes=[{"attr_id": "st", "adj": 1}]), "no computed attributes"),
        (character(skills="Hiking"), "“skills”"),
        (character(skills=[{}] * (limits.SHEET_ROWS + 1)), "10,000 rows"),
    ],
)
def test_a_gcs_file_that_is_no_usable_character_is_refused_with_its_cause(document, cause):
    assert gcs.recognises(document)
    with pytest.raises(Refusal, match=cause):
        gcs.read(document)


@pytest.mark.parametrize("document", [{"success": True, "build": {}}, {"version": 1}, [], None])
def test_other_json_is_not_taken_for_a_sheet(document):
    assert not gcs.recognises(document)
    with pytest.raises(Refusal, match="not a GURPS"):
        gcs.read(document)


def mutated(node, random):
    if random.random() < 0.02:
        odd = [None, True, -3, 10**400, float("nan"), float("inf"), "", "²", "\ud800", [], [1], {}]
        return random.choice(odd)
    if isinstance(node, dict):
        return {key: mutated(value, random) for key, value in node.items()}
    return [mutated(child, random) for child in node] if isinstance(node, list) else node


def test_a_damaged_sheet_gives_a_valid_character_or_a_refusal():
    random = Random(4)
    adapter = TypeAdapter(Sheet)
    whole = character(
        traits=[{"children": [{"name": "Temperature Tolerance", "levels": 2, "notes": "cold"}]}],
        skills=[skill("Survival", 12, "@A@", replacements={"A": "Desert"}), skill("Bow", 12)],
        equipment=[item("30 lb")],
    )
    outcomes = set()
    for _ in range(500):
        try:
            reading = gcs.read(mutated(whole, random))
        except Refusal:
            outcomes.add("refused")
        else:
            assert adapter.validate_json(adapter.dump_json(reading.sheet)) == reading.sheet
            assert reading.name.isprintable()
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


def test_two_rows_of_a_levelled_trait_add_up_and_an_ignored_limitation_is_named():
    cold = {"name": "Temperature Tolerance (Cold)"}
    limited = {"name": "Doesn't Eat or Drink", "modifiers": [{"name": "Food Only"}]}
    sheet, notes = read(traits=[cold | {"levels": 2}, cold | {"levels": 1}, limited])
    assert sheet.temperature_tolerance == {"cold": 3}
    assert "Food Only" in notes


def test_consumption_counts_unless_a_limitation_takes_its_effect_away():
    assert (
        read(traits=[{"name": "Increased Consumption", "levels": 1}])[0].increased_consumption == 1
    )
    trait = {"name": "Reduced Consumption", "levels": 3}
    limit = {"name": "Cast-Iron Stomach"}
    sheet, _ = read(traits=[trait | {"modifiers": [limit | {"disabled": True}]}])
    assert sheet.reduced_consumption == 3
    sheet, notes = read(traits=[trait | {"modifiers": [limit]}])
    assert sheet.reduced_consumption is None
    assert "“Cast-Iron Stomach” limits it" in notes


def test_imported_stealth_follows_the_load_even_after_it_is_raised():
    stealth = skill("Stealth", 11, encumbrance_penalty_multiplier=1)
    sheet, _ = read(skills=[stealth], equipment=[item("60 lb")])
    levels = []
    for phrase in ("load medium", "load none", "Stealth +1", "load light"):
        TYPED_STATS.apply(TYPED_STATS.parse(phrase), sheet)
        levels.append(abilities.skill(BOOK, sheet, "stealth"))
    assert levels == [11, 13, 14, 13]
