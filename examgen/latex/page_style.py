"""The measures of a page, in TeX's points. Python and TeX both take them from here."""

from dataclasses import dataclass

CM = 72.27 / 2.54
_PAPER_HEIGHTS = {"a4": 845.04, "letter": 794.97}


@dataclass(frozen=True)
class PageStyle:
    paper: str = "a4"
    text_width: float = 470
    top: float = 32  # from the paper's edge to the header
    margins: float = 134  # above and below the text together, with header and footer
    line: float = 13.6  # the height of a line of text
    gap: float = 10  # under every part
    large_print_scale: float = 1.65  # from 11 pt to 18 pt

    @property
    def text_height(self) -> float:
        return _PAPER_HEIGHTS[self.paper] - self.margins

    @property
    def latex(self) -> str:
        """The same measures, as the commands that machinery.tex reads."""
        commands = {
            "egtextwidth": f"{self.text_width:g}pt",
            "egtop": f"{self.top:g}pt",
            "egmargins": f"{self.margins:g}pt",
            "egscale": f"{self.large_print_scale:g}",
        }
        return "".join(f"\\def\\{name}{{{value}}}\n" for name, value in commands.items())
