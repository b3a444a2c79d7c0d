"""`study`."""

import os
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple, TypeAlias, cast, get_args

import chess
import chess.engine
import chess.pgn

from chessroute.adviser.advise import check_playable
from chessroute.adviser.schemes.book import Book
from chessroute.api.books import BookLike, book_for
from chessroute.api.reading import Pasted, SourceLike, game_from, games_in
from chessroute.api.searchers import EngineLike, searcher_for
from chessroute.coaching.cases import studied
from chessroute.coaching.games import OwnGame, own_game, without_copies
from chessroute.coaching.players import People
from chessroute.coaching.results import Card, Study
from chessroute.coaching.store import GameStore
from chessroute.coaching.summary import study_of
from chessroute.coaching.workers import work_through
from chessroute.engine.lines import Searcher
from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.messages import Message, Option, Remedy
from chessroute.model.numbers import plural
from chessroute.model.words import word_list
from chessroute.notices import notify
from chessroute.progress import report
from chessroute.reading.clocks import Speed

GamesLike: TypeAlias = SourceLike | chess.pgn.Game | Sequence[SourceLike | chess.pgn.Game]

_MOST_ENGINES = 16
"""One Python process cannot keep more of them busy."""
_NUMBERS_LISTED = 10


class _Entry(NamedTuple):
    """A game whose moves are not yet read."""

    number: int
    headers: Mapping[str, str]
    read: Callable[[], chess.pgn.Game]


def study(
    games: GamesLike,
    *,
    player: str | Sequence[str] | None = None,
    speed: Speed | Sequence[Speed] | None = None,
    thorough: bool = False,
    engine: EngineLike = "auto",
    book: BookLike = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Study:
    """What recurs in one player's games, and cards on which to practise it.

    `games` is PGN as text, bytes or a file, a `chess.pgn.Game`, or a list of those. `player` is a name, or
    several for one person; by default, the one that is in every game. `speed` keeps only the games of one
    speed or several. `thorough` searches every move far deeper, and `book` names the games to take schemes
    from. An engine is started for each core, unless an open one is given. Finished games are cached.
    """
    asked = _listed(player, "player must be a name")
    speeds = [each.lower() for each in _listed(speed, "speed must be a word")]
    if unknown := [each for each in speeds if each not in get_args(Speed)]:
        raise InputError(f"{quoted(unknown[0])} is not a speed: {word_list(get_args(Speed), 'or')}")
    listed = _entries(games, language, encoding)
    people = People([game.headers for game in listed], asked)
    own, warnings = _games_of(people, listed)
    return _studied(
        people.player, _at_speeds(own, speeds), warnings, engine, book_for(book), thorough=thorough
    )


def cards_of_game(pgn: str, number: int, player: str, engine: EngineLike) -> tuple[Card, ...]:
    """What `study` makes of one game, which has this number in its file. A bad game is an error."""
    game = next(games_in(Pasted(pgn))).renumbered(number)
    colors = People([game.headers], [player]).colors_in(game.headers)
    own = _playable(_Entry(number, game.headers, partial(game.read, whole=True)), colors)
    return _studied(player, [own], [], engine, book_for(None)).cards


def _studied(
    name: str,
    own: Sequence[OwnGame],
    warnings: Sequence[Message],
    engine: EngineLike,
    book: Book,
    *,
    thorough: bool = False,
) -> Study:
    with ExitStack() as engines:
        searchers = [engines.enter_context(searcher_for(engine))]
        store = GameStore(
            [searchers[0].name, _settings_of(engine), zlib.crc32(book.percents.tobytes()), bool(thorough)]
        )
        done = {game.number: kept for game in own if (kept := store.load(game))}
        fresh = [game for game in own if game.number not in done]
        if engine is None or isinstance(engine, str | os.PathLike):
            more = min(_cores(), len(fresh), _MOST_ENGINES) - 1
            searchers += [engines.enter_context(searcher_for(engine)) for _ in range(more)]

        def study_one(game: OwnGame, searcher: Searcher) -> None:
            done[game.number] = studied(game, searcher, book, thorough=thorough)
            store.save(game, done[game.number])

        work_through(fresh, searchers, study_one)
    return study_of(name, [(game, done[game.number]) for game in own], book, searchers[0].name, warnings)


def _listed(value: object, what: str) -> Sequence[str]:
    """An argument that may be one word, or several."""
    words = [value] if isinstance(value, str) else () if value is None else value
    if not isinstance(words, list | tuple) or not all(isinstance(each, str) for each in words):
        raise InputError(f"{what}, not {quoted(value)}")
    return words


def _at_speeds(games: Sequence[OwnGame], speeds: Sequence[str]) -> Sequence[OwnGame]:
    if chosen := [game for game in games if not speeds or game.clock.speed in speeds]:
        return chosen
    counts = Counter(game.clock.speed or "of unknown speed" for game in games).most_common()
    found = word_list(f"{count} {speed}" for speed, count in counts)
    raise InputError(f"no game is {word_list(speeds, 'or')}; the player has {found}")


def _entries(games: GamesLike, language: str | None, encoding: str | None) -> list[_Entry]:
    """The games of all the sources, numbered right through."""
    entries: list[_Entry] = []
    is_list = isinstance(games, list | tuple)
    for source in cast(Sequence[SourceLike | chess.pgn.Game], games if is_list else [games]):
        if isinstance(source, chess.pgn.Game):
            number = len(entries) + 1
            entries.append(_Entry(number, source.headers, partial(_copied, source, number)))
            continue
        for game in games_in(source, language=language, encoding=encoding):
            report("reading games", len(entries))
            entries.append(_Entry(len(entries) + 1, game.headers, partial(game.read, whole=True)))
    return entries


def _copied(game: chess.pgn.Game, number: int) -> chess.pgn.Game:
    try:
        return game_from(game)
    except InputError as error:
        raise error.about(f"game {number}") from None


def _games_of(people: People, listed: Sequence[_Entry]) -> tuple[list[OwnGame], list[Message]]:
    """The games that can be studied, and warnings about the others and about clocks that cannot be read."""
    games, warnings, others, player = [], [], [], quoted(people.player)

    def warn(warning: Message) -> None:
        warnings.append(warning)
        notify(warning)

    for game in listed:
        report("reading games", game.number, len(listed))
        if not (colors := people.colors_in(game.headers)):
            others.append(game.number)
            continue
        try:
            games.append(_playable(game, colors))
        except (InputError, LimitError) as error:
            warn(error.message.about("skipped"))
    if others:
        again = Remedy("if that player has another name too, repeat {}", Option("player"))
        warn(Message(f"skipped: {plural(len(others), 'game')} without {player} ({_few(others)})", again))
    distinct = without_copies(games)
    if copies := sorted({game.number for game in games} - {game.number for game in distinct}):
        warn(Message(f"skipped: {plural(len(copies), 'game')} that the file has already ({_few(copies)})"))
    if doubtful := [game for game in distinct if game.clock.doubt]:
        which = f"{plural(len(doubtful), 'game')} ({_few([game.number for game in doubtful])})"
        warn(Message(f"the clocks of {which} are not used: {doubtful[0].clock.doubt}"))
    if not distinct:
        raise InputError(f"no game of {player} can be studied")
    return distinct, warnings


def _few(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:_NUMBERS_LISTED])) + ", ..." * (len(numbers) > _NUMBERS_LISTED)


def _playable(game: _Entry, colors: Sequence[chess.Color]) -> OwnGame:
    tree = game.read()
    try:
        if len(colors) > 1:
            raise InputError("both players have the same name")
        if not tree.variations:
            raise InputError("it has no moves")
        check_playable(tree.board())
    except InputError as error:
        raise error.about(f"game {game.number}") from None
    return own_game(game.number, tree, colors[0])


def _settings_of(engine: EngineLike | Searcher) -> object:
    """The options that the caller has set on an open engine."""
    protocol = engine.protocol if isinstance(engine, chess.engine.SimpleEngine) else None
    if not isinstance(protocol, chess.engine.UciProtocol):
        return []
    defaults = {name: option.default for name, option in protocol.options.items()}
    return sorted(
        (name, str(value)) for name, value in protocol.target_config.items() if value != defaults.get(name)
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
