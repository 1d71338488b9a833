import pytest


@pytest.fixture
def small_budget(monkeypatch, tmp_path):
    """A standard budget of a moment, and no earlier versions of any rules."""
    monkeypatch.setattr("simkit.runner.budgets.FEWEST_DECISIONS", 100_000)
    monkeypatch.setattr("simkit.runner.budgets.MOST_DECISIONS", 100_000)
    monkeypatch.setattr("simkit.runner.budgets.FEWEST_FOR_A_VARIANT", 30_000)
    monkeypatch.setattr("simkit.runner.rule_versions.learning_code", lambda: str(tmp_path))
