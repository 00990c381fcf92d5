"""What a day's map is timed against: matplotlib, drawing only the hexes and their numbers."""

import io
import math

from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from rules.service.views.pictures.hexes.terrain import LOOKS, PAGE


def draw_with_matplotlib(picture):
    """Give a PNG of the same size as the painter's."""
    figure = Figure(figsize=(7.6, 7.5), dpi=100, facecolor=PAGE)
    axes = figure.add_axes((0, 0, 1, 0.92))
    first = 0 if picture.layout.flat else 30
    angles = [math.radians(first + 60 * corner) for corner in range(6)]
    corners = [(math.cos(angle) / math.sqrt(3), math.sin(angle) / math.sqrt(3)) for angle in angles]
    shapes = []
    for tile in picture.tiles:
        x, y = picture.layout.centre(tile.at)
        shapes.append([(x + dx, dy - y) for dx, dy in corners])
        colour = LOOKS[tile.ground].number
        axes.text(x, 0.33 - y, tile.at.label, ha="center", va="center", size=13, color=colour)
    colours = [LOOKS[tile.ground].colour for tile in picture.tiles]
    axes.add_collection(PolyCollection(shapes, facecolors=colours, edgecolors="#44474e"))
    axes.autoscale_view()
    axes.set_axis_off()
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return png.getvalue()
