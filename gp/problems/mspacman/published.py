"""Ms. Pac-Man scores that others have published, by the machine that they were played on."""

from collections.abc import Mapping
from typing import Any

from gp.problem import Published, PublishedScore

ARCADE, ATARI = "original arcade game", "Atari 2600"
JOHANSEN = "Johansen, master's thesis, 2012"
PUBLISHED = (
    PublishedScore("Johansen's champion, 5 games", ARCADE, 9_848, 11_890, JOHANSEN),
    PublishedScore("IEEE CIG 2011 winner", ARCADE, 24_341, 36_280, "Lucas, 2011, as cited by Johansen"),
    PublishedScore("Foderaro and others", ARCADE, None, 43_720, "Foderaro and others"),
    PublishedScore("Human record of 2005", ARCADE, None, 921_360, "Abdner Ashman, as cited by Johansen"),
    PublishedScore("Random play", ATARI, 307, None, "Mnih and others, 2015"),
    PublishedScore("DQN", ATARI, 2_311, None, "Mnih and others, 2015"),
    PublishedScore("Rainbow", ATARI, 5_380, None, "Hessel and others, 2018"),
    PublishedScore(
        "Human tester", ATARI, 6_952, None, "later papers' tables; 15,693 in Mnih and others, 2015"
    ),
    PublishedScore("Ape-X", ATARI, 11_255, None, "Horgan and others, 2018"),
    PublishedScore("Hybrid Reward Architecture", ATARI, 25_304, None, "van Seijen and others, 2017"),
    PublishedScore("Agent57", ATARI, 63_994, None, "Badia and others, 2020"),
    PublishedScore("MuZero", ATARI, 243_401, None, "Schrittwieser and others, 2020"),
)


def _on(machine: str) -> list[PublishedScore]:
    return [each for each in PUBLISHED if each.machine == machine]


BY_MACHINE = {
    "builtin": Published(
        "builtin remake",
        "This champion played builtin, a remake. Its score is not one on the original arcade game, where the "
        "published scores were made, so they give a sense of scale and no ranking.",
        _on(ARCADE),
    ),
    "arcade": Published(
        ARCADE,
        "This champion played the original game on an emulated board, reading the screen. The published scores "
        "come from other set-ups and from few games.",
        _on(ARCADE),
    ),
    "atari-model": Published(
        "stand-in for the cartridge",
        "This champion played our rough model of the Atari cartridge, so the published scores give a sense of "
        "scale and no ranking. Score it with --machine atari to compare.",
        _on(ATARI),
    ),
    "atari": Published(
        ATARI,
        "This champion played the Atari 2600 cartridge, on objects read from the screen. The published scores are "
        "from later papers' tables, and their protocols differ from ours and from each other's.",
        _on(ATARI),
    ),
}


def published_beside(settings: Mapping[str, Any]) -> Published | None:
    return BY_MACHINE.get(str(settings.get("machine")))
