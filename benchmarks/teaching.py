"""The learning curve of `train --from`, on tags that the taught model has never seen.

One encoder is trained with no tags at all. The tags of `google` are then dealt into four folds.
For each, planes are fitted with no trace of the fold's tags, and the model is taught those from a
few random training fonts. The curve is their mAP-single on the test fonts, which no step saw.
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hypfont.corpora.corpus import Corpus
from hypfont.corpora.load import load_corpus
from hypfont.corpora.tagsets import single_tags
from hypfont.evaluation.geometry_tests import without_tags
from hypfont.evaluation.metrics import Floats, average_precision
from hypfont.evaluation.retrieval import embed_fonts, embed_sets
from hypfont.model.interface import Model
from hypfont.model.new_tags import Background, add_tags
from hypfont.recipes import HYPFONT
from hypfont.study.shipping import FRESH_FIT
from hypfont.training import refit, train

RUNS = Path("runs/teaching")
FOLDS = 4
EPOCHS = 7
COUNTS = (1, 2, 5, 10, 20)
DRAWS = 3


@torch.no_grad()
def fold_precisions(model: Model, google: Corpus, tags: list[int]) -> dict[str, dict[int, Floats]]:
    """By method and number of examples, each withheld tag's AP, averaged over the draws."""
    training = google.rows("train")
    test = google.rows("test")
    points = embed_fonts(model, google, np.arange(len(google.fonts)))
    background = Background(model, points[training])
    has_tag = google.labels.toarray().T[tags] > 0
    known = len(model.features)
    directions = functional.normalize(points - points[training].mean(0))

    def precisions(scores: Tensor) -> Floats:
        return average_precision(scores.numpy(), has_tag[:, test])

    found: dict[str, dict[int, list[Floats]]] = defaultdict(lambda: defaultdict(list))
    for draw in range(DRAWS):
        rng = np.random.default_rng(draw)
        pools = [rng.permutation(training[has[training]]) for has in has_tag]
        for count in COUNTS:
            taught, nearest = add_tags(background, [points[x[:count]] for x in pools])
            scores = taught.score(embed_sets(taught, single_tags(known + len(tags))), points[test])
            means = torch.stack([directions[x[:count]].mean(0) for x in pools])
            found["taught"][count].append(precisions(scores[known:]))
            found["nearest_known_tag"][count].append(precisions(scores[nearest]))
            found["mean_of_examples"][count].append(precisions(means @ directions[test].T))
    return {
        method: {count: np.mean(draws, axis=0) for count, draws in curve.items()}
        for method, curve in found.items()
    }


def measure(runs: Path = RUNS) -> dict[str, Any]:
    google = load_corpus("google")
    encoder = train(google, runs / "encoder", HYPFONT.but(epochs=EPOCHS, options={"tag_weight": 0}))
    recipe = HYPFONT.but(options=FRESH_FIT)
    folds = []
    for fold in range(FOLDS):
        tags = list(range(fold, len(google.vocabulary), FOLDS))
        withheld = [google.vocabulary[tag] for tag in tags]
        run = refit(encoder, without_tags(google, withheld), runs / str(fold), recipe)
        assert set(withheld).isdisjoint(run.settings.vocabulary)
        folds.append(fold_precisions(run.model("cpu"), google, tags))
    result: dict[str, Any] = {"examples": COUNTS, "draws": DRAWS, "epochs": EPOCHS}
    for method in folds[0]:
        by_tag = np.array([np.concatenate([x[method][n] for x in folds]) for n in COUNTS])
        result[method] = np.nanmean(by_tag, axis=1).tolist()
        result["tags"] = int(np.isfinite(by_tag[0]).sum())
    return result
