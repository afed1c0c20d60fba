import re
from fractions import Fraction

import numpy as np
import pytest

from examgen.figures.text import text
from examgen.support.errors import ExamgenError

SAMPLES = [
    "Validation loss", "WWW MMM", "fill it", "stay, $+1$", "$-12.5$", r"$\hat y$", r"$\hat{W}_1$",
    r"$\theta_{t+1}$", "$x_i^2$", r"$W^{(1)}$", r"$\frac{1}{2}$", r"$-\tfrac{13}{4}$", "$f'(x)$",
    r"$\mu \pm 2\sigma$", r"$32 \times 32 \times 3$", r"$p(y \mid x)$", r"$\mathbf{h}_{\ell-1}$",
    r"\textbf{Bold words}", r"$\mathrm{ReLU}(Wx + b)$", r"$\log p$", "$10^{-3}$", "$(-1, 2)$",
    r"$\nabla_w \mathcal{L}$", "$a$: $p=1/4$, $r=-1$", r"$\frac{\partial L}{\partial w}$",
    r"$L_{\text{reg}}$", "50% & #1", "σ² ≤ 1", "$θ_1 → 0$", "$e^{-x^2}$", r"$\|w\|^2$",
]  # fmt: skip


def test_estimates_cover_what_tex_sets_without_much_waste(typeset):
    lines = [line for size in (8, 9, 10) for sample in SAMPLES for line in text(sample, size).lines]
    body = "\n".join(
        rf"\fontsize{{{line.size}}}{{12}}\selectfont\sbox0{{{line.text}}}"
        r"\typeout{BOX \the\wd0,\the\ht0,\the\dp0}"
        for line in lines
    )
    boxes = re.findall(r"BOX (.*)pt,(.*)pt,(.*)pt", typeset(body + " x")[1])
    for line, box in zip(lines, boxes, strict=True):
        width, height, depth = map(float, box)
        assert not line.guessed, line.text
        assert width - 0.3 <= line.width <= 1.3 * width + 2, line
        assert height <= line.height + 0.3 and depth <= line.depth + 0.3, line


@pytest.mark.parametrize(
    ("value", "lines"),
    [
        (-3, ["$-3$"]),
        (np.int64(2), ["$2$"]),
        (Fraction(-1, 2), ["$-1/2$"]),
        (0.1 + 0.2, ["$0.3$"]),
        (-0.0, ["$0$"]),
        (np.array([1, -2]), ["$(1, -2)$"]),
        ("a\n\nb", ["a", "b"]),
        (r"a \\ $\binom{1}{2}$", ["a", r"$\binom{1}{2}$"]),
        ("5% of R&D", [r"5\% of R\&D"]),
        ("Größe", ["Größe"]),
        (None, []),
    ],
)
def test_values_print_as_labels(value, lines):
    assert [line.text for line in text(value).lines] == lines


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        ("x_1", "outside maths"),
        (r"\alpha", "outside maths"),
        ("$x", "unclosed"),
        ("a}", "stray"),
        ("$\theta$", "control character"),
        ("中", "cannot set"),
        ("x" * 1000, "too many"),
        (float("nan"), "finite"),
        (object(), "finite"),
    ],
)
def test_a_label_that_would_stop_tex_is_refused_with_a_cure(label, cause):
    with pytest.raises(ExamgenError, match=cause) as caught:
        text(label)
    assert caught.value.cure
