"""What `book=` stands for."""

import os
from typing import TypeAlias

import numpy as np

from chessroute.adviser.schemes.book import Book, shipped_book
from chessroute.adviser.schemes.building import cached_book
from chessroute.adviser.schemes.counting import book_of
from chessroute.adviser.schemes.tracks import TRACK
from chessroute.files.text import PathLike
from chessroute.reading.sources import source_from

BookLike: TypeAlias = PathLike | Book | None


def book_for(book: BookLike) -> Book:
    """The book of these games, of CHESSROUTE_BOOK's, or the shipped one. It can be passed on as `book=`."""
    if isinstance(book, Book):
        return book
    if book is None and not (book := os.environ.get("CHESSROUTE_BOOK", "").strip()):
        return shipped_book()
    if isinstance(book, str) and book.lower() == "none":
        return book_of(np.zeros(0, TRACK), {})
    return cached_book(source_from(book))
