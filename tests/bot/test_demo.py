import json
from pathlib import Path

import pytest

from bot.demo.script import BadScript, Press, Slash, Wait, read_line
from bot.demo.terminal import BUNDLED
from bot.host.cli import main

KEYS = ["line", "id", "edited", "channel", "visible_to", "text", "buttons", "menus", "files"]


@pytest.fixture
def demo(capsys):
    def play(*arguments):
        assert main(["demo", *map(str, arguments), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return play


def said(messages, reader):
    return "\n".join(message["text"] for message in messages if message["visible_to"] == reader)


def test_the_bundled_journey_forages_camps_gets_lost_meets_someone_and_has_a_recap(demo):
    messages = demo()
    assert all(list(message) == KEYS for message in messages)
    for event in ("Bryn hunts", "Day 1 ends", "Recap", "astray"):
        assert event in said(messages, "everyone")
    for secret in ("They get lost", "encounter"):
        assert secret in said(messages, "gm")
        assert secret not in said(messages, "everyone")


@pytest.mark.parametrize("name", ["gurps", "dnd5e", "pf2e", "a5e", "week"])
def test_no_move_in_a_bundled_script_is_refused(demo, name):
    heard = {message["line"] for message in demo(name) if message["visible_to"] == "everyone"}
    for number, text in enumerate((BUNDLED / f"{name}.txt").read_text().splitlines(), 1):
        act = read_line(text)
        if isinstance(act, Slash) and act.command in ("travel", "forage", "camp", "gm resume"):
            assert number in heard, text


def test_four_players_with_one_silent_finish_seven_days_in_seven(demo):
    acts = list(map(read_line, (BUNDLED / "week.txt").read_text().splitlines()))
    assert sum(act.seconds for act in acts if isinstance(act, Wait)) < 7 * 86_400
    assert [act.command for act in acts if getattr(act, "person", "") == "dara"] == [
        "character add"
    ]
    assert "Day 7 ends" in said(demo("week"), "everyone")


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
