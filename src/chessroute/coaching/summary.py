"""A study, put together from the cases of its games."""

from collections.abc import Mapping, Sequence

from chessroute.coaching.cards import cards_from, incidents_in
from chessroute.coaching.cases import Case
from chessroute.coaching.findings import findings_in
from chessroute.coaching.games import OwnGame
from chessroute.coaching.results import Study


def study_of(
    player: str,
    games: Sequence[OwnGame],
    cases: Mapping[int, Sequence[Case]],
    checked_by: str | None,
    warnings: Sequence[str],
) -> Study:
    """The findings and cards of all the games. `cases` are by the game's number."""
    incidents = [incident for game in games for incident in incidents_in(game, cases[game.number])]
    moves = [move for game in games for move in game.moves]
    kinds = [incident.case.kind for incident in incidents]
    return Study(
        player,
        len(games),
        len(moves),
        kinds.count("blunder"),
        kinds.count("mistake"),
        checked_by,
        tuple(warnings),
        tuple(findings_in(incidents, moves)),
        tuple(cards_from(incidents)),
    )
