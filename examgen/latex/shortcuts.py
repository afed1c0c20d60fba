"""The only place that reaches into LaTeX's internals, to make a long run of TeX faster.

It is used only where no LaTeX of the user's own is in the preamble, since that may need the hooks.
Each step first asks whether the internal command exists, so another LaTeX only runs slower.
"""

import re

# Load only the fonts that examgen uses, and skip the hooks at each page and each paragraph.
SHORTCUTS = r"""\pdfmapfile{lm.map}\pdfmapfile{+symbols.map}\pdfmapfile{+euler.map}
\pdfmapfile{+cm.map}\pdfmapfile{+latxfont.map}\def\DoNotLoadEpstopdf{}
\ifcsname tex_shipout:D\endcsname
\expandafter\let\csname eg@shipout\expandafter\endcsname\csname tex_shipout:D\endcsname\fi
\ifcsname para_end:\endcsname\csname tex_everypar:D\endcsname{\the\everypar}%
\expandafter\let\expandafter\par\csname tex_par:D\endcsname\let\endgraf\par
\expandafter\let\csname @@par\endcsname\par\fi
"""
_OWN_FONT = re.compile(r"\\(?:fontfamily|fontencoding|usefont|newfont|font)\b")


def with_all_fonts(latex: str) -> str:
    """Load the full list of fonts after all, where a question picks a font of its own."""
    if "font" in latex and _OWN_FONT.search(latex):
        return rf"\ifdefined\pdfmapfile\pdfmapfile{{=pdftex.map}}\fi {latex}"
    return latex
