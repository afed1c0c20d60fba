"""A question's imports: run once, and again whenever one of the author's own modules changes."""

import importlib
import sys
import sysconfig
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from examgen.questions.code import BUILTINS, Program

_INSTALLED = (
    *{sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")},
    str(Path(__file__).parents[1]),
)
_names: WeakKeyDictionary[Program, dict[str, Any]] = WeakKeyDictionary()
_own: dict[str, tuple[Path, bytes]] = {}  # by module name: its file and content when imported


def imported(program: Program) -> dict[str, Any]:
    if program not in _names:
        _names[program] = _run(program)
    return _names[program]


def forget_changed() -> None:
    """For a process that outlives an edit. Call it at the start of each job."""
    if any(not path.is_file() or path.read_bytes() != data for path, data in _own.values()):
        _forget()
        _names.clear()


def _forget() -> None:
    for name in _own:
        sys.modules.pop(name, None)
    importlib.invalidate_caches()


def _run(program: Program) -> dict[str, Any]:
    names: dict[str, Any] = {"__builtins__": BUILTINS, "__name__": "question"}
    names["__file__"] = str(program.path)
    if not program.imports.co_names:
        return names
    folders = [str(folder) for folder in program.folders]
    # Two folders may each have a `helpers.py`.
    if any(not path.is_relative_to(folders[0]) for path, _ in _own.values()):
        _forget()
    before, writes = set(sys.modules), sys.dont_write_bytecode
    sys.path += folders
    sys.dont_write_bytecode = True  # bytecode misses an edit made within the same second
    try:
        exec(program.imports, names)
    finally:
        sys.dont_write_bytecode = writes
        del sys.path[-len(folders) :]
        for name in set(sys.modules) - before:
            file = getattr(sys.modules[name], "__file__", None) or ""
            if file.endswith(".py") and not file.startswith(_INSTALLED) and "-packages" not in file:
                _own[name] = Path(file), Path(file).read_bytes()
    return names
