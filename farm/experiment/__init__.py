"""From settings to results: one run, sweeps of runs, and matches against teams."""
