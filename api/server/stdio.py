"""The tools for a client of the Model Context Protocol, over standard input and output."""

import json
from collections.abc import Awaitable, Callable
from inspect import Signature
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

import groundo
from groundo.server.schemas import RESPONSES
from groundo.server.tools import TOOLS, Reply, description, parameters
from groundo.server.workers import Busy, Failed, Workers

_INSTRUCTIONS = (
    "Exact, deterministic tools for English and arithmetic. A refusal from solve is a result:"
    " it says which words could not be read. Write your own story for it, and check it."
    " Values are fractions in strings, such as 7/2."
)


def server(workers: Workers[Reply], *, max_body: int) -> MCPServer:
    """A server with every tool."""
    made = MCPServer(
        "groundo", instructions=_INSTRUCTIONS, version=groundo.__version__, log_level="WARNING"
    )
    harmless = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
    for name in TOOLS:
        handler = _handler(workers, name, max_body)
        made.add_tool(handler, name, description=description(name), annotations=harmless)
    return made


def _handler(workers: Workers[Reply], name: str, max_body: int) -> Callable[..., Awaitable[Any]]:
    async def handler(**arguments: Any) -> dict[str, Any]:
        sent = json.dumps(arguments, ensure_ascii=False, separators=(",", ":"))
        if len(sent.encode(errors="replace")) > max_body:
            raise ToolError(f"the arguments are larger than {max_body} bytes")
        try:
            return (await workers.call(name, arguments)).json
        except (ValueError, Busy, Failed, TimeoutError) as error:
            raise ToolError(str(error)) from None

    handler.__name__ = name
    schema = Signature(parameters(name), return_annotation=RESPONSES[name])
    handler.__signature__ = schema  # type: ignore[attr-defined]
    return handler
