import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from examgen.cli.common import print_files
from examgen.commands.start.init import init

_ABOUT = {
    "exam.yaml": "the exam, with a random seed: keep it private",
    "line.md": "a commented question to change",
    "Makefile": "`make help` lists the everyday commands",
    ".gitignore": "keeps papers, keys and students' data out of git",
    "exam.json": "lets editors complete the keys of an exam file",
    "question.json": "lets editors complete the keys of a question's front matter",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="a new folder or an old one, such as .")


def run(arguments: Namespace) -> None:
    course = init(arguments.folder)
    print("Wrote:")
    print_files({str(path): _ABOUT[path.name] for path in course.written})
    for note in course.notes:
        print(note)
    print("\nNext:")
    if course.folder.resolve() != Path.cwd().resolve():
        dash = str(course.folder).startswith("-")
        print(f"  cd {shlex.quote(os.path.join('.' * dash, course.folder))}")
    print("  examgen build exam.yaml    # papers and keys, in build/exam/")
    print("  examgen new topic/name     # a question of your own")
