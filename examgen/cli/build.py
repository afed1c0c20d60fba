import os
import time
from argparse import ArgumentParser, Namespace

from examgen.cli.common import add_exam, add_jobs, add_papers, plural, print_files, progress_bar
from examgen.commands.build.command import build

_ABOUT = {
    "papers/": "what students get",
    "keys/": "answers, worked solutions and rubrics",
    "print.pdf": "all papers, ready to print on both sides",
    "print-large.pdf": "the large-print papers",
    "template.pdf": "a blank paper for Gradescope",
    "sign-in.pdf": "for students to sign",
    "grading.pdf": "every variant's answers, question by question",
    "boxes.csv": "where each box and bubble lies, for scanning",
    "answers.csv": "the answers as a table; also answers.json",
}
_OF_ROOMS = {
    "print-no-room.": "the papers in print.pdf that have no room, such as spares",
    "print-": "the papers in print.pdf for one room",
    "sign-in-": "the list for one room",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_exam(parser)
    add_papers(parser)
    parser.add_argument("--out", metavar="DIR", help="default: build/<the exam's name>")
    add_jobs(parser)


def run(arguments: Namespace) -> None:
    start = time.perf_counter()
    with progress_bar("Building") as progress:
        built = build(**vars(arguments), progress=progress)
    if built.warning:
        print(built.warning, end="\n\n")
    facts = [plural(built.points, "point"), *([plural(built.pages, "page")] if built.pages else [])]
    done = (
        f"built in {time.perf_counter() - start:.1f} s" if built.typeset else "already up to date"
    )
    print(f"{built.title}: {plural(built.papers, 'paper')} ({', '.join(facts)}), {done}.")
    listed = {name: text for name, text in _ABOUT.items() if name[-1] == "/" or name in built.files}
    for prefix, about in _OF_ROOMS.items():
        listed |= {n: about for n in built.files if n.startswith(prefix) and n not in listed}
    print_files({os.path.join(built.folder, name): about for name, about in listed.items()})
    if built.frozen:
        print("The exam is frozen: its papers are the printed ones.")
    for note in built.notes[bool(built.warning) :]:
        print(note)
