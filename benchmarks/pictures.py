"""How often a picture of two words finds its own family, among the whole catalogue.

The shipped encoder never trained on the test families. A hit counts if it is the family itself, or
a related one that `split.csv` marks as a duplicate: those repeat another's Latin letters.
"""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.screenshots import photographed, save_jpeg, screenshots
from hypfont import FontIndex, HypfontError
from hypfont.corpora.cases import google_folder
from hypfont.corpora.corpus import TaggedFace
from hypfont.corpora.renders import family_role, google_faces, regular_faces


def font_file(font: TaggedFace) -> Path:
    folder = google_folder()
    assert folder, "set HYPFONT_DATA"
    style = "italic" if font.face.italic else "normal"
    return next((folder / font.family).glob(f"*-{style}-{font.face.weight}.woff2"))


def same_letters(font: TaggedFace) -> set[str]:
    """The font's family, and the duplicates in its group."""
    group = {x.family for x in google_faces() if x.group == font.group}
    return {font.family} | {family for family in group if family_role(family) == "duplicate"}


def place(index: FontIndex, file: Path, font: TaggedFace) -> tuple[float, float]:
    """Where the family comes among the hits, or NaN if the picture is refused; and the seconds."""
    start = time.perf_counter()
    try:
        hits = index.similar(file, top=5)
    except HypfontError:
        return np.nan, time.perf_counter() - start
    seconds = time.perf_counter() - start
    right = same_letters(font)
    return next((i for i, hit in enumerate(hits) if hit.family in right), np.inf), seconds


def measure(split: str = "test") -> dict[str, Any]:
    regular = regular_faces().values()
    fonts = [x for x in regular if x.split == split and family_role(x.family) != "duplicate"]
    index, rng = FontIndex.bundled(), np.random.default_rng(0)
    plain = screenshots([font_file(font) for font in fonts], rng)
    kinds = {"screenshots": plain, "photographs": [photographed(x, rng) for x in plain]}
    results: dict[str, Any] = {"fonts": len(fonts), "families": index.family_count}
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "picture.jpg")
        for kind, pictures in kinds.items():
            found = []
            for picture, font in zip(pictures, fonts, strict=True):
                save_jpeg(picture, file, rng)
                found.append(place(index, file, font))
            as_hit, seconds = np.array(found).T
            results[kind] = {
                "first": float(np.mean(as_hit == 0)),
                "top_five": float(np.mean(as_hit < 5)),
                "refused": float(np.mean(np.isnan(as_hit))),
                "s": float(median(seconds)),
            }
    return results
