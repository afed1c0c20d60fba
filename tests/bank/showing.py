"""A bundled question as `examgen show --json` gives it."""

import json

from examgen.cli import main


def shown(capsys, question, seed=1, **pins):
    """The givens and each part's answer, with these givens pinned through `--set`."""
    words = [word for name, value in pins.items() for word in ("--set", f"{name}={value}")]
    main(["show", question, "--seed", str(seed), "--json", *words])
    instance = json.loads(capsys.readouterr().out)
    return instance["given"], [part["answer"] for part in instance["parts"]]
