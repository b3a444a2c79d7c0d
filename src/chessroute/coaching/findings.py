"""The habits behind a player's errors. Each error counts towards one, and a habit shows in three games."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess

from chessroute.analysis.chances import SEARCH_ERROR
from chessroute.coaching.cards import Incident, card_id, example_of
from chessroute.coaching.cases import Case
from chessroute.coaching.games import SHORT_OF_TIME, OwnMove, Pace
from chessroute.coaching.results import Finding, FindingKind
from chessroute.explain.lessons import Cause
from chessroute.explain.practice import LEARN
from chessroute.model.numbers import plural
from chessroute.model.words import word_list
from chessroute.positions.lines import numbered

LEAST_GAMES = 3
_EXAMPLES = 3
_CLARITY_OF_A_THEME, _LETTERS_FOR_A_POINT = 15, 8
_BY_CHANCE = 0.01
"""How seldom chance must give a difference in the rate of errors, for the clock to be blamed."""


class _Habit(NamedTuple):
    kind: FindingKind
    title: str
    deed: str
    remedy: str


HABITS: dict[Cause, _Habit] = {
    "moved into capture": _Habit(
        "motif",
        "Moving into capture",
        "moved a man to a square where it could be won",
        "Before you let go of a man, count who attacks its new square and who guards it.",
    ),
    "ignored threat": _Habit(
        "motif",
        "Threats ignored",
        "left a threat unanswered",
        "After each move against you, ask what it attacks, before you go on with your own idea.",
    ),
    "unguarded": _Habit(
        "motif",
        "Guards removed",
        "moved a man that was guarding something",
        "Before a man moves, ask what job it is doing where it stands.",
    ),
    "allowed tactic": _Habit(
        "motif",
        "Tactics allowed",
        "allowed a tactic",
        "Picture the board after your move, and go through the checks and captures against you.",
    ),
    "missed tactic": _Habit(
        "motif",
        "Tactics missed",
        "missed a win of material, or a mate",
        "At every move, go through your own checks and captures first.",
    ),
    "ending": _Habit(
        "ending",
        "Endings misplayed",
        "went wrong in an ending",
        "Bring the king into play, and count each race before you push a pawn or trade.",
    ),
    "positional": _Habit(
        "positional",
        "Positional errors",
        "made your position much worse without losing a man at once",
        "Before a trade or a pawn's move, ask whose pieces it helps.",
    ),
}
_MOTIFS = {
    "hanging": "an unguarded man",
    "fork": "a fork",
    "pin": "a pin",
    "skewer": "a skewer",
    "discovered_attack": "a discovered attack",
    "trapped": "a trapped piece",
    "back_rank": "the back rank",
    "mate": "a mate",
}
_PACES: dict[Pace, tuple[str, str, str]] = {
    "short of time": (
        "Time trouble",
        f"with less than {SHORT_OF_TIME:.0%} of your time left",
        "Play the early moves faster, or choose games with an increment.",
    ),
    "hasty": ("Haste", "played almost at once, with time in hand", "Use the time that you have."),
}


class _Pattern(NamedTuple):
    kind: FindingKind
    title: str
    text: str
    incidents: Sequence[Incident]
    remedy: str
    cause: Cause | None = None


def findings_in(incidents: Sequence[Incident], moves: Sequence[OwnMove]) -> list[Finding]:
    """The habit that costs most comes first. `moves` are all that the player made."""
    errors = [each for each in incidents if each.case.cause]
    patterns = [*_repeated(errors)]
    patterns += _by_clock(errors, _not_in(patterns, errors), moves)
    patterns += _by_cause(errors, _not_in(patterns, errors))
    patterns.sort(key=lambda pattern: -_cost(pattern.incidents))
    idle = [each for each in incidents if each.case.kind == "idle piece"]
    patterns += _idle_pieces([each for each in idle if each.case.fall > SEARCH_ERROR])
    shown: set[str] = set()
    findings = (_finding(pattern, _cost(errors), shown) for pattern in patterns)
    return [finding for finding in findings if finding.examples]


def _not_in(patterns: Sequence[_Pattern], errors: Sequence[Incident]) -> list[Incident]:
    counted = {id(each) for pattern in patterns for each in pattern.incidents}
    return [each for each in errors if id(each) not in counted]


def _cost(incidents: Sequence[Incident]) -> float:
    return sum(each.case.fall for each in incidents if each.case.cause)


def _recurs(incidents: Sequence[Incident]) -> bool:
    return _games(incidents) >= LEAST_GAMES


def _games(incidents: Sequence[Incident]) -> int:
    return len({each.game.number for each in incidents})


def _how_often(incidents: Sequence[Incident]) -> str:
    return f"{len(incidents)} times in {_games(incidents)} games"


def _finding(pattern: _Pattern, all_lost: float, shown: set[str]) -> Finding:
    """The examples are from different games, and none is of a position that is already `shown`."""
    chosen: dict[int, Incident] = {}
    for each in sorted(pattern.incidents, key=lambda each: -_clarity(each.case)):
        if len(chosen) < _EXAMPLES and each.game.number not in chosen and card_id(each.board) not in shown:
            chosen[each.game.number] = each
            shown.add(card_id(each.board))
    cost = round(_cost(pattern.incidents) / (all_lost or 1), 3)
    price = f"That is {cost:.0%} of what your errors cost." if 0 < cost < 1 else ""
    text = " ".join(filter(None, [pattern.text, price, pattern.remedy]))
    counts = len(pattern.incidents), _games(pattern.incidents)
    examples = tuple(map(example_of, chosen.values()))
    return Finding(pattern.kind, pattern.title, text, *counts, examples, pattern.cause, cost)


def _clarity(case: Case) -> float:
    """How good an example the case makes: the best shows one thing, in few words."""
    # Of positional errors the smallest is best, since a large one may be a tactic that was not found.
    themes = max(len(case.allowed) + len(case.missed) - 1, 0)
    size = -case.fall if case.cause == "positional" else case.clarity
    return size - _CLARITY_OF_A_THEME * themes - len(case.comment) / _LETTERS_FOR_A_POINT


def _by_cause(errors: Sequence[Incident], uncounted: Sequence[Incident]) -> Iterator[_Pattern]:
    for cause, habit in HABITS.items():
        group = [each for each in uncounted if each.case.cause == cause]
        if _recurs(group):
            others = sum(each.case.cause == cause for each in errors) - len(group)
            besides = f", besides {others} counted under other headings" if others else ""
            text = f"You {habit.deed}: {_how_often(group)}{besides}.{_details(cause, group)}"
            yield _Pattern(habit.kind, habit.title, text, group, habit.remedy, cause)


def _details(cause: str, group: Sequence[Incident]) -> str:
    """The motifs that recur among tactics, the kinds of positional error, or what endings gave away."""
    if cause == "ending":
        counts = Counter(
            f"a {'proved' if each.case.proved else 'likely'} {each.case.spoiled}"
            for each in group
            if each.case.spoiled
        )
        return f" You gave away {_counted(counts)}." if counts else ""
    by_name = defaultdict(list)
    for each in group:
        motifs = {"allowed tactic": each.case.allowed, "missed tactic": each.case.missed}.get(cause, ())
        for name in [_kind_of_move(each)] if cause == "positional" else map(_MOTIFS.__getitem__, motifs):
            by_name[name].append(each)
    counts = Counter({motif: len(cases) for motif, cases in by_name.items() if _recurs(cases)})
    return f" It was {_counted(counts)}." if counts else ""


def _kind_of_move(incident: Incident) -> str:
    board, move = incident.board, chess.Move.from_uci(incident.case.refutation.split()[0])
    if board.is_capture(move):
        return "a capture or a trade"
    return "a pawn's move" if board.piece_type_at(move.from_square) == chess.PAWN else "a piece's move"


def _counted(counts: Counter[str]) -> str:
    times = {1: "once", 2: "twice"}
    parts = [f"{what} {times.get(count, f'{count} times')}" for what, count in counts.most_common()]
    return word_list(parts)


def _repeated(errors: Sequence[Incident]) -> Iterator[_Pattern]:
    by_position = defaultdict(list)
    for each in errors:
        by_position[card_id(each.board)].append(each)
    for group in filter(_recurs, by_position.values()):
        example = example_of(group[0])
        text = f"You went wrong in the same position {_how_often(group)}."
        remedy = LEARN.format(move=numbered(example.line[:1], example.move))
        yield _Pattern("repeated", "The same position again", text, group, remedy)


def _idle_pieces(idle: Sequence[Incident]) -> Iterator[_Pattern]:
    if _recurs(idle):
        travellers = (each.board.piece_type_at(each.route[0].from_square) or 0 for each in idle)
        counts = Counter(map(chess.piece_name, travellers)).most_common()
        text = (
            f"In {_games(idle)} games a piece stood still, though a route to a better square was open:"
            f" {word_list(plural(count, name) for name, count in counts)}."
        )
        remedy = "When nothing is threatened, find your worst piece and improve it."
        yield _Pattern("idle piece", "Idle pieces", text, idle, remedy)


def _by_clock(
    errors: Sequence[Incident], uncounted: Sequence[Incident], moves: Sequence[OwnMove]
) -> Iterator[_Pattern]:
    """Hurried moves are compared with unhurried ones of the same phases, since openings have few errors."""
    for pace, (title, when, remedy) in _PACES.items():
        group = [each for each in uncounted if each.move.pace == pace]
        hurried = [move for move in moves if move.pace == pace]
        alike = {("unhurried", move.phase) for move in hurried}
        calm = sum((move.pace, move.phase) in alike for move in moves)
        calm_errors = sum((each.move.pace, each.move.phase) in alike for each in errors)
        if _recurs(group) and chance_of(len(group), len(hurried), calm_errors, calm) < _BY_CHANCE:
            rates = _rate(len(group), len(hurried)), _rate(calm_errors, calm)
            text = f"You went wrong in {rates[0]} {when}, against {rates[1]} played unhurried."
            yield _Pattern("clock", title, text, group, remedy)


def _rate(errors: int, moves: int) -> str:
    return f"{errors} of {plural(moves, 'move')} ({errors / moves:.0%})"


def chance_of(errors: int, moves: int, other_errors: int, other_moves: int) -> float:
    """How often chance alone would put so many of all the errors among these moves: Fisher's exact test."""
    total = errors + other_errors
    ways = sum(math.comb(moves, k) * math.comb(other_moves, total - k) for k in range(errors, total + 1))
    return ways / math.comb(moves + other_moves, total)
