"""The loop that joins an agent to each of the three machines."""
