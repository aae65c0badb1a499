"""run.json: what a run is, and the version of its directory's format."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from farm.files import read_text, replace_text
from farm.options import FarmOptions
from gp.analysis.scoring import Score
from gp.authoring.shipped import ASSETS, SHIPPED
from gp.errors import UserError
from gp.evolution.contest import mean
from gp.evolution.settings import Settings

FORMAT = 2
RECORD = "run.json"


@dataclass(frozen=True)
class FinalTest:
    """The champion's games on test seeds."""

    after_generation: int
    scores: list[float | None]  # None for one that is not finite, as JSON has it
    counters: dict[str, int]

    @property
    def score(self) -> Score:
        scores = [math.nan if each is None else each for each in self.scores]
        return Score(scores, mean(scores), self.counters)


@dataclass(frozen=True)
class EarlierVersion:
    fingerprint: str
    until: int  # the last generation that it played


@dataclass(frozen=True)
class RunRecord:
    problem: str  # its name, or that of its file
    problem_settings: dict[str, Any]
    settings: Settings
    time_limit: float
    seed_programs: list[str]
    title: str
    minimise: bool
    has_replay: bool
    assets: dict[str, str]  # the path of each that was given
    changed_settings: list[str]  # those that are not the problem's defaults
    report: bool
    farm: FarmOptions
    fingerprint: str
    versions: dict[str, str]
    earlier_fingerprints: list[EarlierVersion] = field(default_factory=list)
    test: FinalTest | None = None  # once the run is finished

    @property
    def all_settings(self) -> dict[str, Any]:
        return {**self.problem_settings, **asdict(self.settings)}


def write_record(run: Path, record: RunRecord, name: str = RECORD) -> None:
    """In the file, assets stand at the top, and a test's counters beside its scores."""
    stored = {"format": FORMAT, "seed": record.settings.seed, **asdict(record)}
    del stored["assets"], stored["test"]
    stored |= dict.fromkeys(ASSETS, "") | record.assets
    if record.test:
        stored["test"] = {"after_generation": record.test.after_generation, **record.test.score.as_json()}
    replace_text(run / name, json.dumps(stored, indent=2) + "\n")


def read_record(run: Path) -> RunRecord:
    path = run / RECORD
    if not path.exists():
        raise UserError(f"{run} is not a run directory: it has no {RECORD}")
    text = read_text(path)
    try:
        stored = json.loads(text)
        if stored["format"] <= FORMAT:
            return _checked(_from_format_1(stored) if stored["format"] == 1 else stored)
    except (ValueError, LookupError, TypeError, AttributeError, msgspec.ValidationError, UserError) as error:
        raise UserError(f"{path} is damaged: {'it lacks ' * isinstance(error, KeyError)}{error}") from None
    raise later_format(run, stored["format"])


def later_format(directory: Path, number: int) -> UserError:
    return UserError(f"{directory} has format {number}, from a later gp-farm; upgrade to open it")


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Shipped problems have gained settings since, and some have other defaults."""
    given = stored["problem_settings"]
    for group in (plugin.options for plugin in SHIPPED.values()):
        if given and set(given) <= set(group.names()):
            options = group.of({**group.former_defaults(), **given})
            changed = [
                *options.changed(),
                *(name for name in stored["changed_settings"] if name not in given),
            ]
            title = options.in_title(stored["title"])
            return stored | {
                "problem_settings": options.values(),
                "changed_settings": changed,
                "title": title,
            }
    return stored


def _checked(stored: dict[str, Any]) -> RunRecord:
    Settings.of(stored["settings"])  # which refuses unknown ones
    stored["assets"] = {name: stored[name] for name in ASSETS if stored.get(name)}
    if test := stored.get("test"):
        figures = ("after_generation", "scores", "mean", "interval")
        stored["test"] = test | {"counters": {name: test[name] for name in test if name not in figures}}
    return msgspec.convert(stored, RunRecord)
