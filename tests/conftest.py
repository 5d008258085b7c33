import os
from pathlib import Path

import pytest
from hypothesis import settings
from makers import make_tiny_clip, make_toy_corpus

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    """No test reads the user's cache or downloads a model."""
    monkeypatch.setenv("HYPFONT_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("HYPFONT_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set HYPFONT_DATA to the folder with the font files and label tables")
    return Path(folder)


@pytest.fixture(scope="session")
def toy():
    return make_toy_corpus()


@pytest.fixture(scope="session")
def tiny_clip(tmp_path_factory):
    return make_tiny_clip(tmp_path_factory.mktemp("clip"))
