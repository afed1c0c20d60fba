"""Which parts of a question follow from which, read from its code without running it."""

import ast
from collections.abc import Collection, Iterator

from jinja2 import nodes

from examgen.questions.code import VALUES
from examgen.questions.model import PartPlan, Question
from examgen.questions.template import SECTION

WRAPPERS = ("round", "float", "list", "tuple")  # an answer `round(z)` still stands for z
_CHANGING = {"append", "extend", "insert", "add", "update", "sort", "reverse", "pop", "remove"}


def assigned_by(node: ast.AST) -> set[str]:
    """The top-level names that a statement sets, or changes in place."""
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Lambda() | ast.comprehension():
            return set()
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return _root(node)
        case ast.Call(func=ast.Attribute(attr=method, value=owner)) if method in _CHANGING:
            return _root(owner)
    return {name for child in ast.iter_child_nodes(node) for name in assigned_by(child)}


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


class Dependence:
    def __init__(self, question: Question) -> None:
        self._question, program = question, question.program
        self._plans = {plan.label: plan for plan in question.parts}
        self._functions = {
            name: _free(statement)
            for statement in program.body("draw") + program.body("solve")
            for name in _defined(statement)
        }
        self._steps = [(assigned_by(s) - {VALUES}, self._reads(s)) for s in program.body("solve")]
        self._last = {name: at for at, (names, _) in enumerate(self._steps) for name in names}
        tags = [tag for tag in _tags(question.body.tree) if tag[2] in self._last]
        # By part: the line and name of each tag in the stem or prompt that prints a solver's name.
        self.printed = {
            plan.label: [
                (line, name) for section, line, name in tags if section in (0, plan.prompt)
            ]
            for plan in question.parts
        }

    def follows(self, later: str, earlier: str, given: Collection[str] = ()) -> bool:
        """Whether one part's key may change with another's answer, other than by `given` names."""
        answer = self._plans[earlier].answer
        sources = set(_named(_parsed(answer.source))) - {*given} if answer else set()
        reached: set[str] = set()
        for at, (assigned, read) in enumerate(self._steps):
            if read & reached:
                reached |= assigned - {*given}
            reached |= {name for name in sources & assigned if self._last[name] == at}
        return bool(reached & self._needs(self._plans[later]))

    def _needs(self, plan: PartPlan) -> set[str]:
        if plan.answer is None:  # the conditions of its options
            return self._through_functions(self._question.body.names[plan.prompt])
        values = (plan.answer, *(mistake.value for mistake in plan.mistakes))
        read = {name for value in values if value for name in _free(_parsed(value.source))}
        return self._through_functions(read | {plan.accept})

    def _reads(self, node: ast.AST) -> set[str]:
        return self._through_functions(_free(node))

    def _through_functions(self, names: set[str]) -> set[str]:
        while more := {n for name in names for n in self._functions.get(name, ())} - names:
            names = names | more
        return names


def _parsed(source: str) -> ast.expr:
    return ast.parse(source.strip(), mode="eval").body


def _defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign(value=ast.Lambda()):
            return assigned_by(statement)
    return set()


def _free(node: ast.AST) -> set[str]:
    """The names that it reads, other than its functions' parameters."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    names = {name for child in ast.iter_child_nodes(node) for name in _free(child)}
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        return names - {argument.arg for argument in node.args.args} | _free(node.args)
    return names | _root(node.target) if isinstance(node, ast.AugAssign) else names


def _named(node: ast.expr) -> Iterator[str]:
    """The names that an answer is made of, and so can carry."""
    match node:
        case ast.Name(id=name):
            yield name
        case ast.Call(func=ast.Name(id=function), args=[first, *_]) if function in WRAPPERS:
            yield from _named(first)
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Dict(values=items):
            for item in items:
                yield from _named(item)


def _tags(tree: nodes.Template) -> Iterator[tuple[int, int, str]]:
    """The section, line and name of each tag such as `@{z}` or `@{z | round(2)}`."""
    # Within its line, a condition may hide a tag and leave no trace in the text's lines.
    unsure = {condition.lineno for condition in tree.find_all(nodes.If)}
    section = 0
    for output in tree.find_all(nodes.Output):
        for node in output.nodes:
            if isinstance(node, nodes.TemplateData):
                section += node.data.count(SECTION)
            while isinstance(node, nodes.Filter) and node.node:
                node = node.node
            if isinstance(node, nodes.Name) and node.lineno not in unsure:
                yield section, node.lineno, node.name
