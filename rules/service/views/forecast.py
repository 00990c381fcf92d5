"""A forecast, as a card and as a chart."""

from functools import partial
from itertools import groupby
from typing import Any

from rules.core.chart import Chart as PartyMap
from rules.core.game import AnyGame, Plan
from rules.core.state import Public
from rules.forecast.runs import Forecast, Prospect
from rules.forecast.trial import AT_THE_SHORE
from rules.service.actions.forecast import FollowPlan
from rules.service.answers import Card
from rules.service.buttons import Moment
from rules.service.views.pictures import Bars, Chart, Lines, Series, chance
from rules.text import counted, listing, sentence, strong


def forecast_card(
    party_id: int, game: AnyGame, public: Public[Any], result: Forecast, for_gm: bool
) -> Card:
    horizon = counted(result.horizon, game.words.turn)
    aim = f"to {public.reckoning.destination}" if result.on_a_route else f"for {horizon}"
    whose = "GM's forecast" if for_gm else "Forecast"
    card, plans = Card(f"{whose} {aim}", secret=for_gm), game.day.plans(public)
    ordered = [label for label, plan in plans.items() if is_the_order(game, public, plan)]
    # Plans that run the same risks share those lines.
    for risks, alike in groupby(result.prospects, key=partial(_risks, game, public)):
        card.lines += [
            f"{strong(p.label)} · {_progress(game, result, p)}"
            + " (the standing order)" * (p.label in ordered)
            for p in alike
        ]
        card.lines += [*risks, ""]
    stuck = [prospect for prospect in result.prospects if prospect.obstacle]
    for obstacle, held in groupby(stuck, key=lambda prospect: prospect.obstacle):
        if obstacle == AT_THE_SHORE and for_gm and public.reckoning.chart:
            obstacle = "It comes to open water with no boat, or to the edge of the map."
        card.lines += [
            f"⚠ {listing(p.label for p in held)}: the party ends up stuck. {obstacle}",
            "",
        ]
    if (chart := public.reckoning.chart) and not result.on_a_route:
        card.lines += [_way_supposed(chart, public.reckoning.arrived), ""]
    card.lines.append(" ".join([*_notes(game, result), _assumptions(game, public, for_gm)]))
    if len(plans) > 1:
        card.lines.append("Press a choice to make it the standing order.")
        card.buttons = [Moment(party_id).button(label, FollowPlan(label)) for label in plans]
    return card


def is_the_order(game: AnyGame, public: Public[Any], plan: Plan) -> bool:
    if plan == Plan():
        return True
    wanted = game.phrases.orders.parse(game.day.as_an_order(plan))
    return all(getattr(public.orders, name) == value for name, value in wanted.items())


def _way_supposed(chart: PartyMap, arrived: bool) -> str:
    way = "The party has no destination, so this is a march across land like that of its hex."
    if chart.heading is not None and not arrived:
        way = f"This is a march {chart.layout.compass[chart.heading]}, with no destination."
    return f"{way} For a journey's forecast, pick a place under Where to in /status, and ask again."


def _notes(game: AnyGame, result: Forecast) -> list[str]:
    word, runs = game.words.turn, f"{result.runs:,} runs of each choice"
    if result.rough:
        return [f"These are rough figures, from {runs}. Firmer ones follow in a few seconds."]
    notes = {
        f"From {runs}.": True,
        f"For a party this large it looks only {counted(result.horizon, word)} ahead.": (
            result.cut_short
        ),
        f"Harm is counted from the next {word}.": result.harmed_already,
        "Anyone who is down now counts only if they still are at the end.": result.down_already,
        "The food to add is enough 9 times in 10.": any(p.to_buy for p in result.prospects),
    }
    return [note for note, applies in notes.items() if applies]


def _progress(game: AnyGame, result: Forecast, prospect: Prospect) -> str:
    word, miles = game.words.turn, game.words.distance(round(prospect.miles))
    if prospect.stays:
        return f"{counted(prospect.turns, word)} here"
    if not result.on_a_route:
        return f"about {miles}"
    arrived = prospect.arrived[-1]
    odds = f"a chance of {chance(arrived)} to arrive" if arrived else "no chance to arrive"
    if prospect.typical is None and prospect.obstacle:
        return f"often stuck after about {miles}, with {odds}"
    within = counted(result.horizon, word)
    if prospect.typical is None:
        return f"about {miles} in {within}, with {odds} by then"
    typical = counted(prospect.typical, word)
    if prospect.nearly_always is None:
        return f"usually {typical}, but with only {odds} within {within}"
    if prospect.turns == prospect.typical:
        return f"{typical} at most"
    if prospect.nearly_always == prospect.typical:
        return f"usually {typical}, and rarely longer"
    return f"usually {typical}, and rarely more than {prospect.nearly_always}"


def _risks(game: AnyGame, public: Public[Any], prospect: Prospect) -> list[str]:
    food = f"{chance(prospect.hunger)} chance that food runs out"
    if prospect.to_buy is None:
        food += ", however much you store"
    elif prospect.to_buy:
        food += f", unless you add {prospect.to_buy:,} {_food(game, prospect.to_buy)}"
    words = game.words
    chances = {
        "water runs out": prospect.thirst,
        "you get lost": prospect.lost,
        words.harm: prospect.harm,
        words.down: prospect.someone_down,
        words.all_down: prospect.everyone_down if len(public.everyone) > 1 else 0,
    }
    lines = [food]
    lines += [
        f"{chance(p)} chance that {risk}" for risk, p in chances.items() if p or risk == words.harm
    ]
    # The players' runs hold no danger, so this is only ever the GM's line.
    if rate := prospect.encounters_a_turn:
        lines.append(f"{counted(max(rate, 0.1), 'encounter scene')} a {game.words.turn}")
    return lines


def _food(game: AnyGame, amount: int) -> str:
    return game.words.meal if amount == 1 else game.words.food


def _assumptions(game: AnyGame, public: Public[Any], for_gm: bool) -> str:
    if for_gm:
        return (
            "Uses the true position and the way ahead, on standing orders. "
            "Scenes take their usual hours and hurt nobody."
        )
    scene = f" The rest of this {game.words.turn} is a guess." if public.paused else ""
    land = "your map is true" if public.reckoning.chart else "the land stays as it is"
    return (
        f"Assumes standing orders, that your reckoning is right and that {land}. "
        f"It leaves out the GM's scenes.{scene}"
    )


def forecast_chart(game: AnyGame, public: Public[Any], result: Forecast) -> Chart:
    prospects, word = result.prospects, game.words.turn
    turns = tuple(range(1, max(prospect.turns for prospect in prospects) + 1))
    # An arrival that is certain makes a dull chart, so the food is shown in its place.
    if any(0 < share < 1 for prospect in prospects for share in prospect.arrived):
        turns = turns[: max(p.nearly_always or p.turns for p in prospects) + 2]
        curves = (_held(p.label, p.arrived, len(turns)) for p in prospects)
        ticks = tuple((share, chance(share)) for share in (0, 0.5, 1))
        panel = Lines("Chance of having arrived", turns, tuple(curves), ticks)
    else:
        curves = (Series(p.label, tuple(p.food)) for p in prospects)
        panel = Lines(f"{game.words.food.title()} left, typically", turns, tuple(curves))
    told = " ".join(
        f"{p.label}: {'; '.join([_progress(game, result, p), *_risks(game, public, p)])}."
        for p in prospects
    )
    left = public.reckoning.miles_left
    lost = Series("You get lost", tuple(p.lost for p in prospects))
    columns = [
        *[lost] * any(lost.values),
        Series("Food runs out", tuple(p.hunger for p in prospects)),
        Series(sentence(game.words.harm), tuple(p.harm for p in prospects)),
    ]
    return Chart(
        "forecast.png",
        f"{panel.heading}, by {word}, and the risks of each plan. {told}",
        "Forecast" if left is None else f"{game.words.distance(round(left))} to go",
        public.name if left is None else public.reckoning.destination,
        f"{word.title()}s from now",
        (panel,),
        Bars(tuple(prospect.label for prospect in prospects), tuple(columns)),
    )


def _held(label: str, values: list[float], turns: int) -> Series:
    return Series(label, (*values, *[values[-1]] * turns)[:turns])
