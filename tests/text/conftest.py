import shutil

import pytest

from bot.text import catalogues
from tests.support.languages import reload_languages


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the catalogues, to add to."""
    copy = shutil.copytree(catalogues.FOLDER, tmp_path / "catalogues")
    monkeypatch.setattr(catalogues, "FOLDER", copy)
    yield copy
    monkeypatch.undo()
    reload_languages()
