"""Pure functions from tallies to estimates and verdicts. docs/statistics.md gives the methods."""
