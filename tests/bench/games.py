"""What the scripts type in each game. A line is left out if the game lacks one of its words."""

_OVERLAND = {
    "legs": "400 mi plains, danger 0; 300 mi forest; 300 mi mountain",
    "short": "40 mi plains, danger 1; 30 mi forest",
    "land": "forest, rain",
    "orders": "job forager",
    "table": "table.csv",
    "more": "More",
    "kind": "encounters",
    "level": "5",
}

WORDS = {
    "gurps": {
        **_OVERLAND,
        "quiet": "plains, danger 0, discovery 0, landmark",
        "calm": "survival off, weather off",
        "plenty": "meals 900000",
        "adjust": "meals +6",
        "heal": "HP +20, cure",
        "stats": "HT 12, Hiking 13",
        "check": "Survival",
        "sheet": "gcs",
    },
    "pf2e": {
        **_OVERLAND,
        "quiet": "plains, danger 0, discovery 0",
        "calm": "weather off",
        "plenty": "rations 900000",
        "adjust": "rations +6",
        "stats": "speed 30, Survival +6",
        "sheet": "json",
    },
    "dnd5e": {
        **_OVERLAND,
        "quiet": "plains, danger 0, discovery 0, landmark",
        "orders": "forage always",
        "calm": "weather off",
        "plenty": "food 900000",
        "adjust": "food +6",
        "stats": "speed 30, Survival +6",
    },
    "a5e": {
        "quiet": "quality best",
        "legs": "400 hexes good; 300 hexes standard; 300 hexes best",
        "short": "40 hexes good; 30 hexes standard",
        "land": "quality good, tier 1",
        "orders": "away off",
        "calm": "migrate",
        "plenty": "extra storage 900000, supply 900000",
        "adjust": "supply +6",
        "stats": "proficient, snares 3",
    },
}
