"""Text from users and hosts, made safe to show."""


def printable(text: str) -> str:
    """Spell out the characters that a terminal would act on."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
