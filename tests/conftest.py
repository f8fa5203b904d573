import multiprocessing
import os
import tempfile

# Set before datasets and huggingface_hub are imported, so that no test reaches a host other than loopback.
os.environ |= {
    "HF_HOME": tempfile.mkdtemp(prefix="open-wikipedia-tests-"),
    "HF_ENDPOINT": "http://127.0.0.1:9",
    "HF_HUB_DISABLE_XET": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_DATASETS_DISABLE_PROGRESS_BARS": "1",
    "HF_UPDATE_DOWNLOAD_COUNTS": "0",
    "OPEN_WIKIPEDIA_MIRROR": "http://127.0.0.1:9",
    "no_proxy": "127.0.0.1,localhost",
}
for name in ("HF_TOKEN", "HF_HUB_OFFLINE", "OPEN_WIKIPEDIA_CONTACT"):
    os.environ.pop(name, None)

import shutil  # noqa: E402

import pytest  # noqa: E402
from hypothesis import HealthCheck, settings  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_unconfigure():
    shutil.rmtree(os.environ["HF_HOME"], ignore_errors=True)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, with a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPEN_WIKIPEDIA_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def pauses(monkeypatch):
    """The waits that the code asked for. None of them takes place."""
    asked = []
    monkeypatch.setattr("open_wikipedia.retry.pause", asked.append)
    return asked


@pytest.fixture
def forking():
    """Workers are forked, on any Python, so that they have the test's patches."""
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("fork", force=True)
    yield
    multiprocessing.set_start_method(before, force=True)


@pytest.fixture
def short_limits(monkeypatch):
    """A hundredth of the work that a call is allowed, so that a loop ends soon."""
    from open_wikipedia.expansion import limits

    for name in "STEPS_A_CALL", "SHORT_ALLOWANCE", "STEPS_A_PAGE", "RESERVE":
        monkeypatch.setattr(limits, name, getattr(limits, name) // 100)
    monkeypatch.setattr("open_wikipedia.lua.strings.SECONDS_A_MATCH", 0.2)
