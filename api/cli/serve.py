"""`groundo serve`."""

import ipaddress
import socket
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from groundo.cli import console
from groundo.cli.options import JobsOption
from groundo.cli.solving import LimitOption, RulesOption, configured

if TYPE_CHECKING:
    from groundo.server.tools import Reply
    from groundo.server.workers import Workers


def command(
    mcp: Annotated[
        bool, typer.Option("--mcp", help="Speak the Model Context Protocol on stdin and stdout.")
    ] = False,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    jobs: JobsOption = 1,
    queue: Annotated[int, typer.Option(min=0, help="How many requests may wait.")] = 32,
    max_body: Annotated[int, typer.Option(min=1, help="The bytes in a request.")] = 262_144,
    timeout: Annotated[int, typer.Option(min=1, help="The seconds of work on a request.")] = 30,
    rules: RulesOption = None,
    limit: LimitOption = None,
) -> None:
    """Offer solve, check, verify, correct, scalars, grade and query over HTTP or MCP."""
    from groundo.server.tools import Settings, call
    from groundo.server.workers import Workers
    from groundo.tasks.correcting import Correct

    solve = configured(rules, limit)
    correct = Correct(solve.rules)
    correct.load()
    work = partial(call, Settings(solve, correct))
    with closing(Workers(work, jobs=jobs, queue=queue, timeout=timeout)) as workers:
        if mcp:
            from groundo.server.stdio import server

            server(workers, max_body=max_body).run()
        else:
            _listen(workers, host, port, max_body)


def _listen(workers: "Workers[Reply]", host: str, port: int, max_body: int) -> None:
    import uvicorn

    from groundo.server.web import application

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as listener:
        address, port = listener.getsockname()[:2]
        hosts: tuple[str, ...] = ()
        if ipaddress.ip_address(address).is_loopback:
            hosts = ("localhost", "127.0.0.1", "::1", address, host)
        else:
            console.warn("there is no authentication: anyone who can reach this port can use it")
        console.warn(f"serving on http://{f'[{address}]' if ':' in address else address}:{port}")
        app = application(workers, max_body=max_body, hosts=hosts)
        config = uvicorn.Config(app, log_level="warning", limit_concurrency=512)
        uvicorn.Server(config).run([listener])
