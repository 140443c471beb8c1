"""A writer's rhyme density over time."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil
from statistics import fmean

from bot.render.card_canvas import HEADER_HEIGHT, MARGIN, WIDTH, Canvas, Card, fill
from bot.render.fonts import font
from bot.render.palette import HUES, MUTED, PANEL

_HEIGHT = 640
_LEFT, _RIGHT, _TOP, _BOTTOM = 120, WIDTH - 2 * MARGIN, HEADER_HEIGHT + 90, _HEIGHT - 90
_SMOOTHING = 5  # verses


def draw_progress(points: Sequence[tuple[datetime, float]], author: str) -> Card:
    """A dot for each verse, in the order written, and a line through the running mean."""
    points = sorted(points)
    densities = [density for _, density in points]
    canvas, small = Canvas(_HEIGHT), font(32)
    canvas.header(author, "RHYME DENSITY")
    ceiling = max(ceil(max(densities, default=0) * 5), 2) / 5
    for step in range(5):
        y = _BOTTOM - (_BOTTOM - _TOP) * step // 4
        canvas.shapes.line((_LEFT - 12, y, _RIGHT + 12, y), fill(PANEL), width=3)
        canvas.text(_LEFT - 26, y + 11, f"{ceiling * step / 4:.2f}", small, MUTED, align=1)
    if not points:
        return Card(canvas.png(), f"{author} has no ranked verses yet.")

    def place(number: int, density: float) -> tuple[float, float]:
        across = number / (len(points) - 1) if len(points) > 1 else 0.5
        return _LEFT + (_RIGHT - _LEFT) * across, _BOTTOM - (_BOTTOM - _TOP) * density / ceiling

    means = [fmean(densities[max(n + 1 - _SMOOTHING, 0) : n + 1]) for n in range(len(points))]
    for number, density in enumerate(densities):
        canvas.shapes.circle(place(number, density), 9 if len(points) < 60 else 5, fill(HUES[1]))
    canvas.shapes.line([place(*point) for point in enumerate(means)], fill(HUES[0]), width=7, joint="curve")
    canvas.text(_LEFT, HEADER_HEIGHT + 54, "dots: each verse", small, HUES[1])
    canvas.text(_LEFT + 270, HEADER_HEIGHT + 54, f"line: mean of the last {_SMOOTHING}", small, HUES[0])
    first, last = (f"{moment.day} {moment:%b %Y}" for moment, _ in (points[0], points[-1]))
    canvas.text(_LEFT, _BOTTOM + 56, first, small, MUTED)
    canvas.text(_RIGHT, _BOTTOM + 56, last, small, MUTED, align=1)
    alt = f"Rhyme density of {len(points)} verses by {author}: {means[0]:.2f} on {first}, {means[-1]:.2f} by {last}."
    return Card(canvas.png(), alt)
