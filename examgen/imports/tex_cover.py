"""Tells the cover of a LaTeX exam from the text that introduces its first questions."""

import re

from examgen.imports.tex_tokens import PAR, Tokens, spelled, split

_ENDS_COVER = (r"\newpage", r"\clearpage", r"\cleardoublepage", r"\pagebreak", r"\maketitle")
# A title in large letters, a line for a name or under a header, and the sums and tables of points.
_ON_COVER = re.compile(
    r"\\(?:Large|LARGE|[hH]uge|h?rule|hrulefill|dotfill|num(?:questions|points|pages)"
    r"|\w*(?:grade|point)table)(?![A-Za-z])|\\u(?:nder)?line\{\\hspace|\\_\\_|\\begin\{coverpages\}"
)


def cover_and_rest(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Divide what stands before the first question. The cover ends with its last typical sign."""
    end = start = 0
    for paragraph in split(tokens, (PAR, r"\section", r"\subsection", *_ENDS_COVER)):
        if _ON_COVER.search(spelled(paragraph)):
            end = start + len(paragraph)
        elif paragraph and paragraph[0] in _ENDS_COVER:
            end = start + 1
        start += len(paragraph)
    return tokens[:end], tokens[end:]
