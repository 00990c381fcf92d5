import json
from pathlib import Path

import pytest

from bot.demo.script import BadScript, Press, Slash, Wait, read_line
from bot.demo.terminal import BUNDLED
from bot.host.cli import main
from rules.games.registry import GAMES

KEYS = ["line", "id", "edited", "channel", "visible_to", "text", "buttons", "menus", "files"]


@pytest.fixture
def demo(capsys):
    def play(*arguments):
        assert main(["demo", *map(str, arguments), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return play


def said(messages, reader):
    return "\n".join(message["text"] for message in messages if message["visible_to"] == reader)


def acts_of(name):
    lines = enumerate((BUNDLED / f"{name}.txt").read_text().splitlines(), 1)
    return {number: act for number, text in lines if (act := read_line(text))}


def assert_no_move_is_refused(name, messages):
    heard = {message["line"] for message in messages if message["visible_to"] == "everyone"}
    for number, act in acts_of(name).items():
        deed = getattr(act, "command", "") or getattr(act, "label", "").lower()
        if deed.removeprefix("gm ") in ("travel", "migrate", "forage", "camp", "stay", "resume"):
            assert number in heard, act


def test_the_first_demo_is_on_a_map_and_keeps_the_gms_secrets(demo):
    messages = demo()
    assert all([key for key in message if key != "form"] == KEYS for message in messages)
    for event in ("Bryn hunts", "hex 1213", "Recap", "astray"):
        assert event in said(messages, "everyone")
    for secret in ("They get lost", "encounter", "rusted blades"):
        assert secret in said(messages, "gm")
        assert secret not in said(messages, "everyone")


@pytest.mark.parametrize("game", GAMES)
def test_each_games_script_plays_five_turns_a_scene_a_wound_and_an_undo_by_taps(demo, game):
    typed = [act.command for act in acts_of(game).values() if isinstance(act, Slash)]
    assert typed == ["party create"]
    messages = demo(game)
    assert_no_move_is_refused(game, messages)
    fifth = f"{GAMES[game].words.turn.title()} 5 ends"
    for event in (fifth, "Play stops here for a scene", "By the GM", "The GM takes back"):
        assert event in said(messages, "everyone")


def test_two_parties_explore_for_a_month_and_one_is_lost_for_days_before_it_finds_out(demo):
    messages = demo("month")
    assert_no_move_is_refused("month", messages)
    wardens, strays = (
        said([message for message in messages if message["channel"] == channel], "everyone")
        for channel in ("#party", "#east")
    )
    assert "Day 30 ends" in wardens
    assert "Day 30 ends" in strays
    assert "Days 15 to 16: you were up to 18 mi from where you thought" in strays.replace("*", "")
    assert "within a hex and a day of each other" in said(messages, "gm")


def test_four_players_with_one_silent_finish_seven_days_in_seven(demo):
    acts, messages = acts_of("week").values(), demo("week")
    assert_no_move_is_refused("week", messages)
    assert sum(act.seconds for act in acts if isinstance(act, Wait)) < 7 * 86_400
    assert [act.command for act in acts if getattr(act, "person", "") == "dara"] == [
        "character add"
    ]
    assert "Day 7 ends" in said(messages, "everyone")


def test_a_seed_fixes_the_dice_and_files_are_saved(demo, tmp_path):
    script = tmp_path / "roll.txt"
    script.write_bytes(
        b"\xef\xbb\xbfgm: /party create name:A system:a5e\r\n\r\nash: /roll dice:20d6\r\n"
        b"gm in #screen: /help\r\ngm: /party export\r\ngm: /travel days:61\r\n"
    )
    runs = (demo(script, "--seed", seed) for seed in (7, 7, 8))
    first, again, other = ([m for m in run if m["channel"] != "dm"] for run in runs)
    assert first[2] == again[2] != other[2]
    assert [(m["line"], m["channel"], m["visible_to"]) for m in first[2:]] == [
        (3, "#party", "everyone"),
        (4, "#screen", "gm"),
        (5, "#party", "gm"),
        (6, "#party", "gm"),
    ]
    assert Path(first[4]["files"][0]).read_bytes().startswith(b"\x1f\x8b")


def test_the_terminal_marks_who_sees_what(capsys):
    assert main(["demo", "a5e"]) == 0
    shown = capsys.readouterr().out
    assert all(mark in shown for mark in ("#party, everyone", "#party, only ash", "DM to gm"))
    assert "(edited)\n  │ …\n  │ The party: Pilgrims (leader) and Trappers.\n  │ …\n" in shown


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ash: /fly", "no command /fly"),
        ("ash: /travel speed:3", "no option speed"),
        ("ash: /travel days:many", "integer"),
        ("ash: /party create name:A", "system"),
        ("ash: [Travel]", "no button"),
        ("ash: /character import sheet:missing.gcs", "cannot read"),
        ("ash says hello", "expected"),
    ],
)
def test_a_bad_script_names_its_line_and_exits_non_zero(tmp_path, capsys, line, cause):
    (tmp_path / "bad.txt").write_text(f"# first\n{line}\n")
    assert main(["demo", str(tmp_path / "bad.txt"), "--json"]) == 2
    output = capsys.readouterr()
    assert not output.out
    assert output.err.startswith("Line 2: ")
    assert cause in output.err


def test_a_crash_in_the_bot_exits_non_zero(monkeypatch, capsys):
    monkeypatch.setattr("rules.journey.day.travel", lambda *_: 1 / 0)
    assert main(["demo", "week", "--json"]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_only_double_quotes_group_words_and_only_whole_lines_are_comments():
    assert read_line("""gm in #screen: /gm route to:"O'Hara # 1" legs:a\\b""") == Slash(
        "gm", "screen", "gm route", {"to": "O'Hara # 1", "legs": "a\\b"}
    )
    assert read_line("ash: [Why?]") == Press("ash", "party", "Why?")
    assert read_line("wait 1w 2d 90m") == Wait(9 * 86_400 + 5_400)
    with pytest.raises(BadScript, match="not closed"):
        read_line('gm: /gm land set:"forest')
