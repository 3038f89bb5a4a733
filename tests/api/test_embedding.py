"""groundo as a guest in someone else's process."""

import dataclasses
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import groundo
from groundo.evals.scoring.datasets import OWN_PROBLEMS
from groundo.relations import Program
from groundo.solver import Solution

PROBLEMS = [json.loads(line)["text"] for line in OWN_PROBLEMS.read_text("utf-8").splitlines()][::12]

# Threads go first, so that they race to fill each cold cache.
WORKLOAD = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
import groundo
from groundo.workbench import Workbench, answer_json

def work(text):
    verbs = [answer_json(it) for it in bench.query("(verb-kind gave ?kind)")]
    corrected = groundo.correct(text.replace(" has ", " have ").replace("many", "mnay"))
    return json.dumps([groundo.solve(text).to_json(), corrected.to_json(), verbs])

bench = Workbench()
sys.setswitchinterval(1e-4)
with ThreadPoolExecutor(int(sys.argv[1])) as threads:
    print(*threads.map(work, sys.argv[2:]), sep="\\n")
"""

SIDE_EFFECTS = """
import gc, logging, signal, sys, threading, warnings
import kanren, unification

def state():
    with_builtins = [unification.unify(a, b) for a, b in [(1, 1.0), ((1,), [1]), ({1: 2}, {1: 2})]]
    return (
        with_builtins, sys.getrecursionlimit(), sys.get_int_max_str_digits(), gc.isenabled(),
        gc.get_threshold(), threading.active_count(), signal.getsignal(signal.SIGINT),
        logging.root.handlers[:],
    )

def no_network(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo", "subprocess.Popen"), event

before, loaded = state(), set(sys.modules)
sys.addaudithook(no_network)
import groundo
assert set(sys.modules) - loaded == {"groundo"}, set(sys.modules) - loaded
groundo.solve(sys.argv[1])
groundo.correct("He eat a aple.")
assert state() == before, (state(), before)
assert not {"typer", "rich", "fastapi"} & set(sys.modules)
"""


def python(program, *arguments, seed="0"):
    environment = os.environ | {"PYTHONHASHSEED": seed}
    command = [sys.executable, "-c", program, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_importing_and_solving_leave_the_process_as_it_was():
    assert python(SIDE_EFFECTS, PROBLEMS[0]) == ""


def test_the_same_bytes_on_any_hash_seed_and_from_eight_threads():
    alone = python(WORKLOAD, "1", *PROBLEMS, seed="1")
    assert len(alone.splitlines()) == len(PROBLEMS)
    assert python(WORKLOAD, "8", *PROBLEMS, seed="2") == alone


@pytest.mark.parametrize("text", [PROBLEMS[0], PROBLEMS[-1]], ids=["answered", "refused"])
def test_results_are_frozen_and_travel(text):
    solution = groundo.solve(text)
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert Solution.from_json(json.loads(json.dumps(solution.to_json()))) == solution
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.proof = None


def test_a_correction_travels_too():
    correction = groundo.correct("She ate a apple.")
    assert pickle.loads(pickle.dumps(correction)) == correction
    assert type(correction).from_json(json.loads(json.dumps(correction.to_json()))) == correction


def test_solvers_with_different_rules_live_side_by_side():
    text = "Ida has 9 pears. She florps 2 pears. How many pears does Ida have?"
    solvers = [
        groundo.Solver([Program("(verbs consume (florp))")]),
        groundo.Solver([Program("(verbs acquire (florp))")]),
        groundo.Solver(),
    ]
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(lambda solver: solver.solve(text).answer, solvers * 2))
    assert answers == [7, 11, None] * 2
