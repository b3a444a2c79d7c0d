"""Fetching pinned files from PyPI and npm. They are kept in the user's cache, and checked at each use."""

import hashlib
import os
import re
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib.request import urlopen

from chessroute.files.cache import Cache
from tools.errors import BuildError, UnreachableError
from tools.pins import NpmPackage, Wheel
from tools.site.archives import Files

_PUBLIC_REGISTRY = "https://registry.npmjs.org"
_TIMEOUT_SECONDS = 60


def wheel_bytes(wheel: Wheel) -> bytes:
    if (data := _kept(wheel.hash)) is None:
        with _opened(f"{wheel.name} {wheel.version}", wheel.url) as response:
            data = _accepted(response.read(), wheel.hash, wheel.url)
    return data


def npm_files(package: NpmPackage) -> Files:
    """The package's pinned files, from the cache or else from the registry."""
    name, version, hashes = package
    files = {path: data for path, sha256 in hashes.items() if (data := _kept(sha256)) is not None}
    if len(files) == len(hashes):
        return files
    url = f"{_npm_registry()}/{name}/-/{name}-{version}.tgz"
    with (
        _opened(f"{name} {version}", url) as response,
        tarfile.open(fileobj=response, mode="r|gz") as archive,
    ):
        for entry in archive:
            path = entry.name.removeprefix("package/")
            if path in hashes and (file := archive.extractfile(entry)):
                files[path] = _accepted(file.read(), hashes[path], f"{path} of {name} {version}")
            # Stockfish's package goes on for 150 MB, with builds that are of no use here.
            if len(files) == len(hashes):
                return {path: files[path] for path in hashes}
    raise BuildError(f"{name} {version} lacks {min(hashes.keys() - files.keys())}")


def _npm_registry() -> str:
    """The one that npm is set to use, by the environment or by ~/.npmrc."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    registry = settings.get("npm_config_registry")
    with suppress(OSError, IndexError):
        text = (Path.home() / ".npmrc").read_text("utf-8", "replace")
        registry = registry or re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", text, re.MULTILINE)[-1]
    return (registry or _PUBLIC_REGISTRY).rstrip("/")


@contextmanager
def _opened(title: str, url: str) -> Iterator[BinaryIO]:
    print(f"downloading {title}", file=sys.stderr)
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            yield response
    except (OSError, ValueError, HTTPException, tarfile.TarError) as error:
        raise UnreachableError(f"cannot download {title}: {getattr(error, 'reason', error)}") from None


def _kept(sha256: str) -> bytes | None:
    data = Cache("site").load(sha256)
    return data if data is not None and hashlib.sha256(data).hexdigest() == sha256 else None


def _accepted(data: bytes, sha256: str, title: str) -> bytes:
    if hashlib.sha256(data).hexdigest() != sha256:
        raise BuildError(f"{title} does not have the pinned hash")
    Cache("site").save(sha256, data)
    return data
