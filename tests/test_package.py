"""examgen works when installed, away from its checkout."""

import os
import subprocess
import sys

from support import ROOT, pdf_text


def test_a_wheel_builds_the_sample_exam(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    subprocess.run([*pip, "install", *options, "--target", tmp_path / "site", ROOT], check=True)
    script = "import examgen; print(examgen.__file__); examgen.build('sample', variants=1)"
    done = subprocess.run(
        [sys.executable, "-c", script + "; examgen.init('course')"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert (done.stderr, done.stdout.startswith(str(tmp_path / "site"))) == ("", True)
    assert "ANSWER KEY" in pdf_text(tmp_path / "build/sample/keys/001.pdf")
    assert (tmp_path / "course/exam.yaml").exists()
