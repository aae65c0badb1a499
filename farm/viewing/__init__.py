"""Showing a replay, in a window or as a GIF."""
