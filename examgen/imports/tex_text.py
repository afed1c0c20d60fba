"""LaTeX's running text as Markdown. Only formulas and drawings stay LaTeX."""

import re
from functools import cache
from typing import Any

from examgen.imports import allowed_tex, markup, pictures
from examgen.imports.markup import BLANK, BREAK, PARAGRAPH
from examgen.imports.model import Question
from examgen.imports.sources import Folder
from examgen.imports.tex_macros import FAULT, UNREAD
from examgen.imports.tex_tokens import PAR, Stream, Tokens, Verbatim, spelled, split
from examgen.support.errors import ExamgenError, clip


def _shapes(table: str) -> dict[str, str]:
    """Each entry is a name and the shape of its arguments, as in `vspace*{`."""
    return dict(re.findall(r"([A-Za-z]+)([*\[{]*)", table))


# Commands that only arrange the page, which examgen does in its own way.
_LAYOUT = _shapes(
    """footnotemark[ allowdisplaybreaks[ sloppy frenchspacing raggedcolumns
    vspace*{ hspace*{ newpage clearpage cleardoublepage pagebreak[ nopagebreak[ filbreak goodbreak
    vfill hfill hfil vfil noindent indent centering raggedright raggedleft bigskip medskip smallskip
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc normalfont
    rmfamily sffamily scshape upshape mdseries selectfont fontsize{{ color[{ label{ index{ relax
    protect xspace strut null leavevmode setlength{{ addtolength{{ setcounter{{ addtocounter{{
    stepcounter{ thispagestyle{ pagestyle{ columnbreak needspace{ Needspace*{ enlargethispage*{
    hline toprule[ midrule[ bottomrule[ cline{ addlinespace[ endhead endfirsthead arraybackslash
    rowcolor[{ cellcolor[{ phantom{ vphantom{ hphantom{ hrule makeatletter makeatother lstset{
    fillwithlines{ fillwithdottedlines{ fillwithgrid{ makeemptybox{ droppoints droptotalpoints
    addpoints noaddpoints printanswers noprintanswers qformat{ checkboxchar{ checkedchar{
    CorrectChoiceEmphasis{ pointsinmargin pointsinrightmargin bracketedpoints boxedpoints
    extrawidth{ captionsetup{ usetikzlibrary{ tikzset{ graphicspath{ ignorespaces unskip
    AMCBoxedAnswers AMCnoCompleteMulti AMCcompleteMulti QuestionIndicative AMClabel{ AMCnobloc
    begingroup endgroup global long doublespacing singlespacing onehalfspacing nobreak allowbreak"""
)
# Of these, only the last argument is text.
_WRAPPERS = _shapes(
    """text{ textrm{ textsf{ textsc{ textup{ textnormal{ textmd{ mbox{ hbox{ fbox{ makebox[[{
    framebox[[{ parbox[[[{{ raisebox{[[{ scalebox{[{ resizebox*{{{ textcolor[{{ colorbox{{
    fcolorbox{{{ centerline{ uplevel{ fullwidth{ caption*[{ captionof{{ href{{ shortstack[{
    makecell[{ multirow{{{ multicolumn{{{ rotatebox[{{ url{
    MakeUppercase{ subfloat[{ marginpar{ adjustbox{{"""
)
_PLAIN_ENVIRONMENTS = _shapes(
    """center flushleft flushright quote quotation figure[ table[ minipage[[[{ multicols{ samepage
    wrapfigure[{{ subfigure[{ small footnotesize large framed mdframed[ tcolorbox[ spacing{
    proof[ EnvUplevel
    EnvFullwidth questions parts subparts subsubparts onlypaper sloppypar adjustwidth{{"""
)
_TABLES = _shapes("tabular[{ tabularx{{ tabulary{{ longtable[{")
_BOLD = ("textbf", "bf", "bfseries", "section", "subsection", "subsubsection", "paragraph")
_ITALIC = ("emph", "textit", "textsl", "underline", "uline", "ul", "em", "it", "itshape", "sl")
_SWITCHES = ("bf", "bfseries", "em", "it", "itshape", "sl", "tt", "ttfamily")
_SIGNS = {"quad": " ", "qquad": " ", "enspace": " ", "enskip": " ", "space": " ", "-": "", "/": ""}
_SIGNS |= {
    "@": "",
    "!": "",
    " ": " ",
    ",": "\xa0",
    ";": " ",
    ":": " ",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
}
_SIGNS |= {
    "textbackslash": "\\",
    "textless": "<",
    "textgreater": ">",
    "textasciitilde": "~",
    "slash": "/",
}
_SIGNS |= {sign: sign for sign in "%&#_{}$"} | {"euro": "€"}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": "\xa0"}
_CM = {
    "cm": 1,
    "mm": 0.1,
    "in": 2.54,
    "pt": 0.0351,
    "em": 0.39,
    r"\textwidth": 15,
    r"\linewidth": 15,
}


@cache
def _symbols() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


@cache
def _symbol(latex: str) -> str:
    """The one character that a command such as \\ss or \\'{e} prints, if there is one."""
    if "{" not in latex:
        text = getattr(_symbols().latex_context.get_macro_spec(latex[1:]), "simplify_repl", "")
        return text if isinstance(text, str) and len(text) == 1 else ""
    text = str(_symbols().latex_to_text(latex)).strip()
    return text if len(text) == 1 else ""


class Converter:
    """A reader extends `special` with the commands of its own format."""

    def __init__(
        self, question: Question, folder: Folder, name: str, image_folders: list[str]
    ) -> None:
        self.question, self.folder, self.file = question, folder, name
        self.image_folders = image_folders
        self.solutions: list[str] = []
        self.in_solution = False
        self.names: dict[str, str] = {}  # for each macro that holds a worked-out number

    def special(self, name: str, stream: Stream) -> str | None:
        return None

    def finished(self, tokens: Tokens) -> str:
        return markup.finished(self.text(tokens))

    def solution(self, tokens: Tokens) -> str:
        """Text that only the key shows is set aside."""
        if self.in_solution:
            return self.text(tokens)
        self.in_solution = True
        self.solutions.append(self.finished(tokens))
        self.in_solution = False
        return ""

    def take_solution(self) -> str:
        texts, self.solutions = self.solutions, []
        return PARAGRAPH.join(filter(None, texts))

    def text(self, tokens: Tokens, as_code: bool = False) -> str:
        stream, out, words = Stream(tokens), [], ""
        while token := stream.next():
            if token in self.names:
                words += markup.value(self.names[token], self.question)
            elif token[0] == "\\" and (sign := self._sign(token[1:], stream)) is not None:
                words += sign
            elif token[0] not in "\\${}":
                words += token if as_code else _ligature(token, stream)
            else:
                out += [markup.code(words) if as_code else markup.prose(words)]
                out += [self._markup(token, stream, as_code)]
                words = ""
        return "".join(out) + (markup.code(words) if as_code else markup.prose(words))

    def _sign(self, name: str, stream: Stream) -> str | None:
        if name in tuple("'`^\"~=.cvuHrkdb"):
            return _symbol(f"\\{name}{{{spelled(stream.argument())}}}") or name * (
                not name.isalpha()
            )
        is_known = name in _LAYOUT or name in _WRAPPERS or name in (*_BOLD, *_ITALIC, "item", "par")
        sign = _SIGNS.get(name, (name.isalpha() and not is_known and _symbol(f"\\{name}")) or None)
        if sign is not None and name.isalpha() and stream.peek() != "{":
            stream.skip_spaces()
        return sign

    def _markup(self, token: str, stream: Stream, as_code: bool) -> str:
        name = token[1:]
        if isinstance(token, Verbatim):
            return (markup.code if name == "verb" else markup.listing)(token.content)
        if token in ("{", "}"):
            return self.text(stream.until("}"), as_code) if token == "{" else ""
        if token in ("$", r"\(", r"\["):
            return self._formula(token, stream)
        if token.startswith(FAULT):
            raise ExamgenError(token.removeprefix(FAULT))
        if token.startswith(UNREAD):
            self.question.doubt(token.removeprefix(UNREAD), unfit=True)
            return ""
        if (text := self.special(name, stream)) is not None:
            return text
        if name.startswith("begin{"):
            return self._environment(name[6:-1], stream.environment(token))
        if name in _LAYOUT or name.startswith("end{"):
            stream.arguments(_LAYOUT.get(name, ""))
            return (
                " " if name in ("hspace", "hfill") else PARAGRAPH * (name in ("bigskip", "medskip"))
            )
        if name in _WRAPPERS:
            text = self.text(stream.arguments(_WRAPPERS[name])[-1], as_code)
            return PARAGRAPH + text + PARAGRAPH if "caption" in name else text
        if name in (*_BOLD, *_ITALIC, "texttt", "tt", "ttfamily"):
            inner = stream.until("") if name in _SWITCHES else stream.arguments("*{")[-1]
            text = self.text(inner, as_code or "tt" in name.replace("textit", ""))
            if name.endswith(("line", "ul")) and not text.strip():
                return BLANK
            text = markup.emphasis(text, name in _BOLD) if name in (*_BOLD, *_ITALIC) else text
            return PARAGRAPH + text + PARAGRAPH if name.endswith("section") else text
        return self._command(name, stream)

    def _command(self, name: str, stream: Stream) -> str:
        match name:
            case "par":
                return PARAGRAPH
            case "\\" | "newline" | "linebreak":
                stream.arguments("*[" * (name == "\\"))
                return BREAK
            case "hrulefill" | "dotfill" | "rule":
                stream.arguments("[{{" * (name == "rule"))
                return BLANK
            case "vskip" | "hskip" | "kern" | "itemsep" | "parindent" | "parskip":
                stream.skip_spaces()
                stream.word()
                return " "
            case "ensuremath":
                return self._maths(stream.argument())
            case "textsuperscript" | "up" | "textsubscript":
                raised = "_" if "sub" in name else "^"
                return self._maths([raised, "{", r"\text", "{", *stream.argument(), "}", "}"])
            case "footnote" | "footnotetext":
                return f" ({self.text(stream.arguments('[{')[-1])})"
            case "enquote":
                return f"“{self.text(stream.argument())}”"
            case "includegraphics":
                return self._image(*map(spelled, stream.arguments("*[{")[1:]))
            case "ref" | "eqref" | "pageref" | "cref" | "autoref" | "cite":
                label = spelled(stream.arguments("[{")[-1])
                self.question.doubt(f"the reference to `{label[:40]}` is printed as (?)")
                return "(?)"
        if not allowed_tex.forbidden(f"\\{name}") and name.isalpha() and stream.peek() != "{":
            return self._maths([f"\\{name}"])
        # Its arguments may be an answer that the command hid, so only the report shows them.
        shown = f"\\{name}"
        while (opening := stream.peek()) in ("{", "["):
            shown += f"{{{spelled(stream.arguments(opening)[0])}}}"
        self.question.doubt(f"`{clip(shown, 120)}` is not imported", unfit="{" in shown)
        return ""

    def _formula(self, token: str, stream: Stream) -> str:
        tokens = stream.until({"$": "$", r"\(": r"\)", r"\[": r"\]"}[token])
        is_display = token == r"\[" or (token == "$" and not tokens)
        if token == "$" and is_display:
            tokens = stream.until("$")
            stream.take("$")
        return self._maths(tokens, is_display)

    def _maths(self, tokens: Tokens, display: bool = False) -> str:
        stream, kept = Stream(tokens), []
        while token := stream.next():
            if token.startswith(FAULT):
                raise ExamgenError(token.removeprefix(FAULT))
            if token in self.names:
                kept.append(markup.value(self.names[token], self.question))
            elif token == r"\FPprint":
                kept += self.text(stream.argument())
            elif token in (r"\fillin", r"\begin{onlykey}"):
                text = self.special(token[1:], stream) or ""
                kept += [text if markup.GAP.fullmatch(text) else r"\underline{\qquad}"]
            elif token not in (r"\begin{onlypaper}", r"\end{onlypaper}"):
                kept.append(token)
        return markup.maths(spelled(kept), self.question, display)

    def _environment(self, name: str, tokens: Tokens) -> str:
        stream, bare = Stream(tokens), name.rstrip("*")
        whole = [rf"\begin{{{name}}}", *tokens, rf"\end{{{name}}}"]
        if re.fullmatch(rf"{allowed_tex.DISPLAYS}|eqnarray|flalign", bare):
            return self._maths(whole, display=True)
        if bare in ("displaymath", "math"):
            return self._maths(tokens, display=bare != "math")
        if bare == "tikzpicture":
            tex = spelled(token for token in whole if token != PAR)
            return markup.drawing(tex.replace("; ", ";\n"), self.question)
        if bare in _TABLES:
            stream.arguments(_TABLES[bare])
            return self._table(stream.until(""))
        if bare in ("itemize", "enumerate", "description", "compactitem", "compactenum"):
            return self._list(spelled(stream.optional() or []), "enum" in bare, stream.until(""))
        if bare not in _PLAIN_ENVIRONMENTS:
            self.question.doubt(f"the environment `{name[:40]}` is not imported", unfit=True)
            self.solutions.append(markup.finished("Not imported:" + markup.listing(spelled(whole))))
            return ""
        stream.arguments(_PLAIN_ENVIRONMENTS[bare])
        return PARAGRAPH + self.text(stream.until("")) + PARAGRAPH

    def _list(self, style: str, numbered: bool, tokens: Tokens) -> str:
        lead, *pieces = split(tokens, [r"\item"])
        texts = []
        for piece in pieces:
            stream = Stream(piece[1:])
            label = markup.emphasis(self.text(stream.optional() or []), bold=True)
            texts.append(f"{label} {self.text(stream.until(''))}")
        if re.search(r"alph|\ba\b", style):
            return self.text(lead) + markup.lettered(texts, "abcdefghijklmnopqrstuvwxyz")
        if re.search(r"Alph|\bA\b", style):
            return self.text(lead) + markup.lettered(texts)
        return self.text(lead) + markup.items(texts, numbered)

    def _table(self, tokens: Tokens) -> str:
        rows = []
        for at, row in enumerate(split(tokens, ["\\\\", r"\tabularnewline"])):
            stream = Stream(row[bool(at) :])
            stream.arguments("*[" * bool(at))
            cells = []
            for n, cell in enumerate(split(stream.until(""), ["&"])):
                span = re.search(r"\\multicolumn\{(\d)", spelled(cell))
                cells += [self.text(cell[bool(n) :]), *[""] * (int(span[1]) - 1 if span else 0)]
            if len(cells) > 1 or cells[0].strip():
                rows.append(cells)
        return markup.table(rows)

    def _image(self, options: str, wanted: str) -> str:
        suffixes = ("", ".pdf", ".png", ".jpg", ".jpeg", ".PNG", ".JPG")
        names = (lead + wanted.strip() + s for lead in ("", *self.image_folders) for s in suffixes)
        name = next(
            filter(None, (self.folder.find_for_tex(name, self.file) for name in names)), None
        )
        width = re.search(rf"width\s*=\s*(\d*\.?\d+)?\s*({'|'.join(map(re.escape, _CM))})", options)
        cm = float(width[1] or 1) * _CM[width[2]] if width else None
        return pictures.picture(
            self.question, wanted, self.folder.read(name) if name else None, "", cm
        )


def _ligature(token: str, stream: Stream) -> str:
    while token in ("-", "--", "`", "'") and (following := stream.next()):
        if token + following not in _LIGATURES:
            stream.push([following])
            break
        token += following
    return _LIGATURES.get(token, token)


def image_folders(tokens: Tokens) -> list[str]:
    if r"\graphicspath" not in tokens:
        return []
    paths = spelled(Stream(tokens[tokens.index(r"\graphicspath") + 1 :]).argument())
    return [path.rstrip("/") + "/" for path in re.findall(r"\{([^{}]+)\}", paths)]
