from argparse import ArgumentParser, Namespace

from examgen.cli.common import plural, progress_bar
from examgen.commands.practice.command import DRAWS, practice


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "questions",
        nargs="+",
        metavar="QUESTION",
        help="an id, file, folder or glob such as 'cnn/*'",
    )
    add("--out", metavar="DIR", help="default: build/practice-site")
    add(
        "--draws",
        type=int,
        default=DRAWS,
        metavar="N",
        help=f"for each question (default: {DRAWS})",
    )
    add("--title", default="", metavar="TEXT", help="the site's heading")
    add("--language", default="en", metavar="CODE", help="of its buttons and decimal mark")


def run(arguments: Namespace) -> None:
    with progress_bar("Drawing") as progress:
        site = practice(**vars(arguments), progress=progress)
    draws = plural(sum(site.draws.values()), "draw")
    print(f"{plural(len(site.draws), 'question')}, {draws} in all.")
    print(f"  {site.folder / 'index.html'}  open it, or publish its whole folder")
    if spent := [id for id, count in site.draws.items() if count < arguments.draws]:
        print(f"These have so few draws that the site gives away any exam's: {', '.join(spent)}")
