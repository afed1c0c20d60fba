from argparse import ArgumentParser, Namespace

from examgen.commands.preview.server import PORT, preview


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, metavar="N", help=f"default: {PORT}, or any free one if that is taken")
    add("--no-browser", dest="browser", action="store_false", help="only print the address")
    add("--exam", metavar="EXAM", help="use this exam's banks, language and preamble")


def run(arguments: Namespace) -> None:
    preview(**vars(arguments), say=lambda line: print(line, flush=True))
