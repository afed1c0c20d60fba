import os
import shutil
import sys

import pytest

from examgen.latex import font_files
from examgen.latex.installation import setup
from examgen.latex.programs import find_engine
from examgen.support.errors import ExamgenError

TEX = {name: shutil.which(name) for name in ("pdflatex", "lualatex", "kpsewhich")}
ENV = shutil.which("env")


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Root on a Linux machine with only the fake programs that a test adds; they log calls."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr("examgen.latex.programs.TEX_FOLDERS", ())
    (tmp_path / "env").symlink_to(ENV)

    def add(name, script=""):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "{name} $*" >> {tmp_path}/log\n{script}\n')
        (tmp_path / name).chmod(0o755)

    yield add
    font_files.forget()


def link_tex(folder):
    return "\n".join(f"/bin/ln -sf {path} {folder}/{name}" for name, path in TEX.items())


def test_a_complete_tex_gets_one_line():
    said = []
    setup(said.append)
    assert said == ["TeX is ready."]


def test_a_build_without_tex_names_setup(program):
    with pytest.raises(ExamgenError, match="examgen setup"):
        find_engine("pdflatex")


def test_apt_updates_then_installs_through_sudo(program, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    program("sudo", 'exec "$@"')
    program("apt-get", f'[ "$DEBIAN_FRONTEND" = noninteractive ] || exit 1\n{link_tex(tmp_path)}')
    said = []
    setup(said.append)
    ran = [line for line in (tmp_path / "log").read_text().splitlines() if "sudo" in line]
    assert [line.strip() for line in said[1:]] == [*ran, "TeX is ready."]
    assert ran[0].endswith("update") and "--no-install-recommends" in ran[1]
    assert "texlive-pictures lmodern texlive-luatex fonts-dejavu-core" in ran[1]


@pytest.mark.parametrize("manager", ["apt-get", "dnf", "pacman", "zypper", "tlmgr"])
def test_an_install_that_brings_nothing_is_reported(program, manager):
    program(manager)
    with pytest.raises(ExamgenError, match=f"{manager} finished, but TeX still lacks pdflatex"):
        setup(lambda line: None)


def test_only_the_missing_package_is_asked_for_and_a_failure_gives_the_command(program, tmp_path):
    for name in ("pdflatex", "lualatex"):
        (tmp_path / name).symlink_to(TEX[name])
    program("kpsewhich", f'{TEX["kpsewhich"]} "$@" | /usr/bin/env PATH=/usr/bin:/bin grep -v tikz')
    program("apt-get", "exit 100")
    with pytest.raises(ExamgenError, match=r"(?s)status 100.*=120 texlive-pictures`"):
        setup(lambda line: None)


def test_without_sudo_nothing_runs(program, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    program("apt-get")
    with pytest.raises(ExamgenError, match=r"as root, run .*apt-get install"):
        setup()
    assert not (tmp_path / "log").exists()


@pytest.mark.parametrize(("system", "command"), [("darwin", "brew"), ("win32", "winget")])
def test_other_systems_get_their_own_command(program, monkeypatch, system, command):
    monkeypatch.setattr(shutil, "which", lambda name, path=None: None)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(ExamgenError, match=f"{command} install"):
        setup()
