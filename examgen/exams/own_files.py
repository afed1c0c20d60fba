"""The user's own LaTeX beside an exam file: templates, and the files that TeX would read."""

import re
from pathlib import Path

from examgen import inputs, limits
from examgen.errors import ExamgenError
from examgen.files import TEMPLATES, read_bytes, read_text

_USES = re.compile(
    r"\\(?:usepackage|RequirePackage|input|include|includegraphics) *(?:\[[^]]*\])? *\{([^{}]+)\}"
)
_ENDINGS = ("", ".sty", ".tex", ".pdf", ".png", ".jpg", ".jpeg")


def own_templates(folder: Path) -> dict[str, str]:
    """The layouts and labels in a user's `templates/` folder, by name."""
    own = folder / "templates"
    inputs.note([own, own / "labels"])
    if own.resolve() == TEMPLATES.resolve():
        return {}
    files = [*own.glob("*.tex"), *own.glob("*.tex.j2"), *own.glob("labels/*.yaml")]
    for path in files:
        name = f"{path.name}.j2"
        if (TEMPLATES / name).exists() and own / name not in files:
            raise ExamgenError("this template would be ignored", path, cure=f"name it {name}")
    return {path.relative_to(own).as_posix(): read_text(path) for path in sorted(files)}


def used_files(source: str, folder: Path) -> dict[str, bytes]:
    """The styles, inputs and logos in the exam's folder that this LaTeX reads, by name."""
    files, sources = dict[str, bytes](), [source]
    for latex in sources:
        for name in sorted({n.strip() for found in _USES.findall(latex) for n in found.split(",")}):
            if Path(name).is_absolute() or ".." in Path(name).parts:
                continue
            places = ((b, name + end) for b in (folder / "templates", folder) for end in _ENDINGS)
            base, found = next(((b, n) for b, n in places if (b / n).is_file()), (folder, ""))
            if found and found not in files:
                files[found] = read_bytes(base / found, limits.IMAGE_BYTES)
                if found.endswith((".sty", ".tex")):
                    sources.append(files[found].decode(errors="replace"))
    return files
