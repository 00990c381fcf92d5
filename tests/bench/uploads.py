"""Files to upload, made of many rows: sheets of 20 KB and 2 MB, and a table of 1,000 rows."""

import json

from rules import limits

_SKILLS = ("Hiking", "Survival", "Guns", "Stealth", "Singing", "Riding", "Fishing", "Hidden Lore")
_TRAITS = ("Fit", "Combat Reflexes", "Less Sleep", "Curious", "Night Vision", "Sense of Duty")
_KINDS = ("enemies", "monsters", "creatures", "terrain")


def write(folder):
    for suffix, make in (("gcs", _gcs), ("json", _pathbuilder)):
        for name, size in (("small", 20_000), ("large", 2_000_000)):
            bytes_a_row = (len(_saved(make(200))) - len(_saved(make(100)))) / 100
            (folder / f"{name}.{suffix}").write_bytes(_saved(make(round(size / bytes_a_row))))
    rows = (
        f'{n},"Tracks, {n} days old, by a cairn",{_KINDS[n % 4]},{8 + n % 7},{9 + n % 5}'
        for n in range(1, limits.TABLE_ROWS + 1)
    )
    (folder / "table.csv").write_text("\n".join(["Roll,Encounter,Kind,Perception,Stealth", *rows]))


def _saved(document):
    return json.dumps(document, indent="\t", ensure_ascii=False).encode()


def _gcs(rows):
    def row(n, names, **calc):
        name = names[n % len(names)]
        return {"id": f"{n:017x}", "name": name, "reference": f"B{n}", "points": 2, "calc": calc}

    scores = {"st": 11, "dx": 12, "iq": 10, "ht": 12, "per": 12, "hp": 11, "fp": 12}
    return {
        "version": 5,
        "profile": {"name": "Élodie"},
        "attributes": [{"attr_id": key, "calc": {"value": n}} for key, n in scores.items()],
        "calc": {"basic_lift": "24 lb"},
        "traits": [row(n, _TRAITS, points=5) | {"levels": 1} for n in range(rows)],
        "skills": [
            row(n, _SKILLS, level=9 + n % 6) | {"specialization": f"Region {n}" if n % 3 else ""}
            for n in range(rows)
        ],
        "equipment": [row(n, ("Rope", "Candle"), extended_weight="0.01 lb") for n in range(rows)],
    }


def _pathbuilder(rows):
    build = {
        "name": "Élodie",
        "ancestry": "Elf",
        "level": 5,
        "attributes": {"speed": 30, "speedBonus": 0},
        "abilities": {"con": 12, "wis": 18},
        "proficiencies": {"fortitude": 2, "survival": 4},
        "mods": {"Survival": {"Item Bonus": 1}},
        "feats": [[f"Feat {n}", None, "Skill Feat", n % 20] for n in range(rows)],
        "specials": [f"Special {n}" for n in range(rows)],
        "equipment": [[f"Item {n}", 1, "Invested"] for n in range(rows)],
    }
    return {"success": True, "build": build}
