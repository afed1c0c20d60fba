from argparse import ArgumentParser, Namespace

from examgen.support.output_folders import clean


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default="build", metavar="DIR", help="default: build")


def run(arguments: Namespace) -> None:
    if left := clean(arguments.folder):
        print("These files stay, because someone may have edited them or put them there:")
        for path in left:
            print(f"  {path}")
