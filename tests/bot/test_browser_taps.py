import pytest

from bot.demo import browser
from rules.service.answers import Card, Choice, Form, Input, Menu
from rules.service.forms import ask
from tests import chromium
from tests.bot.workshop import saying

MISSING = chromium.what_is_missing()
KITS = [Choice("Scout", "scout", "Walks ahead"), Choice("Hunter", "hunter", "Finds food")]


@pytest.mark.skipif(bool(MISSING), reason=f"no browser test: {MISSING}")
async def test_menus_forms_and_edits_work_in_the_browser(shop, table):
    async def pick(service, caller):
        edit = saying(lambda out: out.edit("day", card(f"Picked {caller.chosen[0]}.")))
        return await edit(service, caller)

    async def enlist(service, caller):
        inputs = [Input("name", "Name", required=True), Input("kit", "Kit", "choice", choices=KITS)]
        answers = ask(caller, Form(button, inputs))
        words = f"{answers.text('name')} the {answers.text('kit')} enlists."
        return await saying(lambda out: out.edit("day", card(words)))(service, caller)

    def card(words):
        return Card("Muster", [words], [button], menus=[Menu(shop.button("Role", pick), KITS)])

    button = shop.button("Enlist", enlist)
    await shop.command(lambda out: out.announce(card("Nobody yet."), slot="day"))
    async with browser.serving(table) as preview, chromium.phone(preview.url) as phone:
        await phone.view_as("ash")
        await phone.pick("Role", "Hunter")
        await phone.read("Picked hunter.")
        await phone.press("Enlist")
        await phone.fill({"Name": "Dara"}, "Scout")
        await phone.read("Dara the scout enlists.")
        assert await phone.messages.filter(has_text="Muster").count() == 1
