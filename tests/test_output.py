import itertools
import subprocess
import sys

from examgen.output import output_folder
from support import write

NAMES = ("papers/1.pdf", "keys/1.pdf", "print.pdf")
KILLED = f"""
import os, sys
from pathlib import Path
from examgen.output import output_folder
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
