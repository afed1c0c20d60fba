"""The numbers and units of the siunitx package, as plain formulas."""

import re

from examgen.imports.tex_tokens import Stream, Tokens, spelled


def _table(text: str) -> dict[str, str]:
    return {f"\\{name}": sign for name, sign in re.findall(r"(\w+)=(\S+)", text)}


_PREFIXES = _table(
    r"femto=f pico=p nano=n micro=\mu{} milli=m centi=c deci=d hecto=h kilo=k mega=M giga=G tera=T"
)
_UNITS = _table(
    r"""meter=m metre=m second=s gram=g kilogram=kg newton=N joule=J watt=W volt=V ampere=A
    ohm=\Omega{} hertz=Hz kelvin=K pascal=Pa liter=L litre=L mole=mol coulomb=C farad=F henry=H
    tesla=T weber=Wb siemens=S radian=rad minute=min hour=h electronvolt=eV decibel=dB tonne=t
    becquerel=Bq gray=Gy sievert=Sv candela=cd lumen=lm lux=lx parsec=pc percent=\%
    celsius={}^\circ{}C degreeCelsius={}^\circ{}C"""
)
_SIGNS = _table("per=/ squared=^2 cubed=^3 tothe=^")
# Other packages print these anywhere, and not only inside the commands below.
NAMES = _PREFIXES | _UNITS | _SIGNS
_SHORT = re.compile(
    r"\\([fpnumcdkMGT]?)(m|s|g|N|J|W|V|A|Hz|K|Pa|L|l|mol|C|F|H|T|eV|ohm|Wh|B|bar|byte|bit|day)"
)
# For each command: how many numbers it takes, and whether a unit follows them.
COMMANDS = {r"\SI": (1, True), r"\qty": (1, True), r"\si": (0, True), r"\unit": (0, True)}
COMMANDS |= {r"\SIrange": (2, True), r"\qtyrange": (2, True), r"\numrange": (2, False)}
COMMANDS |= {r"\num": (1, False)}


def formula(command: str, stream: Stream) -> str:
    count, has_unit = COMMANDS[command]
    stream.arguments("*[")
    numbers = [_number(spelled(stream.argument())) for _ in range(count)]
    unit = rf"\mathrm{{{_unit(stream.argument())}}}" if has_unit else ""
    text = r"\text{ to }".join(r"\,".join(filter(None, (n, unit))) for n in numbers or [""])
    return rf"\ensuremath{{{text}}}"


def _number(text: str) -> str:
    if found := re.fullmatch(r"\s*([-+]?)([\d.,]*)\s*[eE]\+?(-?\d+)\s*", text):
        text = found[1] + rf"{found[2]}\times " * bool(found[2]) + f"10^{{{found[3]}}}"
    return text.replace("+-", r"\pm ").replace(",", "{,}") if "\\," not in text else text


def _unit(tokens: Tokens) -> str:
    pieces, after_unit, power = [], False, ""
    for token in tokens:
        short = _SHORT.fullmatch(token)
        unit = _UNITS.get(token)
        if short and not unit and token not in (r"\pm", r"\mu"):
            unit = short[1].replace("u", r"\mu{}") + short[2].replace("ohm", r"\Omega{}")
        if token in (r"\square", r"\cubic"):
            power = "^2" if token == r"\square" else "^3"
        elif unit or token in _PREFIXES:
            # Without a space, a metre second would be read as a millisecond.
            pieces.append(r"\," * after_unit + (unit + power if unit else _PREFIXES[token]))
            after_unit, power = bool(unit), "" if unit else power
        elif token != " " or not after_unit:
            is_product = token in (".", "~") and pieces and not pieces[-1].isdigit()
            pieces.append(r"\," if is_product else _SIGNS.get(token, token))
            after_unit &= token in (r"\squared", r"\cubed")
    return spelled(pieces)
