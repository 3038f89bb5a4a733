"""The REPL through a real terminal, and through a pipe."""

import io
import os
import signal
import sys
from types import SimpleNamespace

import pytest

pexpect = pytest.importorskip("pexpect")

RULES = """(edge a b) (edge b a)
(<- (path ?x ?y) (path ?x ?z) (edge ?z ?y))
(<- (path ?x ?y) (edge ?x ?y))
(<- (nat 0))
(<- (nat ?n) (nat ?m) (is ?n (+ ?m 1)))"""


def heed_interrupts():
    """A test run that was started in the background would pass on its deafness to Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, folder):
        settings = {"XDG_STATE_HOME": str(folder), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "groundo", "repl", "--load", str(folder / "my.rules")],
            env=os.environ | settings,
            encoding="utf-8",
            preexec_fn=heed_interrupts,
            timeout=60,
        )
        self.child.delaybeforesend = None
        self.wait("?-")

    def wait(self, *texts):
        for text in texts:
            self.child.expect_exact(text)

    def type(self, keys, *texts):
        self.child.send(keys)
        self.wait(*texts)

    def leave(self):
        self.child.sendeof()
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_sitting_at_a_terminal(tmp_path):
    (tmp_path / "my.rules").write_text(RULES)
    terminal = Terminal(tmp_path)
    try:
        # An endless stream, one answer at a time.
        terminal.type("(nat ?n)\r", "?n = 0", "more?")
        terminal.type(";", "?n = 1", "more?")
        terminal.type(" ", "?n = 2", "more?")
        terminal.type("\r", "?-")
        # Several lines, and then all the answers.
        terminal.type("(path a\r?to)\r", "?to = b", "more?")
        terminal.type("a", "?to = a", "no more", "?-")
        # Completion, and a plain no.
        terminal.type("(verb-cla\t", "ss")
        terminal.type(" eat buy)\r", "no\r\n", "?-")
        # Ctrl-C stops a query, and at the prompt drops the line.
        terminal.type("budget 1000000000000\r", "steps", "?-")
        terminal.type("(nat ?n)\r", "more?")
        terminal.type("a", "?n = 50\r\n")
        terminal.type("\x03", "Stopped.", "?-")
        terminal.type("(oops\x03", "oops", "?-")
        terminal.type("(edge b a)\r", "yes\r\n", "?-")
        assert terminal.leave() == 0

        terminal = Terminal(tmp_path)
        terminal.type("(= 1 2)\r", "no\r\n", "?-")
        terminal.type("\x1b[A\x1b[A\r", "yes\r\n", "?-")  # The last sitting's history.
        assert terminal.leave() == 0
    finally:
        terminal.child.close(force=True)


@pytest.fixture
def repl(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.rules").write_text(RULES)

    def run(script):
        stream = io.BytesIO(script.encode()) if isinstance(script, str) else script
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=stream, isatty=lambda: False))
        return cli("repl", "--load", "my.rules")

    return run


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("; a note\n\n(edge a\n  ?x)", "?x = b\nno more\n"),
        ("add (edge b c)\n(path a c)", "ok (+1 clause)\nyes\n"),
        (":retract (edge ?_ ?_)\n(path a ?x)", "ok (-2 clauses)\nno\n"),
        ("why (edge a b)", "yes\n(edge a b)  fact, my.rules:1\n"),
        ("why-not (edge c d)", "✗ (edge c d)  no fact matches\n"),
        ("json\n(edge a ?x)", 'JSON\n{"x": "b"}\n'),
        ("source edge", "(edge a b)  ; my.rules:1\n(edge b a)  ; my.rules:1\n"),
        ("quit\n(edge a b)", ""),
    ],
)
def test_commands(repl, script, printed):
    assert repl(script)[:2] == (0, printed)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("lod x", "did you mean load"),
        ("why", "expected: why GOAL"),
        ("(pth a b)", "did you mean path"),
        ("doc pth", "did you mean path"),
        ("load nowhere", "nowhere"),
        ("add (<- (or a))", "built in"),
        ("retract (edge z z)", "no clause matches"),
        ("budget -1", "positive"),
        ("budget 500\n(nat ?n) (< ?n 0)", "budget of 500"),
        ("show trees", "load a problem"),
        ("html out.html", "nothing has been shown"),
        ("(edge a b)\nhtml my.rules", "ends in .html"),
    ],
)
def test_a_mistake_is_reported_and_the_repl_goes_on(repl, script, message):
    status, out, _ = repl(f"{script}\n(edge a b)")
    assert (status, message in out, out.endswith("yes\n")) == (1, True, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_script_is_read_however_it_was_saved(repl, encoding, end):
    script = f'(edge a b){end}(= ?x "café"){end}'.encode(encoding)
    assert repl(io.BytesIO(script))[:2] == (0, "yes\n?x = café\nno more\n")


def test_reloading_takes_up_an_edit_and_survives_a_broken_one(repl, tmp_path):
    def typed():
        yield b"add (edge x y)\n"
        (tmp_path / "my.rules").write_text("(edge p q")
        yield b"reload\n(edge a b)\n"
        (tmp_path / "my.rules").write_text("(edge p q)")
        yield b"reload\n(edge ?from ?_)\n"

    class Typist(io.RawIOBase):
        blocks = typed()

        def readable(self):
            return True

        def readinto(self, buffer):
            return io.BytesIO(next(self.blocks, b"")).readinto(buffer)

    out = repl(Typist()).out
    assert "never closed" in out
    assert out.endswith("yes\nok (-5 clauses)\n?from = p\n?from = x\nno more\n")


def test_an_endless_stream_in_a_pipe_is_cut_short(repl):
    assert repl("(nat ?n)").out.endswith(
        "?n = 99\nStopped after 100 answers; groundo query gives them all.\n"
    )


def test_a_text_may_have_unbalanced_marks_and_its_picture_is_saved(repl, tmp_path):
    status, out, _ = repl('sentence Ida (aged 9 has a 5" pear.\nshow lattice\nhtml out.html\nhelp')
    assert (status, "why-not GOAL" in out) == (0, True)
    assert "pear" in (tmp_path / "out.html").read_text(encoding="utf-8")
