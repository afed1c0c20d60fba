import re
import string
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examgen.escaping import symbols
from examgen.escaping.escape import escape, escape_maths


def printed(folder, body):
    (folder / "page.tex").write_text(
        r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,amsmath,amssymb}"
        rf"\tracinglostchars=3\pagestyle{{empty}}\begin{{document}}{body}\end{{document}}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "page.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    return subprocess.check_output(["pdftotext", "-raw", "page.pdf", "-"], cwd=folder, text=True)


def test_text_comes_out_of_the_pdf_as_it_went_in(tmp_path):
    lines = [
        string.punctuation,
        r"a--b---c <<x>> ,,y'' ``z !` ?` ^^41 \input{x} [1] O'Brien",
        "Zoë Łukasz Şahin Straße “so” – 5 € ½ α ≤ β × ∞",
    ]
    text = printed(tmp_path, "\n\n".join(map(escape, lines)))
    assert "".join(text.split()) == "".join("".join(lines).split())


def test_every_known_symbol_compiles_in_text_and_in_maths(tmp_path):
    chars = [*symbols.MATHS, *symbols.TEXT, *symbols.SUPERSCRIPTS, *symbols.SUBSCRIPTS]
    chars += [*map(chr, range(0xA0, 0x100)), *"ŷșķőąℝ𝒩𝐱𝜽⅓", "x̄", "θ̂"]
    body = " ".join(f"{escape(c)} ${escape_maths(f'a{c}b')}$" for c in chars)
    assert body.isascii()
    assert "∇" in printed(tmp_path, body)


def test_an_ordinary_hyphen_is_left_alone():
    assert escape("Jean-Luc") == "Jean-Luc"


def test_characters_without_ink_vanish_and_accents_compose():
    assert escape("Zo\u200be\u0308\x00\r\nLi\u202e") == escape("Zoë Li")


@pytest.mark.parametrize("text", ["Nguyễn Thị", "Γ. Νίκος ο Παπάς", "王小明", "محمد (علي)"])
def test_other_scripts_are_wrapped_whole(text):
    assert escape(f"1: {text}") == rf"1: \egscript{{{text}}}"


@pytest.mark.parametrize(
    ("typed", "tex"),
    [
        ("αx≤−2", r"\alpha x\leq -2"),
        ("x⁻¹+ŷ₁", r"x^{-1}+{\hat{y}}_{1}"),
        ("5% \\% a\\\\%\nb", r"5\% \% a\\\% b"),
        (r"\text{é {≤} $≤$}≤", r"\text{\'{e} {\ensuremath{\leq}} $\leq $}\leq "),
        (r"\frac{a_1}{\{b\}}", r"\frac{a_1}{\{b\}}"),
    ],
)
def test_unicode_in_maths_becomes_commands(typed, tex):
    assert escape_maths(typed) == tex


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("\\{}%^ a-\u0301\u200dЖαβγ(\n²"))
def test_any_text_gives_one_balanced_line_with_no_latex_inside_a_run(text):
    tex = re.sub(r"\\egscript\{[^\\{}%#$&^_~\n]+\}", "", escape(text))
    assert tex.isascii() and tex.isprintable()
    bare = re.sub(r"\\.", "", tex)
    assert bare.count("{") == bare.count("}") and not re.search("[%#$&]", bare)
    assert "\n" not in escape_maths(text)
