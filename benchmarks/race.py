"""How soon recipe `hypfont` passes the best validation mAP of recipe `paper`."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from hypfont import training
from hypfont.evaluation import merit
from hypfont.files import read_csv


def curves(folder: Path) -> list[dict[str, float]]:
    rows = read_csv(folder / "curves.csv") if (folder / "curves.csv").exists() else []
    return [{key: float(value) for key, value in row.items()} for row in rows]


def measure() -> dict[str, Any]:
    with TemporaryDirectory() as scratch:
        paper, ours = Path(scratch, "paper"), Path(scratch, "hypfont")
        best = training.train("google", paper, "paper", device="cpu").metrics

        def stop_when_ahead(line: str) -> None:
            if any(merit(row) > merit(best["val"]) for row in curves(ours)):
                raise KeyboardInterrupt

        with patch.object(training, "report", stop_when_ahead), suppress(KeyboardInterrupt):
            training.train("google", ours, "hypfont", device="cpu")
        chosen = [row for row in curves(paper) if row["learning_rate"] == best["learning_rate"]]
        timed = {"paper_s": curves(paper), "one_rate_s": chosen, "hypfont_s": curves(ours)}
        return {name: sum(row["seconds"] for row in rows) for name, rows in timed.items()}
