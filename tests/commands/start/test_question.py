"""`examgen new`."""

import pytest
from PIL import Image

import examgen
from examgen.cli import main
from examgen.commands.start.new import KINDS
from examgen.support.files import BANK
from support import source, write


def test_every_starter_passes_check_without_a_remark(here):
    examgen.init(".")
    for kind in KINDS:
        examgen.new(f"start/{kind}", kind=kind)
    report = examgen.check("start", draws=50)
    assert [str(failure) for failure in report.failures] == []
    assert [checked.remarks for checked in report.questions] == [()] * len(KINDS)


def test_it_says_what_to_type_next_and_never_overwrites(here, capsys):
    assert main(["new", "a/b"]) == 0
    assert "examgen check questions/a/b.md" in capsys.readouterr().out
    write(here / "questions/a/b.md", "mine")
    for id in "a/b", "A/B", "questions/a/b.md", "a\\b":
        with pytest.raises(examgen.ExamgenError, match="exists"):
            examgen.new(id)
    assert (here / "questions/a/b.md").read_text() == "mine"


@pytest.mark.parametrize(
    "id",
    ["", "../x", "a/../../x", "/x", "C:\\x", "a//b", "a/", "_a", ".a", "a b", "a/README", "nul"],
)
def test_an_id_that_leaves_the_bank_or_is_no_question_is_refused(here, id):
    with pytest.raises(examgen.ExamgenError):
        examgen.new(id)
    assert list(here.iterdir()) == []


def test_a_misspelt_kind_or_source_gets_a_suggestion(here):
    with pytest.raises(examgen.ExamgenError, match="`proof`"):
        examgen.new("a/b", kind="prof")
    with pytest.raises(examgen.ExamgenError, match="`cnn/param-count`"):
        examgen.new("a/b", source="cnn/param-cont")


def test_inside_the_bank_it_still_writes_to_the_bank(here, monkeypatch):
    examgen.init(".")
    monkeypatch.chdir("questions/example")
    path = examgen.new("größe/x").path
    assert path == here / "questions/größe/x.md"
    pointer = path.read_text(encoding="utf-8").split("\n")[1].partition("$schema=")[2]
    assert (path.parent / pointer).is_file()


def test_a_copy_under_the_same_id_shadows_the_bundled_question(here):
    started = examgen.new("cnn/param-count", source="cnn/param-count")
    assert started.shadows
    assert started.path.read_bytes() == (BANK / "cnn/param-count.md").read_bytes()


def test_a_copy_brings_its_images_and_modules(here):
    bank = here / "banks" / "old"
    body = "![a](pics/cell-@{n}.png) ![b](../logo.png)\n## Part (1 point)\nWhat?\n### Answer: `K`"
    write(bank / "t/q.md", source(body, "from helper import K\nn = draw.integer(1, 2)"))
    write(bank / "helper.py", "from deeper import K")
    write(bank / "deeper.py", "K = 5")
    (bank / "t/pics").mkdir()
    for name in "t/pics/cell-1.png", "t/pics/cell-2.png", "t/unused.png", "logo.png":
        Image.new("L", (9, len(name))).save(bank / name)
    beside = {path.name for path in examgen.new("mine/q", source="t/q").beside}
    assert beside == {"cell-1.png", "cell-2.png", "logo.png", "helper.py", "deeper.py"}
    assert examgen.new("mine/again", source="t/q").beside == ()
    write(here / "questions/other/logo.png", "another")
    with pytest.raises(examgen.ExamgenError, match="different file"):
        examgen.new("other/q", source="t/q")
    assert [path.name for path in (here / "questions/other").iterdir()] == ["logo.png"]
    bank.rename(here / "gone")
    assert examgen.show("mine/q").parts[0].answer == "5"
