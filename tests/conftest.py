import gc
import os
import random
import signal
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

# Kept between runs, and apart from the user's own cache.
os.environ["SIMKIT_CACHE_DIR"] = str(Path(__file__).parents[1] / ".simkit_cache")
matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
gc.set_threshold(200_000)  # as the command line does, since the compiler leaves millions of objects to scan


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """The studio and `play` take a new game's seed from the system, which no test may depend on."""
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)


@pytest.fixture
def no_figures(monkeypatch):
    """For a test that saves a result and never looks at its figures, which are slow to draw."""
    monkeypatch.setattr("simkit.studies.common.charted.ChartedResult._draw_all", lambda self, folder: None)
