"""Names beside the lines and points of a figure, where a legend would be too long to search."""

import math
from collections.abc import Mapping
from itertools import product

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from style import Style

MOST_IN_A_LEGEND = 6
LINE_HEIGHT = 9.5  # in points
Places = Mapping[str, tuple[float, float]]


def is_crowded(style: Style, count: int) -> bool:
    return count > MOST_IN_A_LEGEND and style.width >= 5


def label_lines(style: Style, figure: Figure, axes: Axes, ends: Places) -> None:
    """To the right of the axes, in the order of the lines' ends. Call when all else is drawn."""
    if not is_crowded(style, len(ends)):
        style.legend(figure, list(ends))
        return
    labels = {name: style.wrapped(name, 0.3) for name in sorted(ends, key=lambda n: ends[n][1])}
    heights = [LINE_HEIGHT * (label.count("\n") + 1) for label in labels.values()]
    figure.set_figheight(max(figure.get_figheight(), sum(heights) / 72 + 0.9))
    room = 72 * (figure.get_figheight() - 0.8)
    low, high = map(math.log, axes.get_ylim())
    bottoms, top = [], 0.0
    for name, height in zip(labels, heights, strict=True):
        bottoms.append(max(top, room * (math.log(ends[name][1]) - low) / (high - low) - height / 2))
        top = bottoms[-1] + height
    ceiling = room
    for (name, label), bottom, height in reversed(
        list(zip(labels.items(), bottoms, heights, strict=True))
    ):
        ceiling = min(bottom, ceiling - height)
        axes.annotate(
            label,
            ends[name],
            (1.06, (ceiling + height / 2) / room),
            textcoords="axes fraction",
            va="center",
            fontweight=style.weight(name),
            arrowprops=leader(style, name) | {"relpos": (0, 0.5)},
        )


def leader(style: Style, name: str) -> dict[str, object]:
    return {"arrowstyle": "-", "color": style.of(name)["color"], "linewidth": 0.5, "shrinkB": 3}


def label_points(style: Style, figure: Figure, axes: Axes, places: Places) -> None:
    """Each takes the nearest free spot. Call when all else is drawn."""
    figure.draw_without_rendering()
    per_point = figure.dpi / 72
    spots = {name: axes.transData.transform(place) / per_point for name, place in places.items()}
    inside = Bbox(axes.bbox.get_points() / per_point)
    taken = [Bbox.from_bounds(x - 4, y - 4, 8, 8) for x, y in spots.values()]
    for name in sorted(places, key=lambda name: not style.is_stressed(name)):
        label, (x, y) = style.wrapped(name, 0.3), spots[name]
        width = 4.6 * max(map(len, label.split("\n")))
        height = LINE_HEIGHT * (label.count("\n") + 1)
        offsets = sorted(product((6, -6, 18, -18), range(-60, 61, 5)), key=lambda o: math.hypot(*o))
        boxes = {
            (dx, dy): Bbox.from_bounds(
                x + dx - width * (dx < 0), y + dy - height / 2, width, height
            )
            for dx, dy in offsets
        }
        offset = min(
            boxes,
            key=lambda offset: (
                boxes[offset].count_overlaps(taken)
                + 4
                - inside.count_contains(boxes[offset].corners())
            ),
        )
        taken.append(boxes[offset])
        is_left = offset[0] < 0
        axes.annotate(
            label,
            places[name],
            offset,
            textcoords="offset points",
            ha="right" if is_left else "left",
            va="center",
            fontsize=7,
            bbox={"color": "white", "alpha": 0.8, "pad": 0},
            fontweight=style.weight(name),
            arrowprops=leader(style, name) | {"relpos": (is_left, 0.5), "shrinkA": 0}
            if math.hypot(*offset) > 9
            else None,
        ).set_in_layout(False)
