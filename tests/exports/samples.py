"""Questions that several tests of exports use."""

import io
import re

from PIL import Image

import examgen
from support import exam, source

MIXED = source(
    r"""
    A layer has @{n} inputs.

    ## Part (1.5 points)
    How many weights do 3 units have?
    ### Answer: `3 * n`
    WORKED: three times @{n}.
    ### Mistake (0.5 points): `n`
    Counted one unit: $\frac{1}{3}$ of them.

    ## Part (2 points)
    Prove it.
    ### Answer
    MODEL proof.
    ### Rubric
    - (2) CRITERION met.

    ## Part (1 point)
    Double your answer to (a).
    ### Answer: `6 * n`
    """,
    draw="n = draw.integer(100, 999)",
)
THREE_OF_FIVE = source(
    """
    ## Part (3 points)
    Which?
    - [x] one {last}
    - [x] two {last}
    - [x] three {last}
    - [ ] four {last}
    - [ ] five {last}
    """
)
STATEMENTS = source(
    """
    ## Part (3 points, true/false)
    Judge.
    - [x] $1 < 2$ {last}
    - [ ] $2 < 1$ {last}
      > REASON given.
    - [x] $0 < 1$ {last}
    """
)


def answering(expression, brackets="2 points", after="", solve="from fractions import Fraction"):
    return source(f"## Part ({brackets})\nWhat?\n### Answer: `{expression}`\n{after}", solve=solve)


def exported(folder, to, questions, settings="variants: 2"):
    return examgen.export(exam(folder, questions, settings), to, out=folder / "out")


def save_png(path, colour, size=(40, 20)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, colour).save(path)
    return path.read_bytes()


def colours(png):
    return {colour for _, colour in Image.open(io.BytesIO(png)).convert("RGB").getcolors(1 << 24)}


def inputs_of(stem):
    return int(re.search(r"has (\d+) inputs", stem)[1])
