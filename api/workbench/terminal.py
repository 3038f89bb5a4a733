"""Reads the REPL's entries: from a terminal, with editing, or else from a pipe."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from groundo.relations.clauses import LIBRARY, USAGE
from groundo.workbench.shell import Shell, is_unfinished


class Names(Completer):
    """Completes commands, relations, the entry's own variables, and file names."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        before = document.text_before_cursor
        if path := re.fullmatch(r"\s*:?(?:load|save|html)\s+(.*)", before):
            yield from PathCompleter(expanduser=True).get_completions(
                Document(path[1]), complete_event
            )
            return
        word = re.split(r'[\s():"]', before)[-1]
        names: Iterable[str]
        if re.fullmatch(r"\s*:?[\w-]*", before):
            names = self._shell.commands()
        elif re.match(r"\s*:?show\s", before):
            from groundo.workbench.texts import PICTURES

            names = PICTURES
        elif word.startswith("?"):
            names = set(re.findall(r"\?[^\s()]+", document.text)) - {word}
        else:
            database = self._shell.bench.program.database
            keys = (*database.clauses, *database.dynamic, *LIBRARY)
            names = {*(name for name, _ in keys), *database.functions, *USAGE}
        yield from (Completion(name, -len(word)) for name in sorted(names) if name.startswith(word))


def entries(shell: Shell) -> Iterator[str]:
    """What the user types, until Ctrl-D. Enter ends an entry once its parentheses are closed."""
    keys = KeyBindings()

    @keys.add("enter")
    def _(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if is_unfinished(buffer.text):
            buffer.insert_text("\n")
        else:
            buffer.validate_and_handle()

    session: PromptSession[str] = PromptSession(
        "?- ",
        multiline=True,
        prompt_continuation="   ",
        key_bindings=keys,
        history=_history(),
        completer=Names(shell),
        complete_while_typing=False,
    )
    while True:
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def ask_for_more(_: int) -> str:
    """Wait for one key, which says whether to go on to the next answer."""
    keys = KeyBindings()
    meanings = {";": "next", " ": "next", "n": "next", "a": "all"}
    for key in (*meanings, Keys.Any, "enter", "c-c", "c-d"):
        keys.add(key)(lambda event: event.app.exit(result=meanings.get(event.data, "stop")))
    prompt = [("italic", "more? (; next, a all, Enter stop) ")]
    return PromptSession[str](prompt, key_bindings=keys, erase_when_done=True).prompt()  # type: ignore[arg-type]


def _history() -> History:
    """The user's history file, or none where it cannot be written."""
    try:
        folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "groundo")
        folder.mkdir(parents=True, exist_ok=True)
        os.close(os.open(folder / "history", os.O_CREAT | os.O_RDWR, 0o600))
    except (OSError, RuntimeError):
        return InMemoryHistory()
    return FileHistory(folder / "history")
