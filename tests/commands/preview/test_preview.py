import http.client
import json
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from exports.browser import chromium, scrolls_sideways, tab
from exports.samples import MIXED, answering, inputs_of, save_png
from playwright.sync_api import expect

import examgen
from examgen.commands.preview.library import Library
from examgen.commands.preview.server import Server
from examgen.support import files_read
from support import exam, source, write

OWN_PAGE = {"X-Examgen": "1"}


@contextmanager
def serving(exam=None):
    with Server(Library(exam), 0) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield running
        finally:
            running.shutdown()


@pytest.fixture
def server(here):
    write(here / "questions/own/mixed.md", MIXED)
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser, server):
    with tab(browser, server.address, permissions=["clipboard-read", "clipboard-write"]) as opened:
        opened.goto(f"{server.address}#id=own/mixed")
        expect(opened.locator("#stage")).to_contain_text("A layer has")
        yield opened


def get(port, path, headers=OWN_PAGE):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("GET", path, headers=headers)
    reply = connection.getresponse()
    return reply.status, reply.read()


def ask(server, name, **parameters):
    return json.loads(get(server.server_address[1], f"/api/{name}?{urlencode(parameters)}")[1])


def test_an_author_browses_draws_pins_and_copies_by_keyboard(page, here):
    stage, keys = page.locator("#stage"), page.keyboard
    first = inputs_of(stage.inner_text())
    assert first == examgen.show("own/mixed").givens["n"] and "WORKED" not in stage.inner_text()
    keys.press("k")
    expect(stage.get_by_text("WORKED")).to_be_visible()
    keys.press("d")
    expect(stage).to_contain_text(f"has {examgen.show('own/mixed', seed=2).givens['n']} inputs")
    page.get_by_role("textbox", name="n", exact=True).fill("7")
    keys.press("Enter")
    expect(stage).to_contain_text("Answer: 21")
    expect(page.locator("#command")).to_have_text(
        "examgen show questions/own/mixed.md --seed 2 --set n=7"
    )
    keys.press("Escape")
    keys.press("c")
    expect(page.locator("#status")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "  - own/mixed\n"
    keys.press("o")
    expect(page.get_by_text("n = draw.integer(100, 999)")).to_be_visible()

    write(here / "questions/own/new.md", "---\ntitle: Fresh\ntags: [zebra]\n---\n" + answering("1"))
    keys.press("s")
    keys.press("/")
    keys.type("zebra")
    expect(page.locator("#list a:visible")).to_have_count(1)
    keys.press("ArrowDown")
    expect(page.locator("h1")).to_have_text("Fresh")
    page.set_viewport_size({"width": 360, "height": 700})
    assert not scrolls_sideways(page)


def test_saving_refreshes_the_page_and_an_error_shows_with_its_line(page, here):
    path = here / "questions/own/mixed.md"
    write(path, MIXED.replace("@{n} inputs", "@{m} inputs"))
    expect(page.get_by_role("alert")).to_contain_text("questions/own/mixed.md:4: unknown name `m`")
    expect(page.locator("#error .faulty")).to_have_text("A layer has @{m} inputs.")
    delays = []
    # The best of a few, since a busy machine can hold up any one of them.
    while len(delays) < 10 and min(delays, default=1) >= 0.5:
        start, word = time.monotonic(), f"Edit{len(delays)}"
        write(path.with_suffix(".tmp"), MIXED.replace("A layer", word)).replace(path)
        page.wait_for_function(f"() => stage.innerText.includes('{word}')", polling=10)
        delays.append(time.monotonic() - start)
    assert min(delays) < 0.5
    expect(page.locator("#error")).to_be_empty()


def test_a_module_or_an_image_counts_as_part_of_the_question(server, here):
    text = source(
        "![x](cell.png)\n## Part (1 point)\n@{size}?\n### Answer: `1`",
        solve="from sizes import size",
    )
    write(here / "questions/q.md", text)
    changes = [
        (lambda: write(here / "questions/sizes.py", "size = 111"), "cell.png: cannot read"),
        (lambda: save_png(here / "questions/cell.png", "red"), "111?"),
        (lambda: write(here / "questions/sizes.py", "size = 222"), "222?"),
        (lambda: save_png(here / "questions/cell.png", "blue"), "222?"),
    ]
    view = ask(server, "question", id="q")
    assert "sizes" in view["error"]["cause"]
    for change, expected in changes:
        assert not server.library.has_changed(view["state"])
        change()
        assert ask(server, "changed", state=view["state"]) is True
        view = ask(server, "question", id="q")
        assert expected in json.dumps(view)
    image = re.search(r'src="(.*?)"', view["html"])[1]
    assert get(server.server_address[1], f"/{image}") == (
        200,
        (here / "questions/cell.png").read_bytes(),
    )


def test_latex_that_browsers_lack_goes_through_tex_with_its_errors(server, here):
    write(here / "questions/q.md", "Fine.\n\n$\\farc12$\n" + answering("1", solve=""))
    error = ask(server, "question", id="q")["error"]
    assert (error["line"], error["cause"]) == (3, r"LaTeX: unknown command \farc")
    write(here / "questions/q.md", "```{=latex}\n\\textsc{Hi}\n```\n" + answering("1"))
    view = ask(server, "question", id="q")
    assert "<img" in view["html"] and not server.library.has_changed(view["state"])


def test_only_this_computers_own_page_is_answered(server):
    host, port = server.server_address
    asking = "/api/question?id=own/mixed"
    assert host == "127.0.0.1"
    assert get(port, asking, {**OWN_PAGE, "Host": f"localhost:{port}"})[0] == 200
    for name in ("school.example", f"localhost.school.example:{port}", ""):
        assert [get(port, path, {**OWN_PAGE, "Host": name})[0] for path in ("/", asking)] == [
            403
        ] * 2
    assert get(port, asking, {})[0] == 403


def test_no_file_outside_the_banks_is_served(server, here):
    outside = write(here / "private.md", "PRIVATE\n" + answering("1"))
    (here / "questions/link.md").symlink_to(outside)
    for id in ("../private", "private.md", str(outside), "link"):
        view = ask(server, "question", id=id)
        assert "error" in view and "PRIVATE" not in json.dumps(view)
    for path in ("/private.md", "/../private.md", "/images/../private.md", "/words.yaml"):
        assert get(server.server_address[1], path)[0] == 404


def test_a_pinned_expression_may_hold_only_maths(server, here):
    body = "## Part (1 point)\n$@{f}$?\n### Answer: `1`"
    write(here / "questions/q.md", source(body, draw="import sympy\nf = sympy.Symbol('x') ** 2"))
    assert "<msqrt>" in ask(server, "question", id="q", **{"set.f": "sqrt(x + 1.5)"})["html"]
    for text in ("print(1)", "x.name", "'x'"):
        assert "cannot set" in ask(server, "question", id="q", **{"set.f": text})["error"]["cause"]


def test_an_exam_lends_its_banks_and_language(here):
    path = exam(here / "course", {"q": answering("0.5")}, "language: de")
    with serving(path) as server:
        assert [q["id"] for q in ask(server, "questions")["questions"] if q["used"]] == ["q"]
        view = ask(server, "question", id="q")
        assert "Lösung zeigen" in view["html"]
        write(path, path.read_text().replace("language: de", ""))
        assert ask(server, "changed", state=view["state"]) is True
        assert "Show the solution" in ask(server, "question", id="q")["html"]


def test_a_large_bank_is_read_once(server, here):
    for number in range(2000):
        write(here / f"questions/t{number % 20}/q{number}.md", f"---\ntitle: T{number}\n---\n")
    listed = ask(server, "questions")
    assert len(listed["questions"]) > 2000
    with files_read.watching() as read:
        server.library.questions()
        server.library.view("own/mixed", "1", {})
    assert [path for path in read if path.endswith(".md")] == [str(here / "questions/own/mixed.md")]
    assert ask(server, "questions", state=listed["state"])["questions"] is None


def test_the_command_prints_its_address_and_stops_quietly(server, here):
    command = [sys.executable, "-m", "examgen", "preview", "--no-browser", "--port"]
    busy = subprocess.run([*command, str(server.server_address[1])], capture_output=True, text=True)
    assert busy.returncode == 1 and "give another --port" in busy.stderr
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
            assert b"examgen preview" in get(port, "/", {})[1]
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0


def test_own_questions_come_first_even_if_the_exam_lists_an_unknown_one(here):
    write(here / "questions/zoo/mixed.md", MIXED)
    listed = Library(write(here / "exam.yaml", "questions: [misspelt]")).questions()
    assert listed[0]["id"] == "zoo/mixed" and len(listed) > 100
