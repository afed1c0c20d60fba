import os

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder. It has no siblings, where examgen would look for a moved exam."""
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder
