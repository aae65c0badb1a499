"""Why a host could not be dealt with."""


class HostError(Exception):
    """The cause, in words for the user. It may hold text from the host."""


class LoginRefused(HostError):
    """Trying again will not help, and may get the user locked out."""
