import os

import pytest

from chessroute.files.cache import Cache

BLOCK = 4096


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CHESSROUTE_CACHE", str(tmp_path))
    return Cache("kind", 3 * BLOCK)


def test_a_full_cache_drops_what_is_unused_for_longest_and_no_file_of_the_users(cache):
    cache.folder.mkdir()
    (cache.folder / "games.json.gz").write_bytes(bytes(9 * BLOCK))
    (cache.folder / f"{'0' * 32}.json.gz").write_bytes(b"an entry of an earlier release")
    for key in "abc":
        for path in cache.folder.iterdir():
            os.utime(path, (0, path.stat().st_mtime - 10))
        cache.save(key, key.encode())
    assert cache.load("a") == b"a"
    cache.save("d", b"d")
    assert [cache.load(key) for key in "abcd"] == [b"a", None, b"c", b"d"]
    assert sorted(path.suffix for path in cache.folder.iterdir()) == [".cache"] * 3 + [".gz"]
    assert (cache.folder / "games.json.gz").exists()


def test_what_could_never_fit_drops_nothing(cache):
    cache.save("small", b"kept")
    cache.save("large", bytes(4 * BLOCK))
    assert (cache.load("small"), cache.load("large")) == (b"kept", None)
