"""The half of deploy that runs on a host. It is sent there as text, so it uses the standard library alone."""
