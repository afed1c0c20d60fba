import re
import subprocess

import pytest

from examgen.escaping.escape import escape
from examgen.latex import font_files, fonts
from examgen.latex.fonts import needs_unicode, require_printable, unicode_preamble
from examgen.support.errors import ExamgenError


def typeset(folder, body):
    """The words of the PDF, each with its left and bottom edge."""
    lua = needs_unicode(body)
    (folder / "page.tex").write_text(
        r"\documentclass[11pt]{article}\usepackage[T1]{fontenc}"
        r"\usepackage{lmodern,amsmath,amssymb,graphicx,color,pict2e}"
        + (unicode_preamble(body) if lua else "")
        + rf"\pagestyle{{empty}}\begin{{document}}{body}\end{{document}}",
        encoding="utf-8",
    )
    engine = "lualatex" if lua else "pdflatex"
    command = [engine, "-no-shell-escape", "-interaction=nonstopmode", "page.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    boxes = subprocess.check_output(["pdftotext", "-bbox", "page.pdf", "-"], cwd=folder, text=True)
    words = re.findall(r'xMin="([\d.]+)"[^>]*yMax="([\d.]+)">([^<]*)', boxes)
    return [(word, float(x), float(y)) for x, y, word in words]


def test_only_other_scripts_need_the_unicode_engine():
    assert not needs_unicode(escape(r"Zoë Łukasz α ≤ Δθ \egscript{x}"))
    assert needs_unicode(escape("Жанна"))


def test_names_print_intact_and_in_bold(tmp_path):
    names = "Nguyễn Thị Hà Ελένη Жанна"
    words = typeset(tmp_path, rf"{escape(names)}\par\textbf{{{escape('Жанна')}}}")
    assert [word for word, _, _ in words] == [*names.split(), "Жанна"]
    assert b"Bold" in subprocess.check_output(["pdffonts", tmp_path / "page.pdf"])


def test_hebrew_runs_from_right_to_left(tmp_path):
    letters = sorted(typeset(tmp_path, escape("דנה 12 לוי")), key=lambda word: -word[1])
    assert "".join(letter for letter, _, _ in letters) == "דנה12לוי"


def test_chinese_breaks_across_lines(tmp_path):
    if not font_files.font_for("王小明"):
        pytest.skip("no Chinese font is installed")
    words = typeset(tmp_path, escape("王小明" * 40))
    assert "".join(word for word, _, _ in words) == "王小明" * 40
    assert len({y for _, _, y in words}) > 2


def test_other_text_lands_in_the_same_place_under_both_engines(tmp_path):
    prose = escape("Straße, Łódź: a well-known α ≤ 5 € bound -- or so. ") * 9
    rest = rf"\par {prose} raw ß \[\frac{{x^2}}{{\sqrt y}}\] \fbox{{End}}"
    plain, mixed = (typeset(tmp_path, rf"\strut {escape(name)}{rest}")[1:] for name in ("Ann", "Ễ"))
    assert [word for word, _, _ in plain] == [word for word, _, _ in mixed]
    for (_, *here), (_, *there) in zip(plain, mixed, strict=True):
        assert here == pytest.approx(there, abs=0.3)


def test_a_missing_font_names_the_characters_the_script_and_the_package(monkeypatch):
    monkeypatch.setattr(font_files, "font_for", lambda text: None)
    for check in (require_printable, lambda text: unicode_preamble(escape(text))):
        with pytest.raises(ExamgenError, match=r"(?s)राम.*Devanagari.*fonts-noto-core"):
            check("राम")


def test_a_private_use_character_is_refused_not_dropped():
    with pytest.raises(ExamgenError, match="E000"):
        require_printable("Li \ue000")


def test_a_missing_engine_names_setup(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("examgen.latex.programs.TEX_FOLDERS", ())
    fonts._has_engine.cache_clear()
    require_printable("Zoë")
    with pytest.raises(ExamgenError, match=r"(?s)Cyrillic.*examgen setup"):
        require_printable("Жанна")
