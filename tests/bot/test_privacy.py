from rules.service.hosting import Hosting


async def test_anyone_can_read_the_whole_policy_from_help_with_no_party(table):
    (card,) = await table("ash: /help")
    assert "whoever added the bot" in card.text
    assert "http" not in card.text
    (policy,) = await table("ash: [Privacy policy]")
    assert "/party forget-me erases your Discord id" in policy.text
    assert "contact the host" in policy.text
    assert not policy.files


async def test_help_gives_the_hosts_contact_and_link(table):
    table.bot.service.hosting = Hosting("Mara on Discord", "https://example.org/privacy")
    await table("gm: /party create name:Road system:gurps")
    (card,) = await table("ash: /help")
    assert "Mara on Discord" in card.text
    assert "example.org/privacy" in card.text
