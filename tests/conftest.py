import json
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import scorekeeper  # noqa: F401  (switches onnxruntime's telemetry off before any test imports it)
from scorekeeper.coach.tables import solved_table
from scorekeeper.game.rules import STANDARD

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the reference photos, videos and figures in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def oracle(shared):
    return json.loads((shared / "oracles/two-player.json").read_text())


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    solved_table(folder, STANDARD)
    return folder


@pytest.fixture(scope="session")
def table(cache):
    return solved_table(cache, STANDARD)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, cache):
    """An empty data folder, but for the solved standard table."""
    folder = tmp_path / "home"
    shutil.copytree(cache, folder / "cache")
    monkeypatch.setenv("SCOREKEEPER_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def reader():
    from scorekeeper.vision.reader import Reader

    return Reader()
