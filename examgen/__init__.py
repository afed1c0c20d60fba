"""Randomized exams with matching answer keys. Each command is also a function here."""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` for this would slow every command's start
if TYPE_CHECKING:
    from examgen.building.build import build as build
    from examgen.building.recover import recover as recover
    from examgen.building.showing import show as show
    from examgen.checking.check import check as check
    from examgen.errors import ExamgenError as ExamgenError
    from examgen.exports.export import export as export
    from examgen.exports.practice import practice as practice
    from examgen.grading.grade import grade as grade
    from examgen.output import clean as clean
    from examgen.previewing.server import preview as preview
    from examgen.questions.listing import list_questions as list_questions
    from examgen.records.freezing import freeze as freeze
    from examgen.records.freezing import unfreeze as unfreeze
    from examgen.starting.course import init as init
    from examgen.starting.question import new as new
    from examgen.typeset.setup import setup as setup

__version__ = "0.2.0"

# Imported on first use, so that each command loads only what it needs.
_HOMES = {
    "ExamgenError": "errors",
    "build": "building.build",
    "check": "checking.check",
    "clean": "output",
    "export": "exports.export",
    "freeze": "records.freezing",
    "grade": "grading.grade",
    "init": "starting.course",
    "list_questions": "questions.listing",
    "new": "starting.question",
    "practice": "exports.practice",
    "preview": "previewing.server",
    "recover": "building.recover",
    "setup": "typeset.setup",
    "show": "building.showing",
    "unfreeze": "records.freezing",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'examgen' has no attribute {name!r}")
        return getattr(import_module(f"examgen.{_HOMES[name]}"), name)
