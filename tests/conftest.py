import os
import signal
from pathlib import Path

import matplotlib
from hypothesis import settings

# Kept between runs, and apart from the user's own cache.
os.environ["SIMKIT_CACHE_DIR"] = str(Path(__file__).parents[1] / ".simkit_cache")
matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
