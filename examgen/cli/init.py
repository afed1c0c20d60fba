import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from examgen.commands.start.init import init

_ABOUT = {
    "exam.yaml": "the exam, with a random seed: keep it private",
    "line.md": "a commented question to change",
    "Makefile": "`make help` lists the everyday commands",
    ".gitignore": "keeps papers, keys and students' data out of git",
    "exam.json": "lets editors complete the keys of an exam file",
    "question.json": "and those of a question's front matter",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="a new folder or an old one, such as .")


def run(arguments: Namespace) -> None:
    course = init(arguments.folder)
    width = max(len(str(path)) for path in course.written)
    print("Wrote:")
    for path in course.written:
        print(f"  {path!s:{width}}  {_ABOUT[path.name]}")
    for note in course.notes:
        print(note)
    print("\nNext:")
    if course.folder.resolve() != Path.cwd().resolve():
        dash = str(course.folder).startswith("-")
        print(f"  cd {shlex.quote(os.path.join('.' * dash, course.folder))}")
    print("  examgen build exam.yaml    # papers and keys, in build/exam/")
    print("  examgen new topic/name     # a question of your own")
