"""A study, put together from its games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import TypeAlias

from chessroute.adviser.schemes.book import Book
from chessroute.coaching.cards import cards_from, incidents_in
from chessroute.coaching.cases import StudiedGame
from chessroute.coaching.findings import findings_in
from chessroute.coaching.games import OwnGame
from chessroute.coaching.results import Study, Tally
from chessroute.coaching.structures import scheme_lessons
from chessroute.explain.lessons import CAUSES

_Games: TypeAlias = Sequence[tuple[OwnGame, StudiedGame]]


def study_of(player: str, games: _Games, book: Book, checked_by: str, warnings: Sequence[str]) -> Study:
    incidents = [incident for game, studied in games for incident in incidents_in(game, studied.cases)]
    moves = [move for game, _ in games for move in game.moves]
    kinds, causes = (Counter(getattr(each.case, key) for each in incidents) for key in ("kind", "cause"))
    dates = sorted(game.date for game, _ in games if game.date)
    structures = _tallies(games, lambda _, studied: studied.structure)
    months = _tallies(games, lambda game, _: game.date[:7] if game.date[4:] else None)
    overall = _tally("", games)
    return Study(
        player,
        len(games),
        len(moves),
        kinds["blunder"],
        kinds["mistake"],
        checked_by,
        tuple(warnings),
        tuple(findings_in(incidents, moves)),
        tuple(cards_from(incidents, [each.name for each in structures])),
        accuracy=overall.accuracy,
        score=overall.score,
        dates=(dates[0], dates[-1]) if dates else None,
        causes={cause: causes[cause] for cause in CAUSES},
        speeds=_tallies(games, lambda game, _: game.clock.speed or "unknown"),
        structures=structures,
        months=tuple(sorted(months, key=lambda month: month.name)),
        schemes=tuple(scheme_lessons(games, book)),
    )


def _tallies(games: _Games, name_of: Callable[[OwnGame, StudiedGame], str | None]) -> tuple[Tally, ...]:
    """The commonest first. A game that has no such name is left out."""
    groups = defaultdict(list)
    for game in games:
        if name := name_of(*game):
            groups[name].append(game)
    return tuple(sorted((_tally(*each) for each in groups.items()), key=lambda tally: -tally.games))


def _tally(name: str, games: _Games) -> Tally:
    score = _mean((game.score for game, _ in games), 3)
    accuracy = _mean((each.accuracy for _, each in games), 1)
    return Tally(name, len(games), score, accuracy)


def _mean(values: Iterable[float | None], digits: int) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), digits) if known else None
