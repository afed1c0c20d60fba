"""A wording as a neutral tree, from which LaTeX and HTML are both written."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from examgen.errors import ExamgenError
from examgen.text.brackets import Neighbours, neighbours
from examgen.text.model import SLOT, Wording

CODE = r"^[ \t]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?^[ \t]*(?P=fence)|(?P<ticks>`+).+?(?P=ticks)"
_INSIDE = r"(?:\\text\{[^{}]*\}|\\.|[^$\\\n]|\n(?![ \t]*\n))+?"
# Maths is masked before Markdown is parsed, so that `*`, `_` and `|` inside it are safe.
# A dollar before a number is money unless a closing dollar hugs the maths: "$5 or $6-$7".
MATHS = re.compile(
    rf"{CODE}|\$\$(?P<display>.+?)\$\$"
    rf"|\$(?=[\d{SLOT}])(?P<strict>(?>{_INSIDE}(?=\$)))(?<!\s)\$(?!(?<=[-–/,(]\$)[\d{SLOT}])"
    rf"|\$(?![\d{SLOT}])(?P<inline>(?>{_INSIDE}(?=\$)))\$"
    r"|\\\((?P<round>(?:(?!\n\s*\n).)+?)\\\)"
    rf"|(?P<squared>{SLOT}(?:\d+\ue001)?[²³])"  # so that -5 gets its brackets
    # Markdown's own \[1\] is a pair of brackets.
    r"|\\\[(?P<square>(?=(?:(?!\\\]).)*?[=^_\\+\ue000](?!\]))(?:(?!\n\s*\n).)+?)\\\]"
    r"|(?P<command>\\(?:text(?:bf|it|tt)|emph|underline|d?frac|sqrt|begin)\{)|\\.",
    re.DOTALL | re.MULTILINE,
)
FORMULAS = dict.fromkeys(("strict", "inline", "round", "squared"), "maths")
FORMULAS |= dict.fromkeys(("display", "square"), "display")
_END, _MASK = "\ue001", "\ue002"
_HOLE = re.compile(rf"([{SLOT}{_MASK}])(\d+){_END}")
_CONTAINERS = {
    "bullet_list": "bullets",
    "ordered_list": "numbers",
    "list_item": "item",
    "blockquote": "quote",
    "heading": "paragraph",
    "tr": "row",
    "th": "cell",
    "td": "cell",
    "em": "emphasis",
    "hr": "rule",
    "softbreak": "newline",
    "hardbreak": "break",
}


@dataclass(frozen=True)
class Node:
    """Blocks: paragraph, bullets, numbers, item, quote, table, row, cell, listing, raw, rule.

    Inline: text, value, maths, display, code, emphasis, strong, link, newline, break.
    """

    kind: str
    children: tuple["Node", ...] = ()
    text: str = ""  # also a link's address, a cell's alignment, a list's first number
    line: int = 0  # in the question file, of what follows
    index: int = 0  # of a value, among its text's values
    around: Neighbours | None = None  # of a value in maths


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    options = {"html": False, "typographer": True}
    return MarkdownIt("commonmark", options).enable(["table", "smartquotes"]).disable("code")


@lru_cache(maxsize=50_000)
def tree(wording: Wording) -> tuple[Node, ...]:
    return _Reader(wording).read()


class _Reader:
    def __init__(self, wording: Wording) -> None:
        first, *rest = wording.source.split(SLOT)
        self.source = first + "".join(f"{SLOT}{i}{_END}{after}" for i, after in enumerate(rest))
        self.file_lines = wording.lines or (0,)
        self.maths: list[tuple[Node, int]] = []
        self.starts: list[int] = []  # for each line of the masked text, its line in the source
        self.at = 0

    def read(self) -> tuple[Node, ...]:
        from markdown_it.tree import SyntaxTreeNode

        masked = MATHS.sub(self._mask, self.source)
        at = 0
        for line in masked.split("\n"):
            self.starts.append(at)
            at += 1 + sum(self.maths[int(n)][1] for kind, n in _HOLE.findall(line) if kind == _MASK)
        return self._children(SyntaxTreeNode(_parser().parse(masked)))

    def _line(self, at: int) -> int:
        return self.file_lines[min(at, len(self.file_lines) - 1)]

    def _mask(self, found: re.Match[str]) -> str:
        kind = found.lastgroup
        # Only a question's body has lines. A title is text, whatever it holds.
        if kind is None or not (kind in FORMULAS or (kind == "command" and self._line(0))):
            return found[0]
        at, source = self.source.count("\n", 0, found.start()), found[kind]
        if kind == "command":
            cause = f"`{source}` is LaTeX, but stands in text, where it would print as typed"
            cure = "put maths in $…$, write **bold** or *italics*, or put code in backticks"
            raise ExamgenError(cause, line=self._line(at), cure=cure)
        children = []
        for piece in re.finditer(rf"{_HOLE.pattern}|\n|[^\n{SLOT}]+", source):
            if piece[1]:
                sides = source[: piece.start()], source[piece.end() :]
                around = neighbours(*(_HOLE.sub(SLOT, side) for side in sides))
                children.append(Node("value", index=int(piece[2]), around=around))
            elif piece[0] == "\n":
                at += 1
                children.append(Node("newline", line=self._line(at)))
            else:
                children.append(Node("text", text=piece[0]))
        line = self._line(at - source.count("\n"))
        node = Node(FORMULAS[kind], tuple(children), source, line)
        self.maths.append((node, source.count("\n")))
        return f"{_MASK}{len(self.maths) - 1}{_END}"

    def _children(self, parent: Any) -> tuple[Node, ...]:
        return tuple(node for child in parent.children for node in self._nodes(child))

    def _nodes(self, node: Any) -> tuple[Node, ...]:
        if node.map:
            self.at = node.map[0]
        self.at += node.type in ("softbreak", "hardbreak", "fence")
        line = self._line(self.starts[min(self.at, len(self.starts) - 1)])
        match node.type:
            case "inline" | "thead" | "tbody" | "image":
                return self._children(node)
            case "text":
                return self._pieces(node.content)
            case "code_inline":
                return (Node("code", self._pieces(node.content)),)
            case "fence":
                kind = "raw" if node.info.strip() == "{=latex}" else "listing"
                return (Node(kind, self._pieces(node.content.rstrip("\n")), line=line),)
        text = str(node.attrs.get("href") or node.attrs.get("start") or node.attrs.get("style", ""))
        kind = _CONTAINERS.get(node.type, node.type)
        return (Node(kind, self._children(node), text.removeprefix("text-align:"), line),)

    def _pieces(self, text: str) -> tuple[Node, ...]:
        first, *rest = _HOLE.split(text)
        nodes = [Node("text", text=first)]
        for kind, number, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            hole = self.maths[int(number)][0] if kind == _MASK else Node("value", index=int(number))
            nodes += [hole, Node("text", text=after)]
        return tuple(node for node in nodes if node.kind != "text" or node.text)
