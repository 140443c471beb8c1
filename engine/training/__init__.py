"""Builds the files in data/. Nothing at run time imports it."""
