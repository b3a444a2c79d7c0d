"""Build the web page as static files that any web host can serve."""

import argparse
import sys
from pathlib import Path

from tools.errors import BuildError
from tools.site.build import site_files
from tools.site.folder import require_usable, write_site


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder, or one that holds an earlier build")
    folder = parser.parse_args().folder
    try:
        require_usable(folder)
        files = site_files()
        write_site(folder, files)
    except (BuildError, OSError) as error:
        sys.exit(f"tools.site: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"{folder}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB")


main()
