import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty store for each test."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CARDWIDGETS_HOME", str(folder))
    return folder
