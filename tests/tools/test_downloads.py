"""Pinned files, from a registry that the test itself serves."""

import hashlib

import pytest

from chessroute.files.cache import Cache
from tests.web.hosting import hosted
from tools.downloads import npm_files, wheel_bytes
from tools.errors import BuildError, UnreachableError
from tools.pins import NpmPackage, Wheel
from tools.site.archives import tarred

HASH = hashlib.sha256(b"sound").hexdigest()
PACKAGE = NpmPackage("engine", "1.0.0", {"bin/engine.js": HASH})


@pytest.fixture
def registry(tmp_path, monkeypatch):
    (tmp_path / "engine/-").mkdir(parents=True)
    with hosted(tmp_path) as host:
        monkeypatch.setenv("CHESSROUTE_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("NPM_CONFIG_REGISTRY", raising=False)
        monkeypatch.setenv("npm_config_registry", host.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield host


def publish(registry, files):
    packed = tarred({f"package/{path}": data for path, data in files.items()})
    (registry.folder / "engine/-/engine-1.0.0.tgz").write_bytes(packed)


def test_a_file_is_downloaded_once_and_again_if_the_cache_is_damaged(registry):
    publish(registry, {"bin/engine.js": b"sound", "other": b"unwanted"})
    assert npm_files(PACKAGE) == npm_files(PACKAGE) == {"bin/engine.js": b"sound"}
    assert len(registry.asked) == 1
    Cache("site").save(HASH, b"soun")
    assert npm_files(PACKAGE) == {"bin/engine.js": b"sound"}


@pytest.mark.parametrize(("path", "words"), [("bin/engine.js", "pinned hash"), ("other", "lacks bin/engine")])
def test_another_package_than_the_pinned_one_is_refused(registry, path, words):
    publish(registry, {path: b"changed"})
    with pytest.raises(BuildError, match=words):
        npm_files(PACKAGE)
    assert not (registry.folder / "cache").exists()


def test_a_wheel_is_checked_too(registry):
    (registry.folder / "a.whl").write_bytes(b"changed")
    with pytest.raises(BuildError, match="pinned hash"):
        wheel_bytes(Wheel("a", "1", f"{registry.url}a.whl", HASH))


def test_a_registry_that_is_away_is_told_from_a_wrong_file(registry):
    registry.is_away = True
    with pytest.raises(UnreachableError, match=r"cannot download engine 1\.0\.0"):
        npm_files(PACKAGE)
