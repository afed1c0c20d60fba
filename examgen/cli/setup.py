from argparse import ArgumentParser, Namespace

from examgen.latex.installation import READY, setup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--quiet", action="store_true", help="print nothing if TeX is ready")


def run(arguments: Namespace) -> None:
    def say(line: str) -> None:
        if not (arguments.quiet and line == READY):
            print(line, flush=True)

    setup(say)
