"""What every other part leans on: settings as data, folders and fingerprints."""
