"""The package as a whole: its dependencies and the figures in the README."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import numpy as np

from hypfont.base.files import read_json
from hypfont.base.paths import data_file

ROOT = Path(__file__).parent.parent


def imports():
    """What each module imports, at any depth."""
    found = {}
    for path in (ROOT / "hypfont").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        found[module] = set()
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                found[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                name = "." * node.level + (node.module or "")
                found[module].add(resolve_name(name, module.rpartition(".")[0]))
    return found


def test_the_declared_dependencies_are_those_imported():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    lines = project["dependencies"] + extras["train"] + extras["ship"]
    declared = {re.match(r"[\w-]+", line)[0] for line in lines}
    tops = {name.split(".")[0] for used in imports().values() for name in used}
    owners = packages_distributions()
    assert declared == {
        owners.get(x, [x])[0].lower().replace("_", "-") for x in tops - sys.stdlib_module_names
    }


def test_the_readme_repeats_the_stored_results():
    readme, rows = (
        (ROOT / "README.md").read_text(),
        read_json(data_file("results/table.json"))["rows"],
    )
    for name in (
        "chance",
        "impression-clip",
        "cross-ae",
        "paper",
        "classifier",
        "hypfont",
        "siglip-middle-probe",
    ):
        means = [
            np.mean([x["test"][key] for x in rows[name]]) for key in ("map_single", "map_multi")
        ]
        assert f"| {means[0]:.2f} | {means[1]:.2f} |" in readme
    b = read_json(data_file("results/benchmarks.json"))
    phrases, indexing = b["phrases"]["unseen"], b["indexing-1x"]
    assert f"{phrases['hypfont']:.1f} of" in readme and f"{phrases['siglip']:.1f} for" in readme
    assert f"{b['cold']['s']:.1f} s" in readme
    assert f"{round(indexing['faces'] / indexing['s'], -1):.0f} faces" in readme
