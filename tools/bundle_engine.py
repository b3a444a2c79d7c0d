"""Put the pinned Stockfish into the package, with its licence. Every build runs this; so may you:

python run.py python -m tools.bundle_engine
"""

import hashlib
import sys

from chessroute.files.output import write_file
from tools.downloads import npm_files
from tools.errors import BuildError
from tools.pins import ROOT, STOCKFISH, STOCKFISH_BUILD, STOCKFISH_SOURCE

FOLDER = ROOT / "src/chessroute/engine/stockfish"
_FILES = {"stockfish.wasm": f"{STOCKFISH_BUILD}.wasm", "COPYING.txt": "Copying.txt"}
_SOURCE_NOTE = f"""stockfish.wasm is Stockfish.js {STOCKFISH.version}, unchanged:
the file {STOCKFISH_BUILD}.wasm of the npm package "stockfish".
It is by the Stockfish developers and Chess.com, LLC, with a network by Chris Bao.
It is free software under the GNU General Public License, version 3: see COPYING.txt.

Its source: {STOCKFISH_SOURCE}
"""


def bundle_engine() -> None:
    """An sdist has the files already, and needs no network."""
    if not all(_is_in_place(name, STOCKFISH.hashes[path]) for name, path in _FILES.items()):
        fetched = npm_files(STOCKFISH)
        FOLDER.mkdir(exist_ok=True)
        write_file(FOLDER / "SOURCE.txt", _SOURCE_NOTE)
        for name, path in _FILES.items():
            write_file(FOLDER / name, fetched[path])


def _is_in_place(name: str, sha256: str) -> bool:
    file = FOLDER / name
    return file.exists() and hashlib.sha256(file.read_bytes()).hexdigest() == sha256


if __name__ == "__main__":
    try:
        bundle_engine()
    except BuildError as error:
        sys.exit(str(error))
