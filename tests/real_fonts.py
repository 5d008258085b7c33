"""Fonts with real letters, made from those that come with Matplotlib."""

import shutil
from pathlib import Path
from string import ascii_letters

import matplotlib
from fontTools import subset
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from makers import build_font

FOLDER = Path(matplotlib.get_data_path(), "fonts/ttf")
PLAIN = ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSerif-Italic", "cmtt10", "cmr10"]
MARKUP = '<img src=x onerror="window.hacked=1">'


def original(name):
    return FOLDER / f"{name}.ttf"


def small(name="DejaVuSans", family=None, text=ascii_letters + " "):
    """A font cut down to a few characters, perhaps under another name."""
    font = TTFont(original(name))
    cutter = subset.Subsetter(subset.Options(hinting=False, drop_tables=["FFTM", "MATH"]))
    cutter.populate(text=text)
    cutter.subset(font)
    if family is not None:
        for record in font["name"].names:
            if record.nameID in (1, 16):
                record.string = family.encode(record.getEncoding(), "replace")
    return font


def copy_fonts(folder, names=PLAIN):
    folder.mkdir(parents=True, exist_ok=True)
    return [Path(shutil.copy(original(name), folder)) for name in names]


def save_remapped(path, letters):
    """DejaVu Sans with 26 other characters at A-Z and a-z."""
    letters = letters.lower() + letters
    font = small(text=letters)
    known = font.getBestCmap()
    moved = {ord(a): known[ord(b)] for a, b in zip(ascii_letters, letters, strict=True)}
    for table in font["cmap"].tables:
        table.cmap = moved
    font.save(path)
    return path


def save_hanging(path):
    """A font whose A is eight copies of eight copies, fifteen deep, of an empty glyph."""
    font = build_font(shapes={f"level{i}": [] for i in range(15)}).font
    for i, name in enumerate([*(f"level{i}" for i in range(1, 15)), "A"]):
        pen = TTGlyphPen({f"level{i}": None})
        for _ in range(8):
            pen.addComponent(f"level{i}", (1, 0, 0, 1, 0, 0))
        glyph = font["glyf"].glyphs[name] = pen.glyph()
        glyph.xMin = glyph.yMin = glyph.xMax = glyph.yMax = 0
    font.recalcBBoxes = False
    font["maxp"].numGlyphs = len(font.getGlyphOrder())
    for key in "Points Contours CompositePoints CompositeContours ComponentDepth".split():
        setattr(font["maxp"], f"max{key}", 100)
    font.save(path)
    return path
