from argparse import ArgumentParser, Namespace

from examgen.cli.common import add_exam
from examgen.records.freezing import freeze, unfreeze


def add_arguments(parser: ArgumentParser) -> None:
    add_exam(parser)
    parser.add_argument("code", nargs="?", metavar="CODE", help="the code on a printed paper")
    parser.add_argument("--undo", action="store_true", help="let the papers change again")


def run(arguments: Namespace) -> None:
    print(unfreeze(arguments.exam) if arguments.undo else freeze(arguments.exam, arguments.code))
