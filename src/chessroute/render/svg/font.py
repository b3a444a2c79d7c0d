"""The one typeface. It ships in a package, so that text shows on any machine."""

from pathlib import Path

FONT = "Source Sans Pro"
FONT_FAMILY = f"{FONT}, Helvetica, Arial, sans-serif"


def font_file(weight: str, suffix: str) -> Path:
    from importlib.util import find_spec

    # The package is found without being imported, as all that it holds is the files.
    package = find_spec("font_source_sans_pro")
    folder = Path(package.origin if package and package.origin else "").parent
    return folder / "files" / f"SourceSansPro-{weight}{suffix}"
