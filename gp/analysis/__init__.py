"""Test scores, and comparisons between groups of runs."""
