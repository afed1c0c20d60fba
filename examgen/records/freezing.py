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
        found = _named(home, code) if code else []
        path = found[0][0] if found else store.last(home)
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
        others = [e for _, e in found[1:] if not e.codes.items() <= envelope.codes.items()]
    said = f"Froze {describe(envelope)}.\nThe frozen file is {short_path(home.frozen)}."
    if others:
        said += f"\nThat paper is also in {describe(others[0])}."
        said += f"\nIf that was printed, undo this and freeze with the code {others[0].id}."
    return said


def _named(home: Home, code: str) -> list[tuple[Path, Envelope]]:
    """Builds may share papers, so a build's own id will do as well."""
    named = [build for build in store.builds(home) if build[1].id == code.lower()]
    return named or store.with_code(home, code)


def unfreeze(exam: str | Path) -> str:
    """Let the papers change again. The frozen build stays among the records."""
    home = Home.of(exam)
    with locked(home.make_store()):
        if not home.frozen.exists():
            raise ExamgenError(f"{home.name} is not frozen", cure="there is nothing to undo")
        read_record(home.frozen)  # never give up the only copy for one that will not open
        store.save(home, envelope := Envelope.read(home.frozen))
        home.frozen.unlink()
    return f"Unfroze {home.name}. To go back, freeze it with the code {envelope.id}."


def describe(envelope: Envelope) -> str:
    variant, code = next(iter(envelope.codes.items()))
    count = len(envelope.codes)
    papers = f"{count} paper{'s' * (count != 1)}"
    return f"the build of {envelope.built} ({papers}; {variant} has the code {code})"
