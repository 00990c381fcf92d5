"""Menus and forms, with use cases of the tests' own."""

import json

import pytest

from bot.cards.controls import view_of
from bot.demo.script import BadScript
from bot.demo.transcript import Transcript
from rules import limits
from rules.errors import Refusal
from rules.service.answers import Answer, Button, Card, Choice, Form, Input, Menu, line
from rules.service.forms import ask

PACES = [Choice("Slow", "slow", "Careful"), Choice("Fast", "fast", default=True)]
JOBS = [Choice(job.title(), job) for job in ("cook", "watch", "scout")]


async def echo(service, caller):
    async with service.look(caller):
        return Answer(line(" ".join(caller.chosen)))


@pytest.fixture
def taken():
    return []


@pytest.fixture
def enlist(shop, taken):
    async def use_case(service, caller):
        async with service.change(caller) as party:
            inputs = [
                Input("name", "Full name", required=True, length=20),
                Input("pace", "Pace", "choice", choices=PACES, value="fast"),
                Input("jobs", "Jobs", "choices", choices=JOBS),
                Input("away", "Away", "tick"),
                Input("sheet", "Sheet", "file"),
            ]
            answers = ask(caller, Form(button, inputs))
            with answers.about("name"):
                if answers.text("name") == "?":
                    raise Refusal("That is not a name.")
            words = (answers.text("name"), answers.text("pace"), answers.values("jobs"))
            taken.append((*words, answers.ticked("away"), answers.file("sheet")))
            return party.out.reply("Enlisted.")

    button = shop.button("Enlist", use_case)
    return button


async def offer(shop, *buttons, menus=()):
    card = Card(lines=["Choose."], buttons=list(buttons), menus=list(menus))
    return await shop.command(lambda out: out.announce(card))


async def test_a_menu_hands_over_its_values_after_a_restart(shop, table):
    menus = [Menu(shop.button("Speed", echo), PACES), Menu(shop.button("Jobs", echo), JOBS, most=9)]
    (card,) = await offer(shop, menus=menus)
    assert card.menus == {"Speed": ["Slow", "Fast"], "Jobs": ["Cook", "Watch", "Scout"]}
    assert (await table("restart\nash: [speed: SLOW]")).refusal("ash") == "slow"
    assert (await table("ash: [Jobs: Cook, Scout]")).text == "cook scout"
    with pytest.raises(BadScript, match="it has Slow, Fast"):
        await table("ash: [Speed: Gallop]")


async def test_pickers_give_a_user_or_a_channel_and_who_can_read_it(shop, table):
    async def where(_, caller):
        return Answer(line(f"{caller.picked.open_to_all} {caller.picked.bot_may_post}"))

    who = Menu(shop.button("Who", echo), kind="user")
    await offer(shop, menus=[who, Menu(shop.button("Where", where), kind="channel")])
    assert (await table("gm: [Who: @ash]")).text == str(table.person("ash").id)
    assert (await table("gm: [Where: #screen]")).text == "False True"
    assert (await table("gm: [Where: #party]")).text == "True True"


def test_controls_are_fitted_to_five_rows_and_a_cut_is_logged(caplog):
    buttons = [Button("x" * 200, "journal", 1, str(day)) for day in (0, *range(30))]
    choices = [Choice("y" * 200, str(number)) for number in range(40)]
    menus = [Menu(Button("Menu", "why", 1, str(n)), choices) for n in range(2)]
    rows = view_of(buttons, [*menus, Menu(Button("Empty", "keep", 1))]).to_components()
    assert [len(row["components"]) for row in rows] == [5, 5, 5, 1, 1]
    assert len({item["custom_id"] for row in rows for item in row["components"]}) == 17
    assert len(rows[0]["components"][0]["label"]) == 80
    assert [len(o["label"]) for o in rows[4]["components"][0]["options"]] == [100] * 25
    faults = {str(record.exc_info[1]) for record in caplog.records}
    assert faults == {"30 of Button, and 15 fit", "40 of Choice, and 25 fit"}


async def test_buttons_go_four_to_a_row_where_there_is_room():
    buttons = [Button("Keep", "keep", party) for party in range(6)]
    rows = view_of(buttons, [Menu(Button("Pace", "pace", 1), PACES)]).to_components()
    assert [len(row["components"]) for row in rows] == [4, 2, 1]


async def test_a_form_is_answered_across_a_restart(shop, table, enlist, taken):
    (table.folder / "ash.gcs").write_bytes(b"{}")
    await offer(shop, enlist)
    assert (await table("ash: [enlist]")).form == {
        "Full name": "",
        "Pace": ["Slow", "Fast"],
        "Jobs": ["Cook", "Watch", "Scout"],
        "Away": False,
        "Sheet": "",
    }
    done = await table('restart\nash: fill "full name":Ash Jobs:cook,watch Away:yes Sheet:ash.gcs')
    assert done.refusal("ash") == "Enlisted."
    assert taken == [("Ash", "fast", ["cook", "watch"], True, ("ash.gcs", b"{}", ""))]


async def test_a_bad_value_is_named_and_the_form_reopens_as_it_was_left(shop, table, enlist, taken):
    await offer(shop, enlist)
    await table("ash: [Enlist]")
    refused = await table('ash: fill "Full name":? Pace:Slow Jobs:Scout Away:yes')
    assert "Full name: That is not a name." in refused.refusal("ash")
    assert (await table("restart\nash: [Try again]")).form["Full name"] == "?"
    await table('ash: fill "Full name":Ash')
    assert taken == [("Ash", "slow", ["scout"], True, None)]


async def test_a_file_past_the_limit_is_a_bad_value(shop, table, enlist, taken, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2**20)
    (table.folder / "big.gcs").write_bytes(bytes(2**20 + 1))
    await offer(shop, enlist)
    refused = await table('ash: [Enlist]\nash: fill "Full name":Ash Sheet:big.gcs')
    assert "Sheet: A file can have 1 MiB" in refused.text
    await table("ash: [Try again]\nash: fill")
    assert taken == [("Ash", "fast", [], False, None)]


async def test_a_form_or_menu_of_a_past_day_is_turned_away(shop, table, enlist, taken):
    await offer(shop, enlist, menus=[Menu(shop.button("Speed", echo), PACES)])
    await table("ash: [Enlist]\ngm: /camp")
    for late in ('ash: fill "Full name":Ash', "ash: [Speed: Slow]"):
        assert "it is now day 2" in (await table(late)).refusal("ash")
    assert not taken


async def test_a_menu_in_a_dm_can_open_a_form(shop, table, enlist, taken):
    card = Card(lines=["Psst."], menus=[Menu(enlist, PACES)])
    await shop.command(lambda out: (out.reply("Sent."), out.whisper(card)))
    (form,) = await table("gm: [Enlist: Slow]")
    assert (form.channel, form.visible_to) == ("dm", "gm")
    assert "needs an answer" in (await table("gm: fill")).text
    await table('gm: fill "Full name":Mule')
    assert taken[0][0] == "Mule"


async def test_transcripts_show_menus_and_forms(shop, table, enlist, capsys):
    seen = await offer(shop, enlist, menus=[Menu(shop.button("Speed", echo), PACES)])
    seen += await table("ash: [Enlist]")
    for as_json in (True, False):
        for message in seen:
            Transcript(table, as_json).show(1, message)
    card, form, *rows = capsys.readouterr().out.splitlines()
    assert json.loads(card)["menus"] == {"Speed": ["Slow", "Fast"]}
    assert "form" not in json.loads(card)
    assert json.loads(form)["form"]["Pace"] == ["Slow", "Fast"]
    assert {"  │ [Speed: Slow | Fast]", "  ┌ #party, only ash (form)", "  │ Away: no"} <= set(rows)
