import shlex
from argparse import ArgumentParser, Namespace

from examgen.cli.common import plural, progress_bar
from examgen.commands.import_questions import import_questions
from examgen.support.errors import clip, short_path

_SHOWN = 10  # lines of each kind; the report has them all


def add_arguments(parser: ArgumentParser) -> None:
    about = "Moodle XML, GIFT, Canvas QTI, or LaTeX for the exam class or Auto Multiple Choice"
    parser.add_argument("files", nargs="+", metavar="FILE", help=about)
    about = "where the new folder of questions goes (default: questions)"
    parser.add_argument("--to", default="questions", metavar="FOLDER", help=about)


def run(arguments: Namespace) -> int:
    with progress_bar("Checking") as progress:
        report = import_questions(*arguments.files, to=arguments.to, progress=progress)
    sections = report.sections()
    for heading in ("Did not come", "Needs a look"):
        if lines := sections[heading]:
            print(f"{heading}:", *(clip(line, 400) for line in lines[:_SHOWN]), sep="\n  ")
            print(f"  and {len(lines) - _SHOWN} more\n" if lines[_SHOWN:] else "")
    count = plural(sum(len(question.places) for question in report.questions), "question")
    files = plural(len(report.questions), "file")
    print(f"Imported {count} as {files} in {short_path(report.path.parent)}.")
    print(f"Needing a look: {len(report.doubtful)}. Not imported: {len(report.losses)}.")
    print(f"The full report is {short_path(report.path)}.")
    for exam in report.exams:
        print(f"Next: examgen build {shlex.quote(str(exam))}")
    if not report.exams:
        print("No exam file was written, because every question needs a correction first.")
    return 0 if report.ok and report.exams else 1
