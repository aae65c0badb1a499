"""What is kept on disk: the run directory, its record, checkpoints and saved programs."""
