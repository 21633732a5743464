"""Lessons and exercises, as data."""
