"""Build the shipped book of schemes: python -m tools.build_book GAMES."""

import sys
from dataclasses import replace
from pathlib import Path

from chessroute.adviser.schemes import masters
from chessroute.adviser.schemes.building import built_book
from chessroute.cli.progress_bar import showing_progress
from chessroute.files.output import write_file

if __name__ == "__main__":
    with showing_progress():
        built = built_book(Path(sys.argv[1]))
    # Users do not have the file, so the games' numbers in it would mean nothing to them.
    packed = replace(built, numbers=built.numbers[:0]).packed()
    write_file(Path(masters.__file__).with_name("book.npz"), packed)
    print(f"{len(built.keys):,} structures, {len(built.places):,} trips, {len(packed):,} bytes")
