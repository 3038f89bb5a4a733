"""`groundo lsp`, with a real client over stdio."""

import asyncio
import sys

import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient


class Editor:
    """Opens, changes and mends documents, counting columns in UTF-16 as editors do."""

    def __init__(self, folder):
        self.folder, self.client = folder, LanguageClient("test", "1")
        self.published, self.shown, self.logged = asyncio.Queue(), asyncio.Queue(), []
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.put_nowait(params.diagnostics)
        )
        self.client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda p: self.shown.put_nowait(p.message))
        self.client.feature(lsp.WINDOW_LOG_MESSAGE)(lambda p: self.logged.append(p.message))

    async def start(self):
        await self.client.start_io(sys.executable, "-m", "groundo", "lsp", "--stdio")
        root = self.folder.as_uri()
        await self.client.initialize_async(
            lsp.InitializeParams(lsp.ClientCapabilities(), root_uri=root)
        )
        self.client.initialized(lsp.InitializedParams())

    async def stop(self):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def open(self, name, text, language="markdown"):
        self.uri, self.text, self.version = (self.folder / name).as_uri(), text, 1
        item = lsp.TextDocumentItem(self.uri, language, 1, text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def type(self, text):
        self.text, self.version = text, self.version + 1
        document = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))

    async def actions(self, where, only=None):
        document, context = lsp.TextDocumentIdentifier(self.uri), lsp.CodeActionContext([], only)
        asked = lsp.CodeActionParams(document, where, context)
        return await self.client.text_document_code_action_async(asked)

    def applied(self, action):
        lines = [line.encode("utf-16-le") for line in self.text.split("\n")]
        for edit in reversed(action.edit.changes[self.uri]):
            start, end = edit.range.start, edit.range.end
            line, new = lines[start.line], edit.new_text.encode("utf-16-le")
            lines[start.line] = line[: 2 * start.character] + new + line[2 * end.character :]
        return "\n".join(line.decode("utf-16-le") for line in lines)


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """One server, and a function that runs a coroutine against it."""
    with asyncio.Runner() as runner:
        editor = Editor(tmp_path_factory.mktemp("my notes"))
        runner.run(editor.start())
        yield editor, lambda work: runner.run(asyncio.wait_for(work, 300))
        runner.run(editor.stop())


def close(editor, run):
    document = lsp.TextDocumentIdentifier(editor.uri)
    editor.client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))
    assert not run(editor.published.get())


@pytest.fixture
def editor(session):
    yield session[0]
    close(*session)


@pytest.fixture
def run(session):
    return session[1]


def test_diagnostics_count_utf16_and_their_fixes_apply(editor, run):
    editor.open(
        "é.md", "# Owls\x0c\r\n\r\n🦉🦉 We saw a owl in teh `tre`.\r\n\r\nIf it rains we stay.\r\n"
    )
    first, second, third = run(editor.published.get())
    assert (first.code, str(first.range)) == ("a-before-vowel", "2:12-2:13")
    assert (first.severity, third.severity) == (2, 3)
    assert str(third.range) == "4:6-4:11"
    fix, add = run(editor.actions(second.range, ["quickfix"]))
    assert (fix.title, add.title) == ("Change to 'the'", "Add 'teh' to the word list")
    assert editor.applied(fix) == editor.text.replace("teh", "the")
    (everything,) = run(editor.actions(first.range, ["source.fixAll"]))
    assert editor.applied(everything) == editor.text.replace("a owl in teh", "an owl in the")


def test_only_what_changed_is_parsed_again(editor, run):
    paragraphs = [f"The farmer keeps {count} bees." for count in range(2, 12)]
    editor.open("bees.txt", "\n\n".join(paragraphs), "plaintext")
    assert not run(editor.published.get())
    assert editor.logged[-1].endswith("sentences parsed: 10")
    editor.type("\n\n".join(["The", *paragraphs]))
    editor.type("\n\n".join(["The hive hums.", *paragraphs]))
    assert not run(editor.published.get())
    assert editor.logged[-1].endswith("sentences parsed: 1")


def test_a_fix_is_never_for_an_older_text(editor, run):
    editor.open("stale.md", "We saw a owl.")
    (found,) = run(editor.published.get())
    editor.type("We saw a cat and a owl.")
    assert not run(editor.actions(found.range, ["quickfix"]))
    for _ in range(2):  # Once for the request, and once after the pause.
        assert str(run(editor.published.get())[0].range) == "0:17-0:18"


def test_a_word_is_added_to_the_list(editor, run):
    editor.open("docs/fruit.md", "We ate the aple.")
    (found,) = run(editor.published.get())
    offered = str(run(editor.actions(found.range))[1].command)  # pygls gives it as its text.
    assert all(part in offered for part in ("groundo.addWord", editor.uri, "'aple'"))
    asked = lsp.ExecuteCommandParams("groundo.addWord", [editor.uri, "aple"])

    async def execute():
        await editor.client.workspace_execute_command_async(asked)

    run(execute())
    assert not run(editor.published.get())
    assert (editor.folder / ".groundo-words.txt").read_text() == "aple\n"


@pytest.mark.parametrize(("name", "language"), [("a.py", "python"), ("own/old.md", "markdown")])
def test_code_and_excluded_files_are_left_alone(editor, run, name, language):
    (editor.folder / "own").mkdir(exist_ok=True)
    (editor.folder / "own/pyproject.toml").write_text('[tool.groundo]\nexclude = ["old.md"]')
    editor.open(name, "We saw a owl.", language)
    assert not run(editor.published.get())


def test_a_fault_in_the_settings_is_shown(editor, run):
    (editor.folder / "bad").mkdir()
    (editor.folder / "bad/pyproject.toml").write_text("[tool.groundo]\nword = []")
    editor.open("bad/a.md", "We saw a owl.")
    assert "did you mean words" in run(editor.shown.get())
