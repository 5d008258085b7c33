"""Pictures of the shipped model: some of its planes, and its tree of tags."""

import matplotlib.pyplot as plt
import numpy as np
import torch
from matplotlib.axes import Axes
from torch import Tensor

from hypfont.geometry.arcs import WIDEST, arc_point
from hypfont.geometry.cones import PAPER_K
from method import drawing, example
from method.drawing import COLOURS, INK, MUTED, label, line

MOST_BRANCHES = (5, 2)  # at each level of a tree


def _plane(ax: Axes, low: Tensor, high: Tensor, angles: Tensor, colour: str) -> None:
    """The half of a plane in which fonts lie, with one cone and the example's fonts."""
    drawing.disk(ax)
    is_widest = torch.isclose(high - low, torch.tensor(2 * WIDEST))
    apex = arc_point(low, high)
    drawing.cone(ax, apex, MUTED if is_widest else colour, k=PAPER_K)
    drawing.dot(ax, apex, MUTED if is_widest else colour)
    for font, angle in zip(example.FONTS, angles.tolist(), strict=True):
        tick = np.array([1.02, 1.14]) * np.exp(1j * angle)
        line(ax, tick, COLOURS[example.tags_of(font)[0]], linewidth=1.1)
    ax.set(xlim=(-0.1, 1.18), ylim=(-1.03, 1.03))


def cones(descriptions: list[str], planes: list[str], low: Tensor, high: Tensor, angles: Tensor):
    """A row for each description, and a column for each plane.

    Args:
        descriptions: Tags of the example.
        planes: The tags whose planes are drawn.
        low: `[descriptions, planes]` ends of arcs.
        high: Their other ends.
        angles: `[fonts, planes]` angles of the example's fonts.
    """
    shape = len(descriptions), len(planes)
    figure, axes = plt.subplots(*shape, figsize=(4.8, 2.1 * shape[0] + 0.6), layout="constrained")
    for (row, column), ax in np.ndenumerate(axes):
        colour = COLOURS[descriptions[row]]
        _plane(ax, low[row, column], high[row, column], angles[:, column], colour)
    for ax, plane in zip(axes[0], planes, strict=True):
        ax.set_title(f"plane of {plane}", fontsize=9)
    for ax, name in zip(axes[:, 0], descriptions, strict=True):
        label(ax, -0.1 + 0j, f"cone of {name}", (-10, 0), COLOURS[name], rotation=90, weight="bold")
    classes = ["sans", "serif", "script"]
    marks = [plt.Line2D([], [], color=COLOURS[name]) for name in classes]
    names = [f"a {name} font" for name in classes]
    figure.legend(marks, names, loc="outside lower center", ncols=3, frameon=False)


def arc(low: float, high: float) -> None:
    """A cone, and the arc that it cuts from the rim."""
    _, ax = plt.subplots(figsize=(3.6, 3.6), layout="constrained")
    drawing.disk(ax, reach=1.12)
    apex = arc_point(torch.tensor(low), torch.tensor(high))
    drawing.cone(ax, apex, drawing.BLUE, k=PAPER_K)
    drawing.dot(ax, apex, drawing.BLUE, "$x$", offset=(-2, 9))
    line(ax, np.exp(1j * np.linspace(low, high, 60)), drawing.BLUE, linewidth=3)
    middle = (low + high) / 2
    for angle, name in (low, "low"), (middle, ""), (high, "high"):
        line(ax, np.array([0, np.exp(1j * angle)]), linestyle=":")
        label(ax, 1.14 * np.exp(1j * angle), name, (0, 0), drawing.BLUE)
    line(ax, 0.6 * np.exp(1j * np.linspace(low, middle, 20)), INK, linewidth=1.5)
    label(ax, 0.69 * np.exp(0.5j * (low + middle)), r"$\theta$", (0, 0))


def meeting(one: tuple[float, float], other: tuple[float, float]) -> None:
    """The cones of two arcs, and that of their overlap."""
    both = max(one[0], other[0]), min(one[1], other[1])
    _, ax = plt.subplots(figsize=(3.6, 3.6), layout="constrained")
    drawing.disk(ax)
    kinds = [(one, drawing.BLUE), (other, drawing.ORANGE), (both, drawing.PURPLE)]
    for (ends, colour), name in zip(kinds, ["one tag", "another", "both"], strict=True):
        apex = arc_point(*torch.tensor(ends))
        drawing.cone(ax, apex, colour, k=PAPER_K)
        at = drawing.flat(apex)
        ax.plot(at.real, at.imag, "o", color=colour, markersize=4, label=name)
    ax.legend(loc="center left", frameon=False)


def _children(parent: str, broader: dict[str, list[str]]) -> list[str]:
    """The tags in the cone of `parent` with no other tag in between, in the order of `broader`."""
    inside = [tag for tag, above in broader.items() if parent in above]
    return [tag for tag in inside if not set(inside).intersection(broader[tag])]


def _branches(parent: str, broader: dict[str, list[str]], depth: int = 0) -> list[tuple[int, str]]:
    """A tree as its lines: a depth and a text."""
    lines = [(depth, parent)]
    if depth < len(MOST_BRANCHES):
        children = _children(parent, broader)
        shown = children[: MOST_BRANCHES[depth]]
        for child in shown:
            lines += _branches(child, broader, depth + 1)
        if len(children) > len(shown):
            lines.append((depth + 1, f"{len(children) - len(shown)} more"))
    return lines


def trees(roots: list[str], broader: dict[str, list[str]]) -> None:
    """The tags inside each of `roots`. `broader` has those whose cones hold each tag."""
    all_lines = [_branches(root, broader) for root in roots]
    rows = max(map(len, all_lines))
    size = 5, 0.2 * rows + 0.2
    _, axes = plt.subplots(1, len(roots), figsize=size, layout="constrained")
    for ax, root, lines in zip(axes, roots, all_lines, strict=True):
        last_row = {}  # at each depth
        for row, (depth, text) in enumerate(lines):
            last_row[depth] = row
            if depth == 0:
                label(ax, 0j, text, (0, 0), COLOURS[root], ha="left", weight="bold")
                continue
            label(ax, complex(depth, row), text, (2, 0), INK, ha="left")
            stem = depth - 0.7
            elbow = [complex(stem, last_row[depth - 1] + 0.5), complex(stem, row), depth + row * 1j]
            line(ax, np.array(elbow), COLOURS[root])
        ax.set(xlim=(0, 9), ylim=(rows - 0.5, -0.5))
        ax.axis("off")
