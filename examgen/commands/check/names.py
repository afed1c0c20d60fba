"""Finds unknown names by reading the file, so that it covers branches that no draw took."""

import dis
from collections.abc import Iterator
from types import CodeType

from jinja2 import meta, nodes

from examgen.instances.guard import Guard
from examgen.instances.imports import imported
from examgen.questions.code import BUILTINS, VALUES
from examgen.questions.filters import FUNCTIONS
from examgen.questions.question import Question
from examgen.support.errors import ExamgenError

# Code that mentions one of these may make names as it runs, or expect some to be missing.
_DYNAMIC = {"exec", "globals", "locals", "vars", "NameError", "var", "*"}
_Use = tuple[int, str, set[str]]  # a line, the name that it reads, and the names that it can see


def unknown_names(question: Question) -> list[ExamgenError]:
    """An error for each unknown name. Call `run_imports` for the question first."""
    program = question.program
    codes = [code for top in (program.draw, program.solve, program.check) for code in _within(top)]
    if any(_DYNAMIC.intersection(code.co_names) or ("*",) in code.co_consts for code in codes):
        return []
    shared = {*imported(program), "require", VALUES, "__annotations__"}
    drawn = _assigned(program.draw)
    solved = shared | _assigned(program.solve) | {*program.defined}
    solved |= {name for name in drawn if name[0] != "_"}
    drawing, checked = shared | drawn | {"draw"}, solved | _assigned(program.check)
    uses = [
        # The draw block's functions are also called from later blocks, and see their names.
        *_python(program.draw, drawing, drawing | checked),
        *_python(program.solve, solved, checked),
        *_python(program.check, checked, checked),
        *_text(question.body.tree, solved),
    ]
    first: dict[str, ExamgenError] = {}
    for line, name, known in sorted(uses, key=lambda use: use[:2]):
        if name not in first:
            first[name] = _explained(question, line, name, known)
    return list(first.values())


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)


def _stored(code: CodeType, how: str) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname == how}


def _assigned(block: CodeType) -> set[str]:
    inner = (_stored(code, "STORE_GLOBAL") for code in _within(block))
    return _stored(block, "STORE_NAME").union(*inner)


def _python(block: CodeType, at_top: set[str], in_functions: set[str]) -> Iterator[_Use]:
    for code in _within(block):
        known = (at_top if code is block else in_functions) | _stored(code, "STORE_NAME")
        for step in dis.get_instructions(code):
            reads = step.opname in ("LOAD_NAME", "LOAD_GLOBAL")
            if reads and step.argval not in known and step.argval not in BUILTINS:
                yield (step.positions and step.positions.lineno) or 1, step.argval, known


def _text(tree: nodes.Template, known: set[str]) -> Iterator[_Use]:
    names = list(tree.find_all(nodes.Name))
    free = meta.find_undeclared_variables(tree) - known - set(FUNCTIONS)
    for assignment in tree.find_all((nodes.Assign, nodes.AssignBlock)):
        free -= {node.name for node in assignment.find_all(nodes.Name) if node.ctx == "store"}
    for check in tree.find_all((nodes.Test, nodes.Filter)):
        if getattr(check, "name", "") in ("defined", "undefined", "default", "d"):
            free.discard(getattr(getattr(check, "node", None), "name", ""))
    return ((node.lineno, node.name, known) for node in names if node.name in free)


def _explained(question: Question, line: int, name: str, known: set[str]) -> ExamgenError:
    """The same error that a draw would give if it reached this name."""
    guard = Guard(question)
    guard.names = dict.fromkeys(known)
    return guard.unknown_name(name).at(question.path, line)
