"""What users see of the shipped model's nesting and specificity."""

from itertools import pairwise

import pytest

from hypfont.index.embedder import Embedder


def place(catalogue, text):
    return catalogue.specificity(text)[0]


def test_broader_and_narrower_agree(catalogue):
    didone, serif = (place(catalogue, x).to_json() for x in ("didone", "serif"))
    assert "serif" in didone["broader"] and "didone" in serif["narrower"]
    assert "serif" not in serif["broader"] + serif["narrower"]
    assert {"bold", "serif"} <= set(place(catalogue, "bold didone").broader)


def test_a_tag_that_the_other_words_overrule_is_not_called_broader(catalogue):
    assert "sans" in place(catalogue, "modern").broader
    broader = place(catalogue, "modern wedding").broader
    assert {"modern", "script"} <= set(broader) and "sans" not in broader


def test_rank_follows_coherence_and_no_tag_is_broader_than_one_that_holds_it(catalogue):
    places = catalogue.specificity()
    assert all(a.breadth.coherence <= b.breadth.coherence + 1e-3 for a, b in pairwise(places))
    rank = {x.text: x.breadth.rank for x in places}
    assert all(rank[tag] <= rank[x.text] for x in places for tag in x.broader)
    assert min(rank["fraktur"], rank["pixel"]) > 2 / 3 > rank["elegant"] > rank["display"]


def test_the_radius_shown_is_the_models(catalogue):
    shown = place(catalogue, "bold didone").breadth.radius
    assert shown == pytest.approx(Embedder().radius(["bold", "didone"]), abs=0.01)


def test_a_contradiction_is_reported(catalogue):
    found = catalogue.search("bold thin")
    assert not found.confident and "contradict" in found.notes[0] and found.breadth.families == 0
    assert place(catalogue, "bold thin").to_json()["contradiction"] == ["bold", "thin"]
    assert catalogue.search("bold or thin").confident
    for unusual in "monospace serif", "modern wedding", "sans wedding":
        assert not place(catalogue, unusual).contradiction


def test_the_count_that_fits_is_what_a_reader_would_count(catalogue):
    found = catalogue.search("blackletter", top=100, fold=True)
    above_half = sum(1 + len(hit.alike) for hit in found if hit.score > 0.5)
    assert 12 <= above_half <= found.breadth.families <= 1.5 * above_half
    assert 3 <= catalogue.search("modern wedding").breadth.families <= 200


def test_narrowing_goes_down_the_nesting(catalogue):
    offered = catalogue.search("serif").narrower
    assert offered[0] in place(catalogue, "serif").narrower
    assert "serif" not in catalogue.search("didone").narrower
    assert "thin" not in catalogue.search("bold").narrower


@pytest.mark.parametrize("font", ["Playfair Display", "Lobster", "Roboto", "UnifrakturMaguntia"])
def test_each_step_of_a_walk_lies_inside_the_last(catalogue, font):
    walk = catalogue.traverse(font)
    assert len(walk) >= 2 and walk[-1].along == 1
    for before, after in pairwise(walk):
        assert set(before.tags) <= {*after.tags, *after.broader}
        assert after.breadth.families < before.breadth.families and after.along > before.along
