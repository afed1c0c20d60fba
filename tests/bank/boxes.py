"""A bundled question's answers, without the labels of their boxes."""

from string import ascii_lowercase

from bank.showing import shown


def boxes(capsys, question, seed=1, **pins):
    """Each part's answer by its letter; a part with several boxes gives a list of them."""
    answers = shown(capsys, question, seed, **pins)[1]
    values = [list(answer.values()) if isinstance(answer, dict) else answer for answer in answers]
    return dict(zip(ascii_lowercase, values, strict=False))
