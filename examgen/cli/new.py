import shlex
from argparse import ArgumentParser, Namespace

from examgen.commands.start.new import KINDS, new


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="topic/name; it becomes questions/topic/name.md")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--kind", metavar="K", help=f"{', '.join(KINDS)} (default: calc)")
    start.add_argument("--from", dest="source", metavar="ID", help="copy this question to adapt it")


def run(arguments: Namespace) -> None:
    started = new(**vars(arguments))
    for path in (started.path, *started.beside):
        print(f"Wrote {path}")
    if started.shadows:
        print(f"In this folder it takes the place of the other `{started.id}`.")
    file = shlex.quote(str(started.path))
    print("\nEdit it, then:")
    print(f"  examgen show {file} --pdf    # one draw, with its key")
    print(f"  examgen check {file}         # many draws")
    print(f"To put it on an exam, add `- {started.id}` under `questions:` in the exam file.")
