"""The running example as the shipped model has it, and pictures of how that model works."""

from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import torch
from torch import Tensor

from hypfont import FontIndex
from hypfont.glyphs.strips import font_strips
from hypfont.glyphs.typecase import guess_case
from hypfont.index import Embedder
from method import example
from method.drawing import BLUE, COLOURS, INK, MUTED, ORANGE, label


@cache
def embedder() -> Embedder:
    """The shipped model, with its vocabulary."""
    return Embedder()


@cache
def fonts() -> Tensor:
    """`[fonts, 256]`: the embeddings of the example's fonts, from the catalogue."""
    contents = FontIndex.bundled().contents
    names = [(face.family, face.style) for face in contents.faces]
    rows = [names.index((font, "Regular")) for font in example.FONTS]
    return torch.tensor(contents.encoded.points[rows]).float()


@torch.no_grad()
def angles() -> Tensor:
    """`[fonts, planes]`: where the example's fonts lie on the rim of each plane."""
    model = embedder().model
    return model.planes.angles(fonts()[:, : model.half_dim])


def strips(font: str) -> Tensor:
    """A font's strips. The book has no font files, so they are set from its stored letters."""
    return torch.from_numpy(font_strips(guess_case(np.asarray(example.families()[font].glyphs))))


@torch.no_grad()
def wall(tag: str) -> None:
    """The chance of a tag against the angle in its plane, with the example's fonts."""
    planes = embedder().model.planes
    plane = embedder().vocabulary.index(tag)
    at = planes.walls()[plane].item()
    own = angles()[:, plane]
    sweep = torch.linspace(own.min() - 0.05, own.max() + 0.05, 200)
    _, ax = plt.subplots(figsize=(4.8, 2.7), layout="constrained")
    ax.axvspan(at, sweep[-1], color=COLOURS[tag], alpha=0.1, linewidth=0)
    ax.axvline(at, color=MUTED, linestyle="--", linewidth=1)
    label(ax, complex(at, 0.93), "wall, $w$", (-5, 0), MUTED, ha="right")
    label(ax, complex(at, 0.07), f"the arc of {tag}", (7, 0), COLOURS[tag], ha="left")
    ax.plot(sweep, (planes.sharpness() * (sweep - at)).sigmoid(), color=INK, linewidth=1)
    chances = (planes.sharpness() * (own - at)).sigmoid()
    for kind in "sans", "serif", "script":
        rows = [example.FONTS.index(font) for font in example.fonts_with(kind)]
        ax.plot(own[rows], chances[rows], "o", color=COLOURS[kind], label=f"a {kind} font")
    ax.set(xlabel=r"Angle $\phi$, in radians", ylabel=f"Chance of {tag}")
    ax.set_xlim(sweep[0], sweep[-1])
    ax.legend(frameon=False, loc="center left")


def shares(table: Tensor, tags: list[str]) -> None:
    """A `[tags, tags]` table of the share of the row's fonts that have the column's tag."""
    _, ax = plt.subplots(figsize=(4.8, 4.3), layout="constrained")
    ax.imshow(table, cmap="Blues", vmin=0, vmax=2.2)
    for (row, column), share in np.ndenumerate(table.numpy()):
        if row != column and share >= 0.005:
            weight = "bold" if share >= 0.85 else "normal"
            label(ax, complex(column, row), f"{100 * share:.0f}", (0, 0), weight=weight)
    ax.set_xticks(range(len(tags)), tags, rotation=90)
    ax.set_yticks(range(len(tags)), tags)
    ax.set(ylabel="Of the fonts with this tag", xlabel="the percentage that have this one")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def soft_labels(font: str, tags: list[str], chances: Tensor) -> None:
    """A font's likeliest tags, with those that it was given marked."""
    top = chances.topk(14)
    names = [tags[number] for number in top.indices]
    given = np.array([name in example.families()[font].tags for name in names])
    _, ax = plt.subplots(figsize=(4.6, 3.4), layout="constrained")
    rows = np.arange(len(names))
    ax.barh(rows[given], top.values[given], color=BLUE, label="given")
    ax.barh(rows[~given], top.values[~given], color=ORANGE, hatch="//", label="not given")
    ax.set_yticks(rows, names)
    ax.set(xlim=(0, 1), ylim=(len(names) - 0.4, -0.6), xlabel="Target")
    ax.legend(frameon=False, loc="lower right")


def channels(strip: Tensor, maps: Tensor) -> None:
    """A strip above the `[channels, rows, columns]` maps that vary most across it."""
    liveliest = maps.flatten(1).std(1).topk(4).indices
    _, axes = plt.subplots(5, figsize=(3.4, 3.7), layout="constrained")
    for ax, picture in zip(axes, [strip, *maps[liveliest]], strict=True):
        ax.imshow(picture, cmap="gray_r" if ax is axes[0] else "Blues")
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color="0.8")


def likeness(styles: Tensor, looks: Tensor) -> None:
    """The cosines between the example's fonts, by two `[fonts, d]` sets of vectors."""
    figure, axes = plt.subplots(1, 2, figsize=(5, 3.1), layout="constrained")
    for ax, title, vectors in zip(axes, ["Styles", "Looks"], [styles, looks], strict=True):
        unit = torch.nn.functional.normalize(vectors)
        image = ax.imshow(unit @ unit.T, cmap="Blues", vmin=0, vmax=1)
        ax.set(title=title, xticks=[], yticks=[])
    axes[0].set_yticks(range(1, len(styles), 3), example.NARROW_TAGS)
    axes[0].tick_params(length=0)
    figure.colorbar(image, ax=axes, location="bottom", shrink=0.5, label="Cosine")
