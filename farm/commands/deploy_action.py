"""farm-deploy: from its flags to an action, and the closing table."""

from argparse import Namespace
from dataclasses import fields

from farm.commands.shell import FAILURE
from farm.commands.status import show_hosts
from farm.deploy.actions import DeployOptions
from farm.deploy.bundle import bundle_of
from farm.deploy.parallel import deploy_all
from farm.hosts import read_hosts
from farm.options import FarmOptions
from farm.server.logins import OVERRIDE_FLAG
from farm.ssh.deployment import Deployment
from farm.terminal import print_table
from gp.authoring.catalog import Catalog
from gp.errors import UserError
from gp.support.text import printable
from protocol.keys import Keys, default_folder


def deploy_command(flags: Namespace) -> int:
    if flags.action == "status":
        show_hosts(flags.hosts)
        return 0
    hosts, action = read_hosts(flags.hosts), flags.action or "deploy"
    results = deploy_all(hosts, _options(flags), action, flags.deadline)
    if action == "logs":
        for host, result in zip(hosts, results, strict=True):
            print("\n".join(f"{host}: {printable(line)}" for line in result.text.split("\n")))
    else:
        rows = [
            (host, "ok" if ok else "FAILED", text) for host, (ok, text) in zip(hosts, results, strict=True)
        ]
        print_table(("host", "result", ""), rows)
    return 0 if all(result.ok for result in results) else FAILURE


def _options(flags: Namespace) -> DeployOptions:
    if not 0 < flags.deadline < 10**7:
        raise UserError(f"--deadline must be a positive number of seconds, not {flags.deadline:g}")
    if not vars(flags).get("local_disk", "/").startswith("/"):
        raise UserError(f"--local-disk must be a full path on the hosts, not {flags.local_disk!r}")
    workers = FarmOptions(workers=flags.workers or 0, memory_share=flags.memory_share).workers
    arguments = [f"--workers={workers}"] * bool(workers) + [OVERRIDE_FLAG] * flags.ignore_unreadable_logins
    arguments.append(f"--memory-share={flags.memory_share}")
    bundle = bundle_of(flags.problem, Catalog.of(flags.problem, vars(flags)))
    given = {each.name for each in fields(Deployment)} & vars(flags).keys() - {"bind"}
    return DeployOptions(
        access={name: getattr(flags, name) for name in given},
        accept_new_keys=flags.accept_new_host_keys,
        bind=flags.bind,
        arguments=arguments,
        bundle=bundle,
        keys=Keys(default_folder()),
    )
