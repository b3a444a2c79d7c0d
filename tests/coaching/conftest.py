import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Each test starts with nothing studied."""
    monkeypatch.setenv("CHESSROUTE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
