"""Real servers, started here: HTTP on a free loopback port, and MCP over pipes."""

import asyncio
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from mcp import Client, StdioServerParameters

import groundo
from groundo.server.schemas import RESPONSES
from groundo.server.tools import TOOLS
from groundo.server.workers import Busy, Failed, Workers
from groundo.solver import guide

PROBLEM = "Ida has 9 pears. She eats 2 pears. How many pears does Ida have?"
STORY = '(given a pear "9") (given b pear "2") (ask c pear "How many") (change c a (loss b))'
FLIPPED = STORY.replace("loss", "gain")
# A first call compiles the rules, which on a busy machine can outlast the usual limit.
SERVE = ["-m", "groundo", "serve", "--timeout", "600"]


@pytest.fixture(scope="module")
def api():
    command = [sys.executable, *SERVE, "--port", "0", "--queue", "4", "--max-body", "20000"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()


def test_health_and_schema(api):
    assert api.get("/health").json()["status"] == "ok"
    assert set(api.get("/openapi.json").json()["paths"]) == {f"/{it}" for it in ("health", *TOOLS)}
    assert api.get("/docs").status_code == 200


def test_each_route_has_a_typed_response(api):
    spec = api.get("/openapi.json").json()
    for (operation,) in map(dict.values, spec["paths"].values()):
        for response in operation["responses"].values():
            name = response["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            assert spec["components"]["schemas"][name]["required"]


def test_each_tool(api):
    def post(name, **body):
        reply = api.post(f"/{name}", json=body).raise_for_status().json()
        assert RESPONSES[name].model_validate(reply, strict=True).model_dump() == reply
        return reply

    solved = post("solve", text=PROBLEM)
    assert solved == groundo.solve(PROBLEM).to_json()
    assert post("verify", text=PROBLEM, proof=solved["proof"])["valid"] is True
    assert post("verify", text=PROBLEM, proof=solved["proof"] | {"answer": "8"})["valid"] is False
    assert post("solve", text="Ida has 9 pears.")["refusal"]["reason"] == "no_question"
    assert post("check", text=PROBLEM, story=STORY) == groundo.check(PROBLEM, STORY).to_json()
    assert post("check", text=PROBLEM, story=FLIPPED)["fault"]["name"] == "sign"
    assert post("scalars", text="Add it at 3:30.")["unsafe"][0]["source_surface"] == "3:30"
    assert post("correct", text="She ate a apple.")["corrected"] == "She ate an apple."
    assert post("scalars", text="Add 3/4 cup.")["scalars"][0]["canonical"] == "3/4"
    assert post("grade", gold=0.5, response="The answer is 1/2.")["equal"] is True
    kinds = post("query", goal='(verb-kind "gave" ?kind)')
    assert sorted(answer["kind"] for answer in kinds["answers"]) == ["subtract", "transfer"]
    assert kinds["stopped"] is None
    assert "more than 2" in post("query", goal="(verb-kind ?verb ?kind)", limit=2)["stopped"]
    assert post("query", goal="(answer ?x)", problem=PROBLEM)["answers"] == [{"x": "7"}]


@pytest.mark.parametrize("goal", ['(load "a.rules")', "(assert (p))", "(<- (p) (q))", "(print 1)"])
def test_a_query_has_only_relations(api, goal):
    assert api.post("/query", json={"goal": goal}).status_code == 422


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/solve", b"{}", 422, "body.text: Field required"),
        ("/solve", b'{"text": 3}', 422, "valid string"),
        ("/solve", b'{"text": "", "rules": "a.rules"}', 422, "body.rules"),
        ("/solve", b'{"text": ', 422, "JSON"),
        ("/solve", b"[" * 19_000, 400, "parsing"),
        ("/solve", b" " * 20_001, 413, "20000 bytes"),
        ("/solve", [b" " * 9000] * 3, 413, "20000 bytes"),
        ("/grade", b'{"gold": 1, "response": "1", "places": -1}', 422, "places"),
        ("/absent", b"{}", 404, "Not Found"),
    ],
    ids=range(9),
)
def test_a_bad_request_names_its_cause(api, path, body, status, cause):
    content = iter(body) if isinstance(body, list) else body
    response = api.post(path, content=content, headers={"Content-Type": "application/json"})
    assert (response.status_code, cause in response.json()["error"]) == (status, True)


@pytest.mark.parametrize("header", [{"Host": "other.invalid"}, {"Origin": "http://other.invalid"}])
def test_other_sites_are_turned_away(api, header):
    assert api.post("/solve", json={"text": ""}, headers=header).status_code == 403


def test_under_load_each_request_gets_its_own_answer_or_is_told_to_wait(api):
    def ask(count):
        return api.post("/solve", json={"text": PROBLEM.replace("9", str(count))})

    with ThreadPoolExecutor(16) as threads:
        responses = dict(zip(range(10, 58), threads.map(ask, range(10, 58)), strict=True))
    answered = {n: it.json()["answer"] for n, it in responses.items() if it.status_code != 503}
    assert len(answered) >= 5
    assert answered == {count: str(count - 2) for count in answered}
    assert ask(3).json()["answer"] == "1"


def test_the_page_keeps_text_as_text(api):
    page = api.post("/", data={"tool": "solve", "text": "</textarea><b>$text"}).text
    assert "&lt;/textarea&gt;&lt;b&gt;$text</textarea>" in page
    assert "<b>$text" not in page


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_page_in_a_browser(api):
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.goto(str(api.base_url))
        page.get_by_role("textbox").fill(PROBLEM)
        page.get_by_role("button", name="Solve").click()
        expect(page.get_by_role("main")).to_contain_text("Answer: 7 pears", timeout=60_000)
        page.locator(".step-1").hover()
        expect(page.locator("mark.for-1").first).to_have_css(
            "background-color", "rgba(255, 196, 0, 0.5)"
        )
        page.get_by_role("textbox").fill("She ate a apple.")
        page.get_by_role("button", name="Correct").click()
        expect(page.get_by_role("main")).to_contain_text("She ate an apple.", timeout=60_000)
        browser.close()


def test_mcp_offers_the_same_tools():
    async def talk():
        server = StdioServerParameters(
            command=sys.executable, args=[*SERVE, "--mcp", "--max-body", "20000"]
        )
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert set(tools) == set(TOOLS)
            assert tools["solve"].input_schema["required"] == ["text"]
            solved = (await client.call_tool("solve", {"text": PROBLEM})).structured_content
            assert solved == groundo.solve(PROBLEM).to_json()
            checked = await client.call_tool("verify", {"text": PROBLEM, "proof": solved["proof"]})
            assert checked.structured_content["valid"] is True
            assert all(tool.output_schema["required"] for tool in tools.values())
            assert guide() in tools["check"].description
            for story in (STORY, FLIPPED):
                reply = await client.call_tool("check", {"text": PROBLEM, "story": story})
                assert reply.structured_content == groundo.check(PROBLEM, story).to_json()
            bad = await client.call_tool("grade", {"gold": "1", "response": "1", "places": -1})
            assert bad.is_error
            assert "places" in bad.content[0].text
            for letters, too_large in ((9_900, False), (10_100, True)):
                reply = await client.call_tool("scalars", {"text": "é" * letters})
                assert reply.is_error is too_large

    asyncio.run(talk())


def test_workers_cap_their_queue_and_stop_long_work():
    async def use(workers):
        calls = workers.call(600), workers.call(0), workers.call(0)
        slow, queued, extra = await asyncio.gather(*calls, return_exceptions=True)
        assert (type(slow), queued, type(extra)) == (TimeoutError, None, Busy)
        with pytest.raises(Failed, match="TypeError"):
            await workers.call("not seconds")

    with closing(Workers(time.sleep, jobs=1, queue=1, timeout=1)) as workers:
        asyncio.run(use(workers))


def test_a_worker_that_dies_is_replaced():
    async def use(workers):
        with pytest.raises(Failed, match="died"):
            await workers.call(signal.SIGKILL)
        assert await workers.call(signal.SIGINT) is None

    with closing(Workers(signal.raise_signal, jobs=1, queue=0, timeout=60)) as workers:
        asyncio.run(use(workers))
