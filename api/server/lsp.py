"""A language server: a diagnostic for each finding, with quick fixes.

The corrector remembers sentences, so after a change only those that differ are parsed again.
"""

import asyncio
import re
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

import groundo
from groundo.files.documents import MARKDOWN, PLAIN
from groundo.grammar.correction import Correction, Edit
from groundo.tasks.correcting import Correct
from groundo.tasks.project import Project

ADD_WORD = "groundo.addWord"
FIX_ALL = "source.fixAll.groundo"

_PAUSE = 0.15
"""The seconds without a keystroke after which a document is checked."""

_UNKNOWN_WORD = ("misspelling", "joined-words", "irregular-form", "wrong-word", "text-speak")


class _Finding(NamedTuple):
    """What is shown, the `fix` unless it is only a report, and any `word` that might be listed."""

    diagnostic: lsp.Diagnostic
    fix: lsp.TextEdit | None
    title: str
    sure: bool
    word: str | None


class Proofreader(LanguageServer):
    """Keeps the findings of each open document, with the text that they are for."""

    def __init__(self) -> None:
        # Whole texts are sent: pygls would take a form feed for a line end, and editors do not.
        whole = lsp.TextDocumentSyncKind.Full
        super().__init__("groundo", groundo.__version__, text_document_sync_kind=whole)
        self.found: dict[str, tuple[str, list[_Finding]]] = {}
        self._turn = asyncio.Lock()
        self._complaint = ""

    def text_of(self, uri: str) -> str | None:
        """What an open document now says."""
        document = self.workspace.get_text_document(uri)
        return None if document.version is None else document.source

    async def check(self, uri: str) -> None:
        """Publish the diagnostics of a document, unless it changes meanwhile."""
        text = self.text_of(uri)
        async with self._turn:
            if text is None or text != self.text_of(uri):
                return
            language = self.workspace.get_text_document(uri).language_id
            try:
                correction = await asyncio.to_thread(self._correct, uri, language, text)
            except (OSError, ValueError) as error:
                self.complain(str(error))
                return
        if text == self.text_of(uri):
            self._complaint = ""
            self.found[uri] = text, [] if correction is None else self._findings(correction)
            self.publish(uri)

    def publish(self, uri: str) -> None:
        """Send what was found. A closed document has nothing."""
        shown = [each.diagnostic for each in self.found.get(uri, ("", []))[1]]
        version = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, shown, version))

    def complain(self, message: str) -> None:
        """Show a fault in the settings, but not again at each keystroke."""
        if message != self._complaint:
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, message))
        self._complaint = message

    def project_of(self, uri: str) -> Project | None:
        """A document's project, or else its workspace folder, or else its own folder."""
        path = _path(uri)
        if path is not None and (project := Project.around(path)):
            return project
        uris = [*self.workspace.folders, self.workspace.root_uri or ""]
        folders = [each for each in map(_path, uris) if each and (not path or each in path.parents)]
        if path is None:
            return (Project.around(folders[0]) or Project(folders[0], {})) if folders else None
        above = next((each for each in path.parents if (each / ".git").exists()), None)
        return Project(max(filter(None, [*folders, above]), default=path.parent), {})

    def _correct(self, uri: str, language: str | None, text: str) -> Correction | None:
        path, project = _path(uri), self.project_of(uri)
        suffix = path.suffix.lower() if path else ""
        markdown = suffix in MARKDOWN or language in ("markdown", "mdx")
        plain = suffix in PLAIN or language in ("plaintext", "text", "gitcommit", "git-commit")
        if not (markdown or plain) or (path and project and project.excludes(path)):
            return None
        correct = Correct.of(project.options() if project else {})
        before = correct.checked
        correction = correct(text, markdown)
        message = f"{uri}: sentences parsed: {correct.checked - before}"
        self.window_log_message(lsp.LogMessageParams(lsp.MessageType.Log, message))
        return correction

    def _findings(self, correction: Correction) -> list[_Finding]:
        text = correction.text
        starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]

        def between(*offsets: int) -> lsp.Range:
            lines = [bisect_right(starts, offset) - 1 for offset in offsets]
            units = self.workspace.position_codec.client_num_units
            places = zip(lines, offsets, strict=True)
            return lsp.Range(*(lsp.Position(n, units(text[starts[n] : at])) for n, at in places))

        def finding(edit: Edit, sure: bool) -> _Finding:
            old, new = text[slice(*edit.span)], edit.replacement
            severity = (
                lsp.DiagnosticSeverity.Warning if sure else lsp.DiagnosticSeverity.Information
            )
            shown = between(*_visible(text, *edit.span))
            diagnostic = lsp.Diagnostic(shown, edit.message, severity, edit.rule, source="groundo")
            fix = None if old == new else lsp.TextEdit(between(*edit.span), new)
            word = old if edit.rule in _UNKNOWN_WORD and old.isalpha() else None
            return _Finding(diagnostic, fix, _title(old.strip(), new.strip()), sure, word)

        return [finding(edit, sure) for edit, sure in correction.findings]


def server() -> Proofreader:
    """A server with all its features, ready to start."""
    proofreader = Proofreader()
    kinds = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix, FIX_ALL])
    proofreader.feature(lsp.TEXT_DOCUMENT_DID_OPEN)(_opened)
    proofreader.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    proofreader.feature(lsp.TEXT_DOCUMENT_DID_SAVE)(_saved)
    proofreader.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    proofreader.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, kinds)(_actions)
    proofreader.command(ADD_WORD)(_add_word)
    return proofreader


async def _opened(ls: Proofreader, params: lsp.DidOpenTextDocumentParams) -> None:
    await ls.check(params.text_document.uri)


async def _changed(ls: Proofreader, params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    await asyncio.sleep(_PAUSE)
    if ls.workspace.get_text_document(uri).version == params.text_document.version:
        await ls.check(uri)


async def _saved(ls: Proofreader, _: object) -> None:
    """What was saved may be the settings, so all that is open is checked."""
    for document in list(ls.workspace.text_documents.values()):
        await ls.check(document.uri)


def _closed(ls: Proofreader, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.found.pop(params.text_document.uri, None)
    ls.publish(params.text_document.uri)


async def _actions(ls: Proofreader, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri, asked = params.text_document.uri, params.range
    if ls.found.get(uri, (None,))[0] != ls.text_of(uri):
        await ls.check(uri)
    text, found = ls.found.get(uri, (None, []))
    if text != ls.text_of(uri):
        return []
    actions, quick = [], lsp.CodeActionKind.QuickFix
    for diagnostic, fix, title, sure, word in found:
        if diagnostic.range.start <= asked.end and asked.start <= diagnostic.range.end:
            if fix:
                edit = lsp.WorkspaceEdit({uri: [fix]})
                actions.append(lsp.CodeAction(title, quick, [diagnostic], sure, edit=edit))
            if word:
                add = lsp.Command(f"Add '{word}' to the word list", ADD_WORD, arguments=[uri, word])
                actions.append(lsp.CodeAction(add.title, quick, [diagnostic], command=add))
    if fixes := [each.fix for each in found if each.sure and each.fix]:
        edit = lsp.WorkspaceEdit({uri: fixes})
        actions.append(lsp.CodeAction("Make every sure edit", FIX_ALL, edit=edit))
    wanted = params.context.only or [""]
    return [action for action in actions if str.startswith(action.kind or "", tuple(wanted))]


async def _add_word(ls: Proofreader, uri: str, word: str) -> None:
    try:
        if (project := ls.project_of(uri)) is None:
            raise ValueError("save the document first, so that its word list has a folder")
        project.add_word(word)
    except (OSError, ValueError) as error:
        ls.complain(str(error))
    await _saved(ls, None)


def _path(uri: str) -> Path | None:
    name = to_fs_path(uri)
    return Path(name) if name else None


def _visible(text: str, start: int, end: int) -> tuple[int, int]:
    """A span to underline. An insertion has none, so it borrows the word beside it."""
    if start < end:
        return start, end
    if after := re.match(r"\S+", text[start : start + 40]):
        return start, start + after.end()
    before = re.search(r"\S*\Z", text[max(start - 40, 0) : start])
    return start - len(before[0] if before else ""), end


def _title(old: str, new: str) -> str:
    if old == new:
        return "Mend the spacing"
    return f"Change to '{new}'" if old and new else f"Insert '{new}'" if new else f"Delete '{old}'"
