"""Installing and controlling servers on many hosts."""
