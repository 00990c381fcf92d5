import io
from dataclasses import replace

import pytest
from PIL import Image

from rules.service.views.pictures import Chart, Lines, Series, chance, draw

CHART = Chart("a.png", "Alt", "So far", "", "Day", (Lines("Miles", (1,), (Series("", (0,)),)),))


def named(name):
    return draw(replace(CHART, subject=name)).data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Café Zoë", "Путь", r"$\nope{$", "W" * 80])
def test_a_name_is_drawn_as_it_was_typed(name):
    assert named(name) not in (named(""), named(name[1:-1].lower()))


@pytest.mark.filterwarnings("error")
def test_a_name_that_the_font_lacks_is_left_out_and_not_drawn_as_boxes():
    assert named("旅の仲間") == named("")


def test_a_picture_is_opaque_so_that_it_reads_in_either_theme():
    assert Image.open(io.BytesIO(named(""))).mode == "RGB"


def test_a_line_is_not_drawn_across_a_break():
    def middle(breaks):
        panel = Lines("Miles", (1, 2), (Series("", (0, 10)),), breaks=breaks)
        image = Image.open(io.BytesIO(draw(replace(CHART, panels=(panel,))).data))
        return {colour for _, colour in image.crop((440, 140, 480, 470)).getcolors(10_000)}

    assert (0x56, 0xB4, 0xE9) in middle(()) - middle((2,))


def test_a_chance_is_never_rounded_to_a_certainty():
    shares = (0, 0.004, 0.5, 0.996, 1)

    assert [chance(share) for share in shares] == ["0%", "<1%", "50%", ">99%", "100%"]
