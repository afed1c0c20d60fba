from argparse import ArgumentParser, Namespace
from pathlib import Path

from examgen.exams.paths import release_empty_folders
from examgen.support.output_folders import clean


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default="build", metavar="DIR", help="default: build")


def run(arguments: Namespace) -> None:
    left = clean(arguments.folder)
    release_empty_folders(Path(arguments.folder))
    if left:
        print("These files stay, because someone may have edited them or put them there:")
        for path in left:
            print(f"  {path}")
