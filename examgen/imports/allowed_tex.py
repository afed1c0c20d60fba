"""The LaTeX that an imported question may hold. None of it reads a file or defines a command."""

import re
import unicodedata

from examgen.html.portable_tex import COMMANDS

_MATHS = """Box Bbbk Diamond Downarrow Uparrow Updownarrow Vvdash Vdash Join LaTeX Pr TeX
allowbreak amalg approxeq asymp atop backprime backsim barwedge beth bf bigcirc bigsqcup
bigtriangledown bigtriangleup biguplus blacklozenge blacktriangle blacktriangleright bot bowtie
brace brack bullet cal cdotp checkmark choose circlearrowleft circlearrowright circledast cline
color colorbox complement coprod cr curvearrowright dag dashv ddag dddot diagup digamma
displaylimits dotsi dotsm dotso emph enspace ensuremath eth fbox footnotesize frown geqq gtrless
hbox hfill hookleftarrow hslash huge iiiint int intercal intertext it large Large ldotp leadsto
leftharpoondown leftharpoonup leftrightharpoons leftroot leqq lessgtr lgroup lhd llcorner
longmapsto lozenge lrcorner ltimes mathbin mathclose mathinner mathnormal mathopen mathord
mathpunct mathrel mathring mathstrut mbox measuredangle medspace mho mkern models mspace
multicolumn natural flat sharp ncong negmedspace negthickspace negthinspace newline nLeftarrow
nLeftrightarrow nRightarrow ngeqslant ngtr nleftarrow nleqslant nless nonumber normalsize notag
nparallel nprec nrightarrow nsim nsucc nsupseteq nvdash nvDash over overleftrightarrow owns pmb pod
pounds quad restriction rgroup rhd rightarrowtail rightharpoondown rightharpoonup rightleftarrows
rightrightarrows rightsquigarrow rm rtimes rule scriptsize searrow sf sideset small smallsetminus
smash smile space sphericalangle sqcap sqcup sqsubset sqsubseteq sqsupset sqsupseteq strut
subseteqq subsetneqq supseteqq supsetneq textasciicircum textasciitilde textbackslash textcircled
textcolor textdegree textmu textnormal textrm textsc textsf textsl textsubscript textsuperscript
textup thickapprox thicksim thickspace thinspace tiny triangledown triangleleft trianglelefteq
triangleright tt twoheadrightarrow ulcorner underleftarrow underrightarrow unlhd unrhd uplus uproot
urcorner varDelta varGamma varLambda varOmega varPhi varPi varPsi varSigma varTheta varliminf
varlimsup varpropto veebar vline vspace wp wr S P c v u H i j o O l L ae oe ss AA aa"""
_DRAWING = """clip coordinate draw fill filldraw foreach linewidth node path shade textwidth"""
# Commands that need a package, which the question then names in its front matter.
PACKAGES = {"mathscr": "mathrsfs", "bm": "bm", "cancel": "cancel"} | dict.fromkeys(
    ("coloneqq", "eqqcolon", "mathclap", "xRightarrow", "xleftrightarrow", "prescript"), "mathtools"
)
_ALLOWED = COMMANDS | {*_MATHS.split(), *_DRAWING.split(), *PACKAGES}
DISPLAYS = r"(?:align|alignat|gather|multline|equation)\*?"
_ENVIRONMENT = re.compile(
    rf"\{{(?:{DISPLAYS}|[pbBvV]?matrix|smallmatrix|cases|(?:sub)?array|aligned(?:at)?|gathered"
    r"|split|tabular|tikzpicture|scope)\}"
)
_COMMAND = re.compile(r"\\(?:([A-Za-z]+)|.)|\^\^", re.DOTALL)


def forbidden(text: str) -> str | None:
    """The first command in the text that is not allowed."""
    if not text.isascii():  # Invisible characters are dropped on the way to TeX.
        text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn", "Me"))
    for found in _COMMAND.finditer(text):
        name = found[1]
        if name in ("begin", "end") and not _ENVIRONMENT.match(text, found.end()):
            return found[0] + "".join(re.findall(r"\A\{[\w*]+\}", text[found.end() :][:40]))
        # TeX reads ^^5c as a backslash. A command of one letter is at most an accent.
        if found[0] == "^^" or (name and len(name) > 1 and name not in _ALLOWED):
            return found[0]
    return None


def forbidden_in_drawing(tex: str) -> str | None:
    """TikZ can also plot a file, and can put the words for that together in a loop or a style."""
    loops = r"\\foreach\s*\\[a-z]\s+in\s*\{[-\d.,\s]*\}"
    rest = re.sub(r"\s", "", re.sub(loops, "", tex))
    unsafe = r"\\foreach|lot(?!(?:\[[^][{}]*\])?(?:\(|coordinates))|/\.(?!style=)|#|\\[a-z]=|store"
    return forbidden(tex) or next(iter(re.findall(unsafe, rest)), None)
