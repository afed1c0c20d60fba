import shlex
from argparse import ArgumentParser, Namespace

from examgen.cli.common import plural
from examgen.commands.start.compose import compose


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the new exam file, such as midterm.yaml")
    about = "a folder such as cnn, words of its full name, or a glob"
    parser.add_argument("--topic", nargs="+", action="extend", required=True, help=about)
    parser.add_argument("--minutes", type=int, required=True, metavar="N", help="the time allowed")
    parser.add_argument("--points", type=int, metavar="N", help="default: the questions' own")


def run(arguments: Namespace) -> None:
    topics = [topic.strip() for word in arguments.topic for topic in word.split(",") if topic]
    path, questions, notes = compose(arguments.file, topics, arguments.minutes, arguments.points)
    points, minutes = sum(q.points for q in questions), sum(q.minutes for q in questions)
    count = plural(len(questions), "question")
    print(f"Wrote {path}: {count}, {points:g} points, about {minutes:g} minutes of work.")
    width = max(len(question.id) for question in questions)
    for q in questions:
        print(f"  {q.id:{width}}  {q.kind:7} {q.minutes:3g} min {q.points:3g} pt  {q.title}")
    for note in notes:
        print(note)
    print(f"\nNext:\n  examgen build {shlex.quote(str(path))}")
