"""Which host plays which trials: a state machine with no sockets and no clock."""
