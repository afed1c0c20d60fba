"""Truth values and decimal marks, as they are typed in a box or in an array's entries."""

import re

from examgen.exams.rosters.columns import plain
from examgen.responses.arithmetic import Unreadable

TRUTHS = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "wahr", "w", "richtig", "r", "ja"], True),
    **dict.fromkeys(["vrai", "v", "oui", "verdadero", "si"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0", "falsch", "nein", "faux", "non"], False),
    "falso": False,
}
DECIMAL_COMMA = re.compile(r"(?<![0-9.,])([0-9]+),([0-9]+)(?![0-9.]|,[0-9])")
TWO_WAYS = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2})([.,])([0-9]{3})(?![0-9.,])")
RAISED_DOT = re.compile(r"(?<=[0-9])[·⋅∙](?=[0-9])")  # a product, or a British decimal point
EMPTY_SET = re.compile(
    r"(?i)(?:[∅ø]|\\?(?:empty(?: ?set)?|varnothing)|none|no solutions?|keine|aucun|ninguno)\.?"
    r"|\{\s*\}"
)
_BOTH_SIGNS = re.compile(r"±|\+/?-|\\pm")


def alternatives(text: str) -> list[str]:
    """The two values of `1 ± 2`, for a key that is a set. Any other text is one value."""
    if len(_BOTH_SIGNS.findall(text)) != 1:
        return [text]
    return [_BOTH_SIGNS.sub(sign, text) for sign in "+-"]


def truth(text: str) -> bool:
    if (value := TRUTHS.get(plain(text))) is None or text.startswith("-") or "?" in text:
        raise Unreadable("is neither true nor false")
    return value


def refuse_thousands(text: str, comma: bool) -> None:
    for both in () if comma else TWO_WAYS.finditer(text):
        if both[2] == ",":
            raise Unreadable(f"could mean {both[1]}.{both[3]} or {both[1]}{both[3]}")
