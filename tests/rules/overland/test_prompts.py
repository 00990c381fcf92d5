from typing import get_args

import pytest

from rules.core.tables import Kind
from rules.overland.encounters import built_in
from rules.terrain import BIOMES
from rules.text import clean


@pytest.mark.parametrize("biome", BIOMES)
def test_every_biome_has_prompts_of_all_four_kinds_by_day_and_no_obstacles_by_night(biome):
    tables = built_in(biome)
    assert len(tables["encounters"].rows) >= 20
    assert len(tables["night"].rows) >= 8
    assert "terrain" not in {row.kind for row in tables["night"].rows}
    assert len(tables["discoveries"].rows) >= 12
    assert {row.kind for row in tables["encounters"].rows} == set(get_args(Kind))


@pytest.mark.parametrize("biome", BIOMES)
def test_a_terrain_feature_has_no_skills_to_contest(biome):
    features = [row for row in built_in(biome)["encounters"].rows if row.kind == "terrain"]
    assert {(row.perception, row.stealth) for row in features} == {(None, None)}


def test_every_prompt_is_one_short_line_of_its_own():
    texts = [row.text for b in BIOMES for table in built_in(b).values() for row in table.rows]
    assert len(set(texts)) == len(texts)
    assert all(text == clean(text) and len(text) <= 100 for text in texts)
