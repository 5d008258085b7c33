"""Table 1, the verdicts and the studies, at toy size; and the book's stored results."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from hypfont import HypfontError
from hypfont.base.files import read_json
from hypfont.base.paths import data_file
from hypfont.corpora.load import load_corpus
from hypfont.evaluation import COLUMNS, Measurement, measure
from hypfont.model import targets
from hypfont.model.interface import LOSSES
from hypfont.recipes import RECIPES
from hypfont.runs import Run
from hypfont.study import curvature, frozen, probes, results
from hypfont.study.table1 import format_table, load_measured, make_table, row_grid, table_row
from hypfont.study.trials import Effort, grid_of, train_rows
from hypfont.study.verdicts import judge


@pytest.fixture
def teacher(monkeypatch):
    """In place of SigLIP: a random projection of the glyphs, and random words."""

    def features(corpus, fonts, kind, device="auto"):
        pixels = torch.tensor(np.array([font.glyphs[0] for font in fonts])).flatten(1) / 255
        return pixels @ torch.randn(1024, 768, generator=torch.Generator().manual_seed(0))

    for module in frozen, probes, targets:
        monkeypatch.setattr(module, "teacher_features", features)
    monkeypatch.setattr(probes, "_prompt_features", lambda _, tags: torch.randn(len(tags), 768))


def test_a_table_tunes_on_one_seed_and_continues(toy, tmp_path):
    make_table(toy, tmp_path, ["classifier"], seeds=1, epochs=1, jobs=1)
    weights = tmp_path / "classifier/seed0/weights.safetensors"
    written = weights.stat().st_mtime_ns
    table = make_table(toy, tmp_path, ["classifier"], seeds=2, folds=2, epochs=1, jobs=1)
    assert weights.stat().st_mtime_ns == written
    assert json.loads((tmp_path / "table.json").read_text()) == table
    tried = table["tuning"]["classifier"]
    chosen = table["rows"]["classifier"][0]["learning_rate"]
    assert tried[f"rate-{chosen:g}"]["map"] == max(x["map"] for x in tried.values())
    runs = [Run(tmp_path / "classifier" / x) for x in ("seed1", "fold0-of-2", "fold1-of-2")]
    assert {run.settings.recipe.learning_rates for run in runs} == {(chosen,)}
    assert len({run.settings.fingerprint for run in runs}) == 3
    assert format_table(table).splitlines()[-1].count("±") == 8


def test_a_row_is_added_without_the_runs_of_the_others(toy, tmp_path, teacher):
    book, scratch = tmp_path / "book", tmp_path / "scratch"
    before = make_table(toy, book, ["chance"], folds=2, jobs=1)
    after = make_table(toy, scratch, ["siglip-probe"], folds=2, jobs=1, add_to=book)
    assert after == read_json(book / "table.json")
    assert list(after["rows"]) == ["chance", "siglip-probe"]
    assert after["folds"]["chance"] == before["folds"]["chance"]
    probe, chance = (
        table_row(name, folds=True, folder=book) for name in ("siglip-probe", "chance")
    )
    assert (probe - chance)["map_single"].low > 0
    with pytest.raises(HypfontError, match="has 2 folds"):
        make_table(toy, scratch, ["classifier"], folds=3, add_to=book)
    with pytest.raises(HypfontError, match="no draws on this corpus"):
        make_table(replace(toy, unlabelled=toy.fonts), scratch, ["classifier"], add_to=book)
    assert not (scratch / "classifier").exists()


def test_cross_ae_keeps_the_papers_settings_where_they_apply(toy):
    grid = row_grid("cross-ae", replace(toy, paper_protocol=True)).values()
    assert {recipe.learning_rates for recipe in grid} == {(1e-5,)}
    assert len({recipe.coupling for recipe in grid}) == len(grid) > 1


@pytest.mark.parametrize(("gain", "word"), [(0.03, "yes"), (0.01, "unclear"), (-0.03, "no")])
def test_cross_validation_decides_a_verdict(gain, word):
    def measured(value, spread):
        return Measurement(
            np.full(8, value), np.linspace(-spread, spread, 99)[:, None] * np.ones(8), ""
        )

    rows = {
        "paper": {"test": measured(0.9, 0.02), "folds": measured(0.3 + gain, 0.02)},
        "classifier": {"test": measured(0.3, 0), "folds": measured(0.3, 0)},
    }
    (verdict,) = judge(rows)["controls"]
    assert (verdict["verdict"], verdict["basis"]) == (word, "folds")
    assert verdict["difference"][0] == pytest.approx(gain)


def test_rows_are_compared_only_on_evidence_that_both_have():
    lead, level = (Measurement(np.full(8, value), np.zeros((9, 8)), "") for value in (0.4, 0.3))
    both = {"test": lead, "folds": level}
    (verdict,) = judge({"paper": both, "classifier": {"test": level}})["controls"]
    assert (verdict["verdict"], verdict["basis"]) == ("yes", "test")
    assert not judge({"paper": both, "classifier": {}})["controls"]


def test_the_probe_learns_from_training_labels_alone(toy, monkeypatch):
    truth = torch.from_numpy(toy.labels.toarray())
    monkeypatch.setattr(probes, "teacher_features", lambda *_: truth)
    _, scores = probes.choose(probes.probe(toy, "pooled"), toy)
    assert probes.score_tags(scores, toy, "test")["map_single"] == 1
    truth[toy.rows("train")] = 0  # what is left describes held-out fonts alone
    _, scores = probes.choose(probes.probe(toy, "pooled"), toy)
    assert probes.score_tags(scores, toy, "test")["map_single"] < 0.5


def test_the_curvature_study_gives_each_geometry_its_size_and_obeys_k(
    toy, tmp_path, teacher, monkeypatch
):
    monkeypatch.setattr(curvature, "_RATES", (2e-3,))
    monkeypatch.setattr(curvature, "K_DIMENSION", 2)
    found = curvature.run_curvature(
        toy, tmp_path, dimensions=[2], k_values=[0.01, 0.1], folds=2, epochs=2, jobs=1
    )
    assert found == read_json(tmp_path / "curvature.json")
    rows, gains = found["dimensions"]["2"]["rows"], found["dimensions"]["2"]["differences"]
    assert gains["in_all"]["map"][0] == pytest.approx(
        rows["paper"]["map"][0] - rows["sphere"]["map"][0]
    )
    sizes = {name: Run(tmp_path / f"{name}-2/seed0").settings.recipe.dim for name in rows}
    assert sizes == {"paper": 2, "hyperbolic": 2, "stretched": 2, "flat": 2, "sphere": 3}
    narrow, usual = (found["k"][k]["cones"]["median_aperture"] for k in ("0.01", "0.1"))
    assert narrow < usual / 3


def test_the_study_makes_all_that_the_book_reads(toy, tmp_path, teacher, monkeypatch):
    for name in "paper", "hypfont-letters":
        monkeypatch.setitem(RECIPES, name, RECIPES[name].but(epochs=1, learning_rates=[1e-3]))
    for name in "hypfont-letters", "hypfont-no-teacher":
        monkeypatch.setitem(RECIPES, name, RECIPES[name].but(batch_size=12))
    monkeypatch.setattr(results, "ABLATIONS", ["no-teacher"])
    monkeypatch.setattr(results, "_SHORT_EPOCHS", 1)
    monkeypatch.setattr(results, "_TAG_PARTS", 2)
    judged = torch.randn(12, 8, generator=torch.Generator().manual_seed(0))
    found = results.study_results(toy, toy, judged, tmp_path, Effort(seeds=2, jobs=1))
    stored = read_json(data_file("results/study.json"))
    assert found.keys() == stored.keys() and found["paper"].keys() == stored["paper"].keys()
    # With one corpus in both roles, everything that compares the two agrees with itself.
    assert {tag["kappa"] for tag in found["agreement"].values()} == {1}
    assert found["paper"]["from_bundled"] == found["paper"]["from_google"]
    assert found["paper"]["specificity"]["corpora"][0] == pytest.approx(1)
    withheld = Run(tmp_path / "withheld/0").settings.vocabulary
    assert withheld == toy.vocabulary[1::2]


def test_a_setting_that_diverges_is_left_out_of_the_grid(toy, tmp_path, teacher):
    recipe = curvature.geometries(2)["flat"].but(epochs=1, learning_rates=[1e30, 1e-3])
    corpus, effort = frozen.frozen_corpus(toy), Effort(seeds=1, jobs=1)
    rows = train_rows(corpus, tmp_path, {"flat": grid_of(recipe)}, effort)
    assert list(rows["flat"].tuning) == ["rate-0.001"]
    with pytest.raises(HypfontError, match="diverged at every setting"):
        train_rows(corpus, tmp_path, {"wild": grid_of(recipe.but(learning_rates=[1e30]))}, effort)


def test_a_recipe_with_a_loss_of_ones_own_is_a_row_in_worker_processes(
    toy, tmp_path, teacher, monkeypatch
):
    monkeypatch.setitem(LOSSES, "constant", lambda model, embedded: torch.tensor(7.0))
    flat = curvature.geometries(2)["flat"].but(epochs=1, learning_rates=[1e-3])
    with pytest.raises(HypfontError, match="'paper' is taken"):
        make_table(toy, tmp_path, [flat])
    mine = flat.but(name="mine", extra_losses={"constant": 1})
    table = make_table(frozen.frozen_corpus(toy), tmp_path, [mine], seeds=1, jobs=2)
    assert list(table["rows"]) == ["mine"]
    assert Run(tmp_path / "mine/seed0").curves[0]["loss_constant"] == 7


@pytest.mark.parametrize("folder", ["results", "results/frozen"])
def test_the_stored_verdicts_follow_from_the_stored_rows_and_draws(folder):
    table = read_json(data_file(folder) / "table.json")
    measured = load_measured(data_file(folder))
    for kind, verdicts in judge(measured).items():
        for found, stored in zip(verdicts, table["verdicts"][kind], strict=True):
            assert found == stored | {"difference": pytest.approx(stored["difference"], abs=1e-4)}
    for name, runs in table["rows"].items():
        if "test" in measured[name]:
            means = [np.mean([run["test"][column] for run in runs]) for column in COLUMNS]
            assert measured[name]["test"].values == pytest.approx(means, abs=1e-3)


def test_a_new_method_can_be_compared_with_the_stored_rows(data):
    google = load_corpus("google")
    answers = measure(google.labels.toarray().T, google, map_only=True)
    assert (answers - table_row("siglip-middle-probe"))["map_single"].low > 0.3


def test_the_frozen_baselines_learn_and_stay_out_of_a_full_sized_table(toy, tmp_path, teacher):
    rows = ["cross-ae", "classifier"]
    table = make_table(toy, tmp_path, rows, seeds=1, epochs=3, jobs=1, frozen=True)
    assert len(table["tuning"]["cross-ae"]) == 4 * len(table["tuning"]["classifier"])
    for name in rows:
        run = Run(tmp_path / name / "tuning" / next(iter(table["tuning"][name])))
        first, *_, last = (sum(v for k, v in x.items() if "loss" in k) for x in run.curves)
        assert last < first and run.settings.recipe.model == f"frozen-{name}"
    with pytest.raises(HypfontError, match="no draws on this corpus"):
        make_table(toy, tmp_path, ["chance"], add_to=tmp_path)
    with pytest.raises(HypfontError, match="no frozen twin"):
        make_table(toy, tmp_path, ["chance"], frozen=True)
