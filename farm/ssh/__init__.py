"""Reaching a host over SSH: the user's configuration, shells, tunnels, and the agent at the far end."""
