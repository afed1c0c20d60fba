from argparse import ArgumentParser, Namespace

from examgen.cli.common import add_exam
from examgen.commands.recover import recover


def add_arguments(parser: ArgumentParser) -> None:
    add_exam(parser)
    parser.add_argument("code", metavar="CODE", help="at the top right of every page")
    parser.add_argument("--out", metavar="DIR", help="default: build/<the exam's name>-<CODE>")


def run(arguments: Namespace) -> None:
    folder = recover(**vars(arguments), say=print)
    print(f"Wrote {folder / 'paper.pdf'} and {folder / 'key.pdf'}.")
