"""Python that runs without complaint and gives a wrong key, caught or mended in the source."""

import ast
import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from examgen.errors import ExamgenError

REGULAR = "__regular__"
_UNREPEATABLE = {"random", "secrets", "uuid", "default_rng", "urandom", "rvs"}
_OF_A_MATRIX = ("det", "inv", "solve")


def safeguarded(tree: ast.Module, source: str, first_line: int) -> ast.Module:
    """The words in the source say which walks of the tree can find anything."""
    if any(word in source for word in _UNREPEATABLE):
        _refuse_random(tree)
    if "^" in source:
        _refuse_carets(tree, source.split("\n"), first_line)
    if "{" in source or "keys()" in source or "items()" in source:
        tree = _OrderSets().visit(tree)
    if any(f"{name}(" in source for name in _OF_A_MATRIX):
        tree = _CheckRank().visit(tree)
    return tree


def call(function: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(function, ast.Load()), [node], []), node)


def called_name(node: ast.expr) -> str:
    """`det` for both det(A) and np.linalg.det(A)."""
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def _refuse_random(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [getattr(node, "module", None) or "", *(a.name for a in node.names)]
        elif isinstance(node, ast.Attribute):
            names = [node.attr]
        else:
            continue
        if found := _UNREPEATABLE.intersection(".".join(names).split(".")):
            cause = f"`{min(found)}` gives values that would not repeat with the exam's seed"
            cure = "use `draw` in the draw block, as in draw.integer(1, 9)"
            raise ExamgenError(cause, line=node.lineno, cure=cure)


def _refuse_carets(tree: ast.Module, lines: list[str], first_line: int) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            code = lines[node.lineno - first_line].partition("#")[0]
            if re.search(r"\^\s*[23](?![\w.])|(?<![\w.])(?:2|10)\s*\^", code):
                cause = "in Python `^` is exclusive or, not a power"
                cure = "write ** for a power; for exclusive or, write the number as in 0b10"
                raise ExamgenError(cause, line=node.lineno, cure=cure)


class _OrderSets(ast.NodeTransformer):
    def visit_Set(self, node: ast.Set | ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        return call("__set__", node)

    visit_SetComp = visit_Set

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        views = {called_name(node.left), called_name(node.right)} & {"keys", "items"}
        return call("__set__", node) if views else node


class _CheckRank(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if called_name(node) in _OF_A_MATRIX:
            node.func = call(REGULAR, node.func)
        return node


def regular(function: Callable[..., Any]) -> Callable[..., Any]:
    """In floats a singular matrix often has a determinant near 1e-15, and so an inverse."""
    if not str(getattr(function, "__module__", "")).startswith(("numpy.linalg", "scipy.linalg")):
        return function

    @wraps(function)
    def checked(matrix: Any, *others: Any, **options: Any) -> Any:
        import numpy as np

        result = function(matrix, *others, **options)
        if np.ndim(matrix) != 2 or np.linalg.matrix_rank(matrix) == len(matrix):
            return result
        # Rows and columns of very unequal size make a regular matrix look singular.
        scaled = np.asarray(matrix)
        for axis in (0, 1):
            sizes = abs(scaled).max(axis, keepdims=True)
            scaled = scaled / np.where(sizes, sizes, 1)
        if np.linalg.matrix_rank(scaled) == len(matrix):
            return result
        if function.__name__ == "det":
            return 0.0
        raise np.linalg.LinAlgError("Singular matrix")

    return checked
