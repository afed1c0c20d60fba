"""A question's imports: run once, and again whenever one of the author's own modules changes."""

import importlib
import sys
from typing import Any
from weakref import WeakKeyDictionary

from examgen import inputs
from examgen.questions.code import BUILTINS, Program

_names: WeakKeyDictionary[Program, dict[str, Any]] = WeakKeyDictionary()
_own: dict[str, str] = {}  # the author's modules, and their files
_read: inputs.Stamps = {}  # those files, and whatever they read as they were imported


def imported(program: Program) -> dict[str, Any]:
    if program not in _names:
        _names[program] = _run(program)
    return _names[program]


def is_imported(program: Program) -> bool:
    return program in _names


def forget_changed() -> None:
    """For a process that outlives an edit. Call it at the start of each job."""
    if not inputs.unchanged(_read):
        _forget()
        _names.clear()
        _read.clear()
    inputs.adopt(_read)


def _forget() -> None:
    for name in _own:
        sys.modules.pop(name, None)
    _own.clear()
    importlib.invalidate_caches()


def _run(program: Program) -> dict[str, Any]:
    names: dict[str, Any] = {"__builtins__": BUILTINS, "__name__": "question"}
    names["__file__"] = str(program.path)
    if not program.imports.co_names:
        return names
    folders = [str(folder) for folder in program.folders]
    # Two folders may each have a `helpers.py`.
    if any(not file.startswith(folders[0]) for file in _own.values()):
        _forget()
    before, writes = set(sys.modules), sys.dont_write_bytecode
    sys.path += folders
    # Bytecode misses an edit made within the same second.
    sys.dont_write_bytecode = writes or any(
        (folder / f"{name.partition('.')[0]}{ending}").exists()
        for folder in program.folders
        for name in program.imports.co_names
        for ending in ("", ".py")
    )
    try:
        with inputs.watching() as read:
            try:
                exec(program.imports, names)
            finally:
                _remember(set(sys.modules) - before)
    finally:
        _read.update({path: then for path, then in read.items() if not inputs.is_installed(path)})
        sys.dont_write_bytecode = writes
        del sys.path[-len(folders) :]
    return names


def _remember(modules: set[str]) -> None:
    for name in modules:
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__") or ""
        if file.endswith(".py") and not inputs.is_installed(file):
            _own[name] = file
            inputs.note([file])
