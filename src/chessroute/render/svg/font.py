"""The one typeface. It ships in a package, so that text shows on any machine."""

from importlib.resources import files
from pathlib import Path

FONT = "Source Sans Pro"
FONT_FAMILY = f"{FONT}, Helvetica, Arial, sans-serif"


def font_file(weight: str, suffix: str) -> Path:
    return Path(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}{suffix}"))
