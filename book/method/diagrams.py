"""Diagrams of boxes and arrows. They run downward, so that they fit a phone."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import FancyBboxPatch

from method import example
from method.drawing import BLUE, COLOURS, INK, MUTED, ORANGE, arrow, label, specimen

FONT = "Bodoni Moda"
BOX_HEIGHT = 0.6  # in rows
TRAINED, FIXED, LOSS = BLUE, MUTED, ORANGE


def _canvas(rows: float) -> Axes:
    """Axes that are 6 wide, with row 0 at the top."""
    _, ax = plt.subplots(figsize=(4.7, 0.62 * rows), layout="constrained")
    ax.set(xlim=(-0.05, 6.05), ylim=(rows - 0.5, -0.5))
    ax.axis("off")
    return ax


def _box(ax: Axes, at: complex, width: float, text: str, colour: str) -> None:
    corner = at.real - width / 2, at.imag - BOX_HEIGHT / 2
    paint = {"facecolor": to_rgba(colour, 0.13), "edgecolor": colour}
    ax.add_patch(FancyBboxPatch(corner, width, BOX_HEIGHT, "round,pad=0.02", **paint))
    label(ax, at, text, (0, 0))


def _down(ax: Axes, start: complex, end: complex, note: str = "") -> None:
    """An arrow from the foot of one box to the head of another."""
    half = 0.5j * BOX_HEIGHT
    arrow(ax, start + half, end - half, MUTED, gap=1)
    label(ax, (start + end) / 2, note, (7, 0), MUTED, ha="left")


def _stack(ax: Axes, steps: list[tuple[str, str, str]]) -> None:
    """Boxes below row 0: the shape that goes in, the box's text, and its colour."""
    for row, (shape, text, colour) in enumerate(steps, start=1):
        _down(ax, complex(3, row - 1), complex(3, row), shape)
        if colour:
            _box(ax, complex(3, row), 5.4, text, colour)
        else:
            label(ax, complex(3, row), text, (0, 0))


def example_table() -> None:
    """Which font of the example has which tag."""
    _, ax = plt.subplots(figsize=(4.7, 5.4), layout="constrained")
    for row, font in enumerate(example.FONTS):
        specimen(ax, complex(-2, row), font, "RAGE", zoom=0.5)
        for tag in example.tags_of(font):
            ax.plot(example.TAGS.index(tag), row, "o", color=COLOURS[tag])
    ax.set_xticks(range(len(example.TAGS)), example.TAGS, rotation=90)
    ax.set_yticks(range(len(example.FONTS)), example.FONTS)
    ax.set(xlim=(-3.6, len(example.TAGS) - 0.5), ylim=(len(example.FONTS) - 0.5, -0.5))
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.grid(axis="x", color="0.9")
    ax.hlines([2.5, 5.5, 8.5, 11.5, 14.5], *ax.get_xlim(), color="0.85", linewidth=0.8)
    ax.spines[:].set_visible(False)


def data_to_losses(shapes: bool = False) -> None:
    """From one font and its tags to the terms of the loss, with a batch's `shapes` if asked."""
    ax = _canvas(5.8)
    notes = ["", "$B × d$", "$B × d$", ""] if shapes else ["", "vector", "", ""]
    tags = example.tags_of(FONT)
    columns = [
        (1, "a subset", "{serif}", "Tag encoder", r"point $\tilde{i}$"),
        (3, "its tag set", f"{{{tags[0]}, {tags[1]},\n{tags[2]}}}", "Tag encoder", "point $i$"),
        (5, "a font", "", "Font encoder", "point $f$"),
    ]
    for x, title, given, encoder, point in columns:
        label(ax, complex(x, -0.4), title, (0, 0), weight="bold")
        label(ax, complex(x, 0.03), given, (0, 0))
        _box(ax, complex(x, 1), 1.75, encoder, TRAINED)
        _box(ax, complex(x, 2), 1.75, "Exponential map", FIXED)
        label(ax, complex(x, 3), point, (0, 0), fontsize=11)
        for row, note in enumerate(notes):
            _down(ax, complex(x, row), complex(x, row + 1), note)
    specimen(ax, 5 + 0.05j, FONT, "ABC", zoom=0.6)
    contrast = (
        "Contrast: of all the fonts in the batch,\n" r"$f$ is nearest to $i$ and to $\tilde{i}$"
    )
    entailment = r"Entailment: the cone of $\tilde{i}$ holds $i$," "\nand the cone of $i$ holds $f$"
    _box(ax, 3 + 4j, 5.75, contrast, LOSS)
    label(ax, 3 + 4.45j, "+", (0, 0), INK, fontsize=12)
    _box(ax, 3 + 4.9j, 5.75, entailment, LOSS)


def capitals() -> None:
    """The 26 pictures that stand for one font."""
    _, axes = plt.subplots(2, 13, figsize=(5, 0.9), layout="constrained")
    for ax, letter in zip(axes.flat, example.glyphs([FONT])[0], strict=True):
        ax.imshow(letter, cmap="gray_r", interpolation="nearest")
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color="0.8")


def font_encoder() -> None:
    """The layers from capitals to a vector, and the shapes between them."""
    ax = _canvas(6)
    specimen(ax, 3 + 0j, FONT, "ABCDEFGHIJ", zoom=0.7)
    steps = [
        ("26 × 32 × 32", "Convolution and pooling", TRAINED),
        ("64 × 8 × 8", "Three stages of residual blocks", TRAINED),
        ("256 × 2 × 2", "A last stage", TRAINED),
        ("512 × 1 × 1", "Linear layer", TRAINED),
        ("", "a vector of $d$ numbers", ""),
    ]
    _stack(ax, steps)


def line_encoder() -> None:
    """The layers from a strip to its features, and the shapes between them."""
    ax = _canvas(7)
    specimen(ax, 3 + 0j, FONT, "HANDGLOVES", zoom=0.7)
    steps = [
        ("40 × 192", "Three convolutions", TRAINED),
        ("48 × 10 × 48", "Two more", TRAINED),
        ("96 × 5 × 24", "Two more", TRAINED),
        ("160 × 3 × 12", "Each channel's mean and maximum, at all three stages", FIXED),
        ("608", "Linear layer", TRAINED),
        ("", "768 features", ""),
    ]
    _stack(ax, steps)


def strip_to_losses() -> None:
    """From one strip to the four terms of recipe `hypfont`'s loss."""
    ax = _canvas(5)
    specimen(ax, 3 + 0j, FONT, "OTHENDUAL", zoom=0.7)
    _stack(ax, [("random words", "Blur, noise and tilt", FIXED), ("", "Line encoder", TRAINED)])
    heads = [
        ("Planes", "tags:\nsoft labels"),
        ("Linear", "style:\nthe teacher"),
        ("Look", "face:\nwhich one?"),
        ("Linear", "text:\nor a decoy?"),
    ]
    for column, (head, term) in enumerate(heads):
        x = 0.75 + 1.5 * column
        _box(ax, complex(x, 3), 1.3, head, TRAINED)
        _box(ax, complex(x, 4), 1.3, term, LOSS)
        for row in 2, 3:
            _down(ax, complex(x, row), complex(x, row + 1))


def tag_encoder() -> None:
    """The layers from a set of tags to a vector, and the shapes between them."""
    ax = _canvas(6)
    label(ax, 3 + 0j, f"{{{', '.join(example.tags_of(FONT))}}}", (0, 0))
    steps = [
        ("“The impression is serif.” …", "Pretrained text model, frozen", FIXED),
        ("3 × 768", "Linear layer, and [CLS] put in front", TRAINED),
        ("4 × 256", "Two Transformer blocks", TRAINED),
        ("256, from [CLS] alone", "Linear layer", TRAINED),
        ("", "a vector of $d$ numbers", ""),
    ]
    _stack(ax, steps)
