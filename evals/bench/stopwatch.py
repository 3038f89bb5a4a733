"""The child process of a side-by-side benchmark. Its source is run by either system's Python.

    stopwatch texts TASK     For each JSON list of texts on standard input, print the processor
                             seconds that TASK took on them.
    stopwatch process ARG... Run a command, and print its seconds on the clock and its peak bytes.
                             A child inherits its parent's peak, so the parent must be this small.

It imports only the standard library and the system that it times.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module


def task(name: str) -> Callable[[str], object]:
    """`harper`, or a function of groundo in a process that is set up as the command's is."""
    if name == "harper":
        linter = import_module("harper").Linter()
        return lambda text: linter.lint(text, language="plaintext")
    import_module("groundo.tasks").tune_process()
    function: Callable[[str], object] = getattr(import_module("groundo"), name)
    return function


def time_texts(name: str) -> None:
    work = task(name)
    for line in sys.stdin:
        texts = json.loads(line)
        start = time.process_time()
        for text in texts:
            work(text)
        print(time.process_time() - start, flush=True)


def time_process(command: list[str]) -> None:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
    sys.exit(bool(status))


if __name__ == "__main__":
    sys.path[:] = filter(None, sys.path)  # Not the working directory.
    if sys.argv[1] == "texts":
        time_texts(sys.argv[2])
    else:
        time_process(sys.argv[2:])
