"""What farm-deploy does with one host. Each action returns a few words on how it went."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Any

from farm.deploy.bundle import Bundle
from farm.deploy.installer import Installer
from farm.deploy.packages import Python, dependencies
from farm.hosts import Host
from farm.network.errors import Trouble
from farm.network.survey import Condition, survey
from farm.ssh.client import AgentClient
from farm.ssh.deadline import Deadline
from farm.ssh.deployment import Deployment, deployment_of, forget_deployment
from farm.ssh.errors import HostError
from protocol.keys import Keys

LOG_LINES = 40
ENDED_AT_LOGOUT = (
    "its server was ended when we logged out (KillUserProcesses in logind.conf); ask for an exemption"
)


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
        self.deployment = replace(earlier or Deployment(), **options.access)
        if earlier and earlier.local_disk != self.deployment.local_disk:
            raise HostError("it is installed in another place; run farm-deploy --remove first")
        self.agent = AgentClient(host, self.deployment, deadline, options.accept_new_keys)

    def deploy(self) -> str:
        options, agent = self.options, self.agent
        site = agent.call("describe")
        packages = [
            *options.bundle.packages,
            *dependencies(Python(**site["python"]), options.bundle.requirements),
        ]
        sent = options.installer.install(agent, site["install"], packages)
        bind = options.bind or ("127.0.0.1" if self.host.name == "localhost" else "")
        arguments = [*options.arguments, *([f"--bind={bind}"] if bind else [])]
        names = [package.name for package in packages]
        plan = {"packages": names, "arguments": arguments, "files": list(map(list, options.bundle.files))}

        self.deadline.step = "handing out keys"
        server_key = agent.call("trade_keys", packages=names, client=options.keys.client.public.decode())
        options.keys.remember_server(self.host.name, self.host.port, server_key.encode())
        self._remember(address=agent.address, user=self.host.user or self.deployment.user)
        outcome = self._start_unless_running(plan)
        self._remember(bind=bind)
        agent.call("tidy")
        return f"{outcome}; {self._check()}; sent {sent / 1e6:,.1f} MB"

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
        """Log out, and then find a way to the server."""
        self.deadline.hang_up()
        self.deadline.step = "checking that it answers"
        for tunnel in (False, True):
            self._remember(tunnel=tunnel)
            condition = self._condition()
            if condition.report:
                self._remember(tunnel=condition.tunnelled)
                return ", ".join(filter(None, [condition.summary, "through SSH" * condition.tunnelled]))
        if AgentClient(self.host, self.deployment, self.deadline).running_plan is None:
            raise HostError(ENDED_AT_LOGOUT)
        raise HostError(f"its server does not answer: {condition.detail}")

    def _condition(self) -> Condition:
        return asyncio.run(survey([self.host], self.options.keys))[0]

    def _remember(self, **changes: Any) -> None:
        self.deployment = replace(self.deployment, **changes)
        self.deployment.save(self.host)

    def stop(self) -> str:
        return "stopped" if self.agent.call("stop") else "was not running"

    def logs(self) -> str:
        return "\n".join(self.agent.call("logs", lines=LOG_LINES)) or "no log"

    def remove(self) -> str:
        others = self.agent.call("remove")
        forget_deployment(self.host)
        self.options.keys.forget_server(self.host.name, self.host.port)
        return "removed; the install stays for other hosts that share it" if others else "removed"
