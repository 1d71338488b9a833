"""Puts together the shards of a run, a sweep or an experiment."""
