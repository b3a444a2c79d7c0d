"""The step that every wheel, sdist and editable install takes: fetching the engine."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class EngineHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [self.root, f"{self.root}/src"]
        from tools.bundle_engine import bundle_engine
        from tools.errors import BuildError

        try:
            bundle_engine()
        except BuildError as error:
            self.app.display_warning(f"{error}. This build gives advice only with an installed engine.")
