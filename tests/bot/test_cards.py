from random import Random

import pytest

from bot.cards.markup import markdown
from bot.cards.message import render
from rules.service.answers import Card
from rules.text import clean, mention, strong


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("**x** <#1>", r"\*\*x\*\* \<#1>"),
        ("@everyone", "@\u200beveryone"),
        ("[a](https://b.example)", r"\[a\](https\://b.example)"),
        ("# big", r"\# big"),
        ("-# small", r"\-# small"),
        ("1. first", r"1\. first"),
        ("||hid|| `c` ~~s~~ _i_", r"\|\|hid\|\| \`c\` \~\~s\~\~ \_i\_"),
        (":skull: at 09:00", r"\:skull: at 09:00"),
        ("Cole 6/11 (auto) · −4", "Cole 6/11 (auto) · −4"),
    ],
)
def test_users_text_stays_text(text, escaped):
    assert markdown(text) == escaped


def test_only_the_rules_can_make_emphasis_or_a_mention():
    assert markdown(f"{strong('a*b')} {mention(7)}") == r"**a\*b** <@7>"
    assert markdown(clean(f"{strong('a')} {mention(7)}")) == "a 7"


@pytest.mark.parametrize("embeds", [True, False])
@pytest.mark.parametrize("files", [True, False])
def test_any_card_fits_one_message_and_what_is_cut_is_attached(embeds, files):
    random = Random(1)
    for _ in range(60):
        sizes = random.choices([0, 30, 500, 1_999, 4_001, 9_000], k=random.randint(1, 8))
        lines = [random.choice("a*@") * size + "." for size in sizes]
        card = Card(random.choice(["", "*" * 200]), lines, pings=[2**62] * random.choice([0, 20]))
        message = render(card, embeds=embeds, files=files)
        body = message["embed"].description if "embed" in message else message["content"]
        assert len(message["content"] or "") <= 2_000
        assert len(body) <= 4_096
        if files and "The rest" in body:
            assert message["files"][0].fp.read().decode().splitlines()[1:] == lines


@pytest.mark.parametrize("name", ["@everyone", "**x** <#1>", "<@1> `a`"])
async def test_a_hostile_name_stays_text_in_every_message_and_file(table, name):
    shown = await table(
        f"""
        gm: /party create name:"{name}" system:gurps
        gm: /gm land set:"danger 0, discovery 0"
        gm: /gm route to:"{name}" legs:"99 mi"
        ash: /character add name:"{name}"
        ash: /travel
        ash: /forage
        ash: [Why?]
        ash: /character show character:"{name}!"
        ash: /journal file:true
        wait 1d
        """
    )
    assert shown.text.count(name) > 10
    for seen in shown:
        assert name not in seen.text
        assert not any(name.encode() in data for data in seen.files.values())
        assert not seen.source.mention_everyone


def test_an_email_address_can_be_copied_and_still_nobody_is_mentioned():
    assert markdown("gm@example.org") == "gm@example.org"
    assert "@everyone" not in markdown("hi@everyone @everyone")
