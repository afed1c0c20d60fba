"""Find TeX, and install whatever of it is missing."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from examgen.latex import font_files
from examgen.latex.programs import LUA_FILES, find_engine, tex_files, which
from examgen.support.errors import ExamgenError, clip

READY = "TeX is ready."


class Need(NamedTuple):
    """A part of TeX. It is installed if these programs and files exist. `packages` gives its
    package names for each package manager."""

    programs: tuple[str, ...]
    files: tuple[str, ...]
    packages: dict[str, str]


def _packages(apt: str, dnf: str, pacman: str, zypper: str, tlmgr: str) -> dict[str, str]:
    return {"apt-get": apt, "dnf": dnf, "pacman": pacman, "zypper": zypper, "tlmgr": tlmgr}


_BASE = "texlive-collection-latex"
_RECOMMENDED = "texlive-collection-latexrecommended"
_PICTURES = "texlive-collection-pictures"
_LUA = "texlive-luahbtex texlive-luaotfload texlive-lualibs"
NEEDS = (
    Need(
        ("pdflatex", "kpsewhich"),
        ("article.cls", "amsmath.sty", "amssymb.sty", "graphicx.sty"),
        _packages("texlive-latex-base", _BASE, "texlive-latex", _BASE, "collection-latex amsfonts"),
    ),
    Need(
        (),
        ("booktabs.sty",),
        _packages(
            "texlive-latex-recommended",
            _RECOMMENDED,
            "texlive-latexrecommended",
            _RECOMMENDED,
            "collection-latexrecommended",
        ),
    ),
    Need(
        (),
        ("pict2e.sty", "tikz.sty"),
        _packages("texlive-pictures", _PICTURES, "texlive-pictures", _PICTURES, "pict2e pgf"),
    ),
    Need(
        (),
        ("lmodern.sty", "ec-lmr10.tfm"),
        _packages("lmodern", "texlive-lm", "texlive-fontsrecommended", "texlive-lm", "lm"),
    ),
    Need(
        ("lualatex",),
        LUA_FILES,
        _packages("texlive-luatex", _LUA, "texlive-luatex", _LUA, "luahbtex luaotfload lualibs"),
    ),
)
SERIF_FONT = _packages(
    "fonts-dejavu-core", "dejavu-serif-fonts", "ttf-dejavu", "dejavu-fonts", "dejavu"
)
SERIF_SAMPLE = "Nguyễn Ελένη Жанна"

# These are the arguments of each command to run. The package names are added to the last one.
STEPS = {
    "apt-get": ("update", "install -y --no-install-recommends -o DPkg::Lock::Timeout=120"),
    "dnf": ("install -y --setopt=install_weak_deps=False",),
    "pacman": ("-S --needed --noconfirm",),
    "zypper": ("--non-interactive install --no-recommends",),
    "tlmgr": ("update --self", "install"),
}
WHOLE_TEX = {
    "darwin": "run `brew install --cask mactex-no-gui`, or install MacTeX from tug.org/mactex",
    "win32": "run `winget install MiKTeX.MiKTeX`, or install TeX Live from tug.org/texlive",
}


def setup(say: Callable[[str], None] = print) -> None:
    """Install the missing parts of TeX with the system's package manager, and verify them."""
    missing, packages = _missing()
    if not missing:
        say(READY)
        return
    lack = f"TeX lacks {clip(', '.join(missing))}" if which("pdflatex") else "TeX is not installed"
    manager = _manager()
    if manager is None:
        cure = WHOLE_TEX.get(sys.platform, "install TeX Live from tug.org/texlive")
        if sys.platform == "win32" and which("miktex"):
            cure = f"run `miktex packages install {' '.join(_miktex(packages))}`"
        raise ExamgenError(lack, cure=f"{cure}; then run `examgen setup` in a new terminal")
    names = [name for choices in packages for name in choices[manager].split()]
    elevate = _needs_root(manager)
    commands = _commands(manager, names, sudo=elevate)
    if elevate and not shutil.which("sudo"):
        typed = " && ".join(map(shlex.join, _commands(manager, names, sudo=False)))
        raise ExamgenError(f"{lack}, and installing needs root", cure=f"as root, run `{typed}`")
    say(f"{lack}. Running:")
    for command in commands:
        say(f"  {shlex.join(command)}")
    by_hand = f"run `{' && '.join(map(shlex.join, commands))}`"
    for command in commands:
        # An update often fails because of one broken package source, so only the last step counts.
        status = _run(command)
        if status and command is commands[-1]:
            raise ExamgenError(
                f"{manager} could not install TeX (exit status {status})",
                cure=f"fix the problem that it reports above, then {by_hand}",
            )
    missing, _ = _missing()
    if missing:
        raise ExamgenError(
            f"{manager} finished, but TeX still lacks {clip(', '.join(missing))}",
            cure=f"check that no other TeX comes first on your PATH, then {by_hand}",
        )
    say(READY)


def _missing() -> tuple[list[str], list[dict[str, str]]]:
    """The missing programs and files, and the packages that provide them."""
    found = tex_files(name for need in NEEDS for name in need.files)
    missing, packages = [], []
    for need in NEEDS:
        absent = [name for name in need.programs if not which(name)]
        absent += [name for name in need.files if name not in found]
        if absent:
            missing += absent
            packages.append(need.packages)
    font_files.forget()
    if not which("lualatex") or not all(map(font_files.font_for, SERIF_SAMPLE.split())):
        missing.append("a font for Latin, Greek and Cyrillic")
        packages.append(SERIF_FONT)
    return missing, packages


def _manager() -> str | None:
    """The manager of the TeX in use. System packages cannot extend a separate TeX Live."""
    tlmgr = which("tlmgr")
    if tlmgr and not str(Path(tlmgr).resolve()).startswith(("/usr/share/", "/usr/bin/")):
        return "tlmgr"
    if sys.platform in WHOLE_TEX:
        return None
    return next((name for name in STEPS if name != "tlmgr" and shutil.which(name)), None)


def _needs_root(manager: str) -> bool:
    if not hasattr(os, "geteuid") or os.geteuid() == 0:
        return False
    return manager != "tlmgr" or not os.access(Path(find_engine("tlmgr")).resolve(), os.W_OK)


def _commands(manager: str, packages: list[str], sudo: bool) -> list[list[str]]:
    # sudo resets both the PATH and the environment.
    start = [find_engine("tlmgr") if manager == "tlmgr" else manager]
    if manager == "apt-get":
        start = ["env", "DEBIAN_FRONTEND=noninteractive", *start]
    commands = [["sudo"] * sudo + start + step.split() for step in STEPS[manager]]
    commands[-1] += packages
    return commands


def _miktex(packages: list[dict[str, str]]) -> list[str]:
    """MiKTeX shares TeX Live's names for packages, but has no collections."""
    collections = {
        "collection-latex": "amsmath graphics",
        "collection-latexrecommended": "booktabs",
    }
    names = [name for choices in packages for name in choices["tlmgr"].split()]
    return [collections.get(name, name) for name in names if name != "luahbtex"]


def _run(command: list[str]) -> int:
    sys.stdout.flush()  # Our output must appear before the installer's.
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL).returncode
    except OSError:
        return 127
