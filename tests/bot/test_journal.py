import re


async def test_the_journal_is_paged_from_the_latest_days_backwards(table):
    await table.quiet_party()
    await table("gm: /party roles leader:@bryn\nbryn: /travel days:6")
    (page,) = await table("bryn: /journal")
    assert "days 5 to 7" in page.text
    assert page.buttons == ["Earlier", "Download"]
    (turned,) = await table("bryn: [Earlier]")
    assert (turned.edited, turned.id, turned.visible_to) == (True, page.id, "bryn")
    assert "Day 2 ends" in turned.text
    assert "Later" in turned.buttons


async def test_the_gms_copy_has_the_secrets_and_the_players_has_no_gaps(table):
    await table.quiet_party()
    await table('ash: /roll dice:"1d6 listening" secret:true\ngm: /gm fudge set:"noon add"')
    await table("ash: /travel\ngm: /gm resume\ngm: /camp")
    copies = {}
    for reader in ("ash", "gm"):
        (seen,) = (await table(f"{reader}: /journal file:true")).to(reader)
        copies[reader] = seen.files["journal.md"].decode()
    for secret in ("listening", "Noon encounter"):
        assert secret in copies["gm"]
        assert secret not in copies["ash"]
    numbers = [int(number) for number in re.findall(r"Entry (\d+)", copies["ash"])]
    assert numbers == list(range(1, len(numbers) + 1))
    assert "Stamina: hiking" in copies["ash"]


async def test_why_on_a_card_of_several_days_reaches_each_of_them(table):
    await table.quiet_party()
    await table("gm: /travel days:2")
    assert "Why? · Day 2" in (await table("ash: [Why?]")).text
    assert "Why? · Day 1" in (await table("ash: [Day 1]")).text
