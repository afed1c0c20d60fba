import json
import sys
from argparse import ArgumentParser, Namespace

from examgen.cli.common import plural
from examgen.commands.listing import list_questions
from examgen.questions.specs import KINDS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="search the names and the text")
    parser.add_argument("--topic", default="", help="the folder, such as cnn")
    parser.add_argument("--tag", default="")
    parser.add_argument("--kind", default="", help=", ".join(KINDS))
    parser.add_argument("--json", action="store_true", help="print a list of objects")


def run(arguments: Namespace) -> int:
    filters = {name: getattr(arguments, name) for name in ("topic", "tag", "kind")}
    found = list_questions(" ".join(arguments.words), **filters)
    if arguments.json:
        print(json.dumps([question._asdict() for question in found]))
    else:
        width = max((len(question.id) for question in found), default=0)
        for q in found:
            minutes = f"{q.minutes:g} min" if q.minutes else ""
            print(f"{q.id:{width}}  {q.kind:7} {minutes:>7}  {q.title}".rstrip())
        print(plural(len(found), "question"), file=sys.stderr)
    faults = [question.fault for question in found if question.fault]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return int(bool(faults))
