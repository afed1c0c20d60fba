import itertools
import os
import subprocess
import sys

from examgen.support.output_folders import clean, output_folder
from support import write

NAMES = ("papers/1.pdf", "keys/1.pdf", "print.pdf")
KILLED = f"""
import os, sys
from pathlib import Path
from examgen.support.output_folders import output_folder
steps = iter(range(int(sys.argv[2])))
def die(event, _):
    if event in ("os.rename", "os.remove", "os.mkdir") and next(steps, None) is None:
        os._exit(9)
with output_folder(Path(sys.argv[1])) as output:
    for name in {NAMES}:
        output.stage(name).write_text("new")
    sys.addaudithook(die)
    output.publish()
"""


def test_a_kill_at_any_step_of_the_swap_never_mixes_or_loses_files(tmp_path):
    outcomes = set()
    for step in itertools.count():
        folder = tmp_path / str(step)
        with output_folder(folder) as output:
            for name in (*NAMES, "papers/2.pdf"):
                output.stage(name).write_text("old")
            output.publish()
        write(folder / "papers/mine.txt", "mine")
        killed = subprocess.run([sys.executable, "-c", KILLED, folder, str(step)]).returncode
        assert len({(folder / n).read_text() for n in NAMES if (folder / n).exists()}) <= 1
        with output_folder(folder) as output:
            assert output.is_whole()
        (state,) = {(folder / name).read_text() for name in NAMES}
        assert (folder / "papers/2.pdf").exists() == (state == "old")
        assert (folder / "papers/mine.txt").read_text() == "mine"
        outcomes.add((state, bool(killed)))
        if not killed:
            break
    assert outcomes == {("old", True), ("new", True), ("new", False)}


def test_a_file_that_is_made_anew_and_then_kept_stays_as_it_was(tmp_path):
    with output_folder(tmp_path) as output:
        output.stage("papers/1", "old").write_text("old")
        output.publish()
    with output_folder(tmp_path) as output:
        output.stage("papers/1", "new").write_text("new")
        output.keep("papers/1")
        output.publish()
    with output_folder(tmp_path) as output:
        assert output.holds("papers/1", "old") and (tmp_path / "papers/1").read_text() == "old"


def publish(folder, job="build", **files):
    with output_folder(folder, job) as output:
        for name, text in files.items():
            output.stage(f"sub/{name}").write_text(text)
        output.publish()
    return output


def test_an_edited_file_is_set_aside_whether_it_is_replaced_or_stale(tmp_path):
    publish(tmp_path, replaced="3", stale="3", untouched="3")
    for name in ("replaced", "stale"):
        (tmp_path / "sub" / name).write_text("4")  # The size stays the same.
        os.utime(tmp_path / "sub" / name, (1, 1))
    output = publish(tmp_path, replaced="5", untouched="5")
    kept = {path.name: path.read_text() for path in tmp_path.glob("earlier-*/sub/*")}
    assert kept == {"replaced": "4", "stale": "4"}
    assert (tmp_path / "sub/replaced").read_text() == "5"
    assert "they were edited" in output.remarks[0] and "sub/stale" in output.remarks[0]


def test_a_copied_folder_does_not_count_as_edited(tmp_path):
    publish(tmp_path, table="3")
    os.utime(tmp_path / "sub/table", (1, 1))
    assert publish(tmp_path, table="5").remarks == []


def test_clean_removes_only_what_was_written_and_not_edited(tmp_path):
    publish(tmp_path / "a", paper="1")
    publish(tmp_path / "b/export", "export-xlsx", workbook="blank", notes="1")
    typed = write(tmp_path / "b/export/sub/workbook", "filled in")
    own = write(tmp_path / "b/mine.txt", "mine")
    assert clean(tmp_path) == clean(tmp_path) == [typed, own]
    assert typed.read_text() == "filled in" and not (tmp_path / "a").exists()
    assert clean(tmp_path / "missing") == []
