"""Reads the rule files that users bring: workbooks, CSV files, TOML files and folders of them."""
