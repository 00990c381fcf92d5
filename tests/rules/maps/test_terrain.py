import pytest

from rules.terrain import BIOME_WORDS, BIOMES, SLOWEST_FIRST, Terrain, read_terrain, terrain_key


@pytest.mark.parametrize(
    ("text", "biome"),
    [
        ("Hills / Badlands", "hills"),
        ("swamp forest", "swamp"),
        ("forest swamp", "swamp"),
        ("fir-mountain", "mountain"),
        ("Classic/Flat Forest Deciduous", "forest"),
        ("  GRASSLAND.", "plains"),
        ("rolling hills and farmland", "hills"),
        ("Rain forest", "jungle"),
        ("sea coast", "beach"),
        ("Water Sea", "ocean"),
        ("cave", "underground"),
        ("", None),
    ],
)
def test_the_slowest_land_in_a_text_counts(text, biome):
    assert read_terrain(text) == Terrain(biome)


def test_unknown_words_are_named_and_never_guessed():
    assert read_terrain("forrest") == Terrain(None, ("forrest",))
    assert read_terrain("Moss Bed, fin / hills / fin") == Terrain("hills", ("moss bed", "fin"))
    assert read_terrain("rocky") == Terrain(None, ("rocky",))


def test_taught_words_count_and_override_the_usual_ones():
    taught = {terrain_key("Moss-Bed"): "plains", "fin": "swamp", "moor": "swamp"}
    assert read_terrain("moss bed", taught) == Terrain("plains")
    assert read_terrain("Moss bed with fin", taught) == Terrain("swamp")
    assert read_terrain("moor", taught) == Terrain("swamp")


def test_teaching_the_terms_that_were_named_leaves_none_unknown():
    text = "one two three four five six seven eight hills Zone_9"
    taught = dict.fromkeys(read_terrain(text).unknown, "swamp")
    assert read_terrain(text, taught) == Terrain("swamp")


def test_every_biome_is_ranked_and_no_synonym_takes_another_word_of_a_phrase():
    assert sorted(SLOWEST_FIRST) == sorted(BIOMES)
    assert BIOME_WORDS.keys().isdisjoint({*BIOMES, "town", "trail", "road", "water", "snow", "ice"})
