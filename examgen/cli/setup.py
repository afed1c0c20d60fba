from argparse import ArgumentParser, Namespace

from examgen.latex.installation import READY, setup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--quiet", action="store_true", help="speak only of what is missing")


def run(arguments: Namespace) -> None:
    def say(line: str) -> None:
        if not (arguments.quiet and line == READY):
            print(line, flush=True)

    setup(say)
