"""What farm-deploy does with one host. Each action returns a few words on how it went."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Any

from farm.deploy.bundle import Bundle
from farm.deploy.installer import Installer, bytes_needed
from farm.deploy.python import Python
from farm.hosts import Host
from farm.network.errors import Trouble
from farm.network.ssh_help import ON_DEMAND
from farm.network.survey import Condition, survey
from farm.ssh.client import AgentClient
from farm.ssh.deadline import Deadline
from farm.ssh.deployment import Deployment, deployment_of, forget_deployment
from farm.ssh.errors import HostError, NoRoom
from protocol.keys import Keys

LOG_LINES = 40


@dataclass(frozen=True)
class DeployOptions:
    """What the user asked for, the same for every host."""

    access: dict[str, Any]  # the fields of a Deployment that were given as flags
    accept_new_keys: bool
    bind: str
    arguments: list[str]  # for farm-server
    bundle: Bundle
    keys: Keys
    installer: Installer = field(default_factory=Installer)


class HostActions:
    def __init__(self, host: Host, options: DeployOptions, deadline: Deadline) -> None:
        self.host, self.options, self.deadline = host, options, deadline
        earlier = deployment_of(host)
        self.deployment = replace(earlier or Deployment(is_complete=False), **options.access)
        if earlier and earlier.local_disk != self.deployment.local_disk:
            if earlier.is_complete:
                raise HostError("it is installed in another place; run farm-deploy --remove first")
            self._log_in(replace(self.deployment, local_disk=earlier.local_disk)).call("remove")
        self.agent = self._log_in(self.deployment)

    def _log_in(self, deployment: Deployment) -> AgentClient:
        return AgentClient(self.host, deployment, self.deadline, self.options.accept_new_keys)

    def deploy(self) -> str:
        options, agent = self.options, self.agent
        site = agent.call("describe")
        found = options.installer.dependencies(agent, Python(**site["python"]), options.bundle)
        packages = [*options.bundle.packages, *found.packages]
        # From here on, there may be something to remove.
        self._remember(address=agent.address, user=self.host.user or self.deployment.user)
        try:
            sent = options.installer.install(agent, packages)
        except NoRoom as error:
            raise HostError(
                f"the install needs {bytes_needed(agent, packages) / 1e6:,.0f} MB in {site['root']} ({error}); "
                "make room, or put it elsewhere with --local-disk"
            ) from None
        bind = options.bind or ("127.0.0.1" if self.host.name == "localhost" else "")
        arguments = [*options.arguments, *([f"--bind={bind}"] if bind else [])]
        names = [package.name for package in packages]
        plan = {"packages": names, "arguments": arguments, "files": list(map(list, options.bundle.files))}

        self.deadline.step = "handing out keys"
        server_key = agent.call("trade_keys", packages=names, client=options.keys.client.public.decode())
        options.keys.remember_server(self.host.name, self.host.port, server_key.encode())
        outcome = self._start_unless_running(plan)
        on_demand = site["ends_at_logout"] and not self.host.is_this_account
        self._remember(bind=bind, on_demand=on_demand, is_complete=True, files=options.bundle.hashes)
        agent.call("tidy")
        return "; ".join([outcome, self._check(), *found.remarks, f"sent {sent / 1e6:,.1f} MB"])

    def _start_unless_running(self, plan: dict[str, Any]) -> str:
        self.deadline.step = "starting the server"
        if self.agent.running_plan is not None:
            condition = self._condition()
            if self.agent.running_plan == plan and condition.report:
                return "already running"
            if condition.report and condition.report.runs:
                raise HostError(
                    "a run is using its server, which differs from this one; deploy again afterwards"
                )
            if condition.state == Trouble.OTHER_VERSION and not condition.report:
                raise HostError("its server is too old to say whether a run is using it; use --stop first")
        self.agent.call("start", plan=plan)
        return "started" if self.agent.running_plan is None else "replaced"

    def _check(self) -> str:
        """Log out, unless that is known to end the server, and then find a way to it."""
        on_demand = self.deployment.on_demand
        if not on_demand:
            self.deadline.hang_up()
        self.deadline.step = "checking that it answers"
        for tunnel in [True] if on_demand else [False, True]:
            self._remember(tunnel=tunnel)
            condition = self._condition()
            if condition.report:
                self._remember(tunnel=condition.tunnelled)
                way = f"; {ON_DEMAND}" if on_demand else ", through SSH" * condition.tunnelled
                return condition.summary + way
        if on_demand or not self._log_in(self.deployment).call("revive"):
            raise HostError(f"its server does not answer: {condition.detail}")
        self._remember(on_demand=True)  # it had ended with our login
        return self._check()

    def _condition(self) -> Condition:
        return asyncio.run(survey([self.host], self.options.keys))[0]

    def _remember(self, **changes: Any) -> None:
        self.deployment = replace(self.deployment, **changes)
        self.deployment.save(self.host)

    def stop(self) -> str:
        was_running = self.agent.call("stop")
        if self.deployment.on_demand:
            self._remember(on_demand=False)
            was_running = True
        return "stopped" if was_running else "was not running"

    def logs(self) -> str:
        return "\n".join(self.agent.call("logs", lines=LOG_LINES)) or "no log"

    def remove(self) -> str:
        others = self.agent.call("remove")
        if others is None:
            return (
                "stopped; its files stay, since the disk is read-only, so use --remove again when it is not"
            )
        forget_deployment(self.host)
        self.options.keys.forget_server(self.host.name, self.host.port)
        return "removed; the install stays for other hosts that share it" if others else "removed"
