"""Keeps the overrides of one sitting from changing the marks of a retake, which has a new seed."""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, json

from examgen.grading.overrides import Overrides
from examgen.records.record import Record
from examgen.records.store import normal_code
from examgen.support.files import write_whole


def verify_same_sitting(overrides: Overrides, record: Record, folder: Path) -> None:
    """Refuse entries that were first applied to another seed, and note the seed of new ones."""
    path, first_seeds = folder / "applied-overrides", {}
    with suppress(FileNotFoundError, DecodeError):
        first_seeds = json.decode(path.read_bytes(), type=dict[str, str])
    confirmed = normal_code(overrides.also_for) in {paper.code for paper in record.papers}
    for place, entry in overrides.entries.items():
        if first_seeds.setdefault(entry, record.seed) != record.seed and not confirmed:
            cause = "this entry was written for an earlier sitting, whose papers had another seed"
            cure = (
                "rename this file to keep it out of this sitting; if all its entries are meant "
                f'for these papers too, add the line `also_for: "{record.papers[0].code}"`'
            )
            raise overrides.fault(cause, place, cure)
    if overrides.entries:
        write_whole(path, json.encode(first_seeds), private=True)
