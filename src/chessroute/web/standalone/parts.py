"""The site comes in parts, such as NumPy and the engine, and each is loaded when a call first needs it."""

from collections.abc import Mapping, Sequence
from importlib.abc import MetaPathFinder
from types import ModuleType


class PartNeeded(BaseException):
    """It ends the call, which is made again once the part is there. No `except Exception` may swallow it."""

    def __init__(self, part: str) -> None:
        self.part = part


class PartFinder(MetaPathFinder):
    """The last of the import system's finders, so it hears only of modules that are not there yet."""

    def __init__(self, parts_by_module: Mapping[str, str]) -> None:
        self._parts_by_module = parts_by_module

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> None:
        if name in self._parts_by_module:
            raise PartNeeded(self._parts_by_module[name])
