"""Checks, text and files: what every other layer needs."""
