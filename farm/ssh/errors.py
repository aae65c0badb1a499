"""Why a host could not be dealt with."""


class HostError(Exception):
    """The cause, in words for the user. It may hold text from the host."""


class LoginRefused(HostError):
    """Trying again will not help, and may get the user locked out."""

    def __init__(self, cause: str, on_the_way: bool = False) -> None:
        super().__init__(cause)
        self.on_the_way = on_the_way  # it was a jump host that refused


class NoRoom(HostError):
    """The host's disk is full or cannot be written to."""
