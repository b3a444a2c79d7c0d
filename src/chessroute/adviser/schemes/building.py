"""Making a book from a file of games, on every core, and keeping it for next time."""

import hashlib
import re
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chessroute.adviser.schemes.book import FORMAT_VERSION, Book, unpacked
from chessroute.adviser.schemes.counting import book_of
from chessroute.adviser.schemes.tracks import TRACK, tracks_of
from chessroute.files.cache import Cache
from chessroute.files.guard import note_input
from chessroute.files.text import cause_of, read_chunks
from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_BOOK_GAMES
from chessroute.model.numbers import plural
from chessroute.notices import listening, notify
from chessroute.progress import report
from chessroute.reading.game_text import GameText
from chessroute.reading.source_reader import SourceReader
from chessroute.reading.sources import InputSource, Pasted, name_of

_BATCH = 100
_GAMES_WORTH_WORKERS = 500
_LONGEST_TAG = 60


class _Batch(NamedTuple):
    """What was read from some records: the sound games' tracks and tags, and what is wrong with the rest."""

    tracks: bytes
    tags: dict[int, tuple[str, ...]]
    faults: list[str]


def cached_book(source: InputSource) -> Book:
    name = name_of(source)
    try:
        if isinstance(source, Pasted):
            digest = hashlib.sha256(ascii(source.content).encode())
        elif source != "-" and Path(source).is_file():
            note_input(source)
            with Path(source).open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256")
        else:  # A pipe can be read only once.
            return cached_book(Pasted(b"".join(read_chunks(source, name)), name))
    except OSError as error:
        raise InputError(f"cannot read {name}: {cause_of(error)}") from None
    cache, key = Cache("books"), (FORMAT_VERSION, digest.hexdigest())
    if (kept := cache.load(key)) is None:
        cache.save(key, kept := built_book(source).packed())
    book = unpacked(kept)
    if not len(book.keys):
        notify(f"{name or 'the book'} has too few games of any one pawn structure to give a scheme")
    return book


def built_book(source: InputSource) -> Book:
    """A game that cannot be read is named in a notice, and skipped."""
    name, total = name_of(source), _game_count(source)
    if total > MAX_BOOK_GAMES:
        raise LimitError(
            f"{name or 'the text'} has {plural(total, 'game')}, and a book takes {MAX_BOOK_GAMES:,}"
        )
    tags: dict[int, tuple[str, ...]] = {}
    tracks, done = bytearray(), 0
    for batch in _batches(source, with_workers=total >= _GAMES_WORTH_WORKERS):
        tracks += batch.tracks
        tags |= batch.tags
        for fault in batch.faults:
            notify(f"{fault}, so it is left out of the book")
        done += len(batch.tags) + len(batch.faults)
        report("reading the book's games", done, max(total, done))
    if not tags:
        raise InputError(f"{name or 'the text'} holds no game from which to make a book")
    return book_of(np.frombuffer(tracks, TRACK), tags)


def _game_count(source: InputSource) -> int:
    """Quickly, and so only of those that have the usual tags."""
    content = source.content if isinstance(source, Pasted) else source
    if isinstance(source, Pasted) and isinstance(content, str):
        return content.count("[White ")
    return sum(chunk.count(b"[White ") for chunk in read_chunks(content, name_of(source)))


def _batches(source: InputSource, *, with_workers: bool) -> Iterator[_Batch]:
    name, records = name_of(source), SourceReader(source).records()
    parts = iter(lambda: list(islice(records, _BATCH)), [])
    if not with_workers:
        yield from (_read(part, name) for part in parts)
        return
    # Unlike Python's own worker processes, loky's do not run the caller's script again.
    from loky import ProcessPoolExecutor, cpu_count

    with ProcessPoolExecutor(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as workers:
        running = deque(workers.submit(_read, part, name) for part in islice(parts, 2 * cpu_count()))
        while running:
            running.extend(workers.submit(_read, part, name) for part in islice(parts, 1))
            yield running.popleft().result()


def _read(records: Sequence[GameText], name: str) -> _Batch:
    reader = SourceReader(Pasted("", name))
    tracks, tags, faults = [], {}, []
    for record in records:
        try:
            with listening(lambda doubt: None):
                board = reader.position(record).board
        except (InputError, LimitError) as error:
            faults.append(error.message.cause)
            continue
        if board.chess960:
            faults.append(f"game {record.number} of {name or 'the text'} is Chess960")
        elif board.move_stack:
            tracks.append(tracks_of(board, record.number).tobytes())
            tags[record.number] = _tags_of(record.headers)
    return _Batch(b"".join(tracks), tags, faults)


def _tags_of(headers: dict[str, str]) -> tuple[str, ...]:
    year = re.search(r"[0-9]{4}", headers.get("Date", "") + headers.get("UTCDate", ""))
    names = (headers.get(tag, "").strip("? ")[:_LONGEST_TAG] for tag in ("White", "Black", "Event"))
    return *names, year[0] if year else ""
