"""Marking a build as printed."""

from pathlib import Path

from examgen.errors import ExamgenError, short_path
from examgen.exams.home import Home
from examgen.files import write_whole
from examgen.locking import locked
from examgen.records import store
from examgen.records.record import Envelope, read_record


def freeze(exam: str | Path, code: str | None = None) -> str:
    """Freeze the last build, or the one with that paper code. Returns what was done."""
    home = Home.of(exam)
    with locked(home.make_store()):
        path = store.with_code(home, code)[0][0] if code else store.last(home)
        if path is None:
            raise ExamgenError(f"{home.name} has not been built yet", cure="run `examgen build`")
        read_record(path)  # never freeze what will not open
        envelope = Envelope.read(path)
        if home.frozen.exists():
            frozen = Envelope.read(home.frozen)
            if not envelope.codes.items() <= frozen.codes.items():
                cause = f"another build is frozen already: {describe(frozen)}"
                raise ExamgenError(
                    cause, home.frozen, cure="run `examgen freeze EXAM --undo` first"
                )
            return f"Already frozen: {describe(frozen)}."
        write_whole(home.frozen, envelope.dumps(), private=True)
        others = [
            other
            for _, other in (store.with_code(home, code)[1:] if code else ())
            if not other.codes.items() <= envelope.codes.items()
        ]
    said = f"Froze {describe(envelope)}.\nThe frozen file is {short_path(home.frozen)}."
    if others:
        said += f"\nThat paper is also in {describe(others[0])}; another paper's code picks that."
    return said


def unfreeze(exam: str | Path) -> str:
    """Let the papers change again. The frozen build stays among the records."""
    home = Home.of(exam)
    with locked(home.make_store()):
        if not home.frozen.exists():
            raise ExamgenError(f"{home.name} is not frozen", cure="there is nothing to undo")
        record = read_record(home.frozen)
        store.save(home, Envelope.read(home.frozen))
        home.frozen.unlink()
    return f"Unfroze {home.name}. To go back, freeze it with the code {record.papers[0].code}."


def describe(envelope: Envelope) -> str:
    variant, code = next(iter(envelope.codes.items()))
    count = len(envelope.codes)
    papers = f"{count} paper{'s' * (count != 1)}"
    return f"the build of {envelope.built} ({papers}; {variant} has the code {code})"
