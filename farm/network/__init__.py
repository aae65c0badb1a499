"""The coordinator's side of the farm."""

from farm.network.dispatcher import HostStats, Timeouts
from farm.network.errors import Outvoted, TrialFailed
from farm.network.farm import Farm

__all__ = ["Farm", "HostStats", "Outvoted", "Timeouts", "TrialFailed"]
