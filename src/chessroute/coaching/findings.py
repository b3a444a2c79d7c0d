"""What recurs in a player's games. Nothing is called a pattern unless it turns up in three of them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, get_args

import chess

from chessroute.coaching.cards import Incident, card_id, example_of
from chessroute.coaching.cases import Case
from chessroute.coaching.games import SHORT_OF_TIME, OwnMove, Pace, Phase
from chessroute.coaching.results import Finding, FindingKind
from chessroute.model.numbers import plural
from chessroute.model.words import word_list
from chessroute.positions.lines import numbered, origin_of

LEAST_GAMES = 3
_EXAMPLES = 3
_CLARITY_OF_A_THEME = 15
"""What each motif takes from an example's clarity: the best example shows one thing."""
_STANDARD_ERRORS = 2
"""By how much errors must be more frequent in some moves than in the rest, for that not to be chance."""


class _Theme(NamedTuple):
    """The words for a motif: as a heading, as what was allowed or missed, and the habit that mends each."""

    plural: str
    singular: str
    to_avoid: str
    to_find: str


_THEMES = {
    "hanging": _Theme(
        "Hanging pieces",
        "the capture of an unguarded piece",
        "Before each move, check that all your pieces will be guarded or out of reach.",
        "After each move against you, ask what it has left unguarded.",
    ),
    "fork": _Theme(
        "Forks",
        "a fork",
        "Look for the squares from which one enemy man could attack two of yours.",
        "Look for a check or a threat that attacks two men at once.",
    ),
    "pin": _Theme(
        "Pins",
        "a win by a pin",
        "A pinned man guards nothing, and cannot run.",
        "When an enemy man is pinned, attack it again, or take what it seems to guard.",
    ),
    "skewer": _Theme(
        "Skewers",
        "a skewer",
        "Keep your king and queen off open lines that have another piece behind them.",
        "Look for two enemy pieces on one line.",
    ),
    "discovered_attack": _Theme(
        "Discovered attacks",
        "a discovered attack",
        "Look through the enemy men, at the bishops and rooks behind them.",
        "When your own man blocks your bishop or rook, try its every move.",
    ),
    "trapped": _Theme(
        "Trapped pieces",
        "the trapping of a piece",
        "Before a piece goes forward, find its way back.",
        "Count the safe squares of an enemy piece that has come forward.",
    ),
    "back_rank": _Theme(
        "Back-rank mates",
        "a mate on the back rank",
        "Give your king a way out before the rooks leave home.",
        "When the enemy king has no way out, try every check on its rank.",
    ),
    "mate": _Theme(
        "Mates",
        "a forced mate",
        "Before each move, go through the checks that could follow it.",
        "Go through your checks first, even those that give something up.",
    ),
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


def findings_in(incidents: Sequence[Incident], moves: Sequence[OwnMove]) -> list[Finding]:
    """The motifs come first, the commonest leading. `moves` are all that the player made."""
    errors = [each for each in incidents if each.case.kind != "idle piece"]
    patterns = [
        *sorted(_by_motif(errors), key=lambda pattern: -len(pattern.incidents)),
        *_repeated(errors),
        *_idle_pieces([each for each in incidents if each.case.kind == "idle piece"]),
        *_endings([each for each in errors if each.case.spoiled]),
        *_by_clock(errors, moves),
        *_by_phase(errors, moves),
    ]
    shown: set[str] = set()
    return [_finding(pattern, shown) for pattern in patterns]


def _recurs(incidents: Sequence[Incident]) -> bool:
    return _games(incidents) >= LEAST_GAMES


def _games(incidents: Sequence[Incident]) -> int:
    return len({each.game.number for each in incidents})


def _how_often(incidents: Sequence[Incident]) -> str:
    return f"{len(incidents)} times in {_games(incidents)} games"


def _finding(pattern: _Pattern, shown: set[str]) -> Finding:
    """The examples are from different games, and if possible not among those already `shown`."""
    clearest: dict[int, Incident] = {}
    for each in sorted(
        pattern.incidents, key=lambda each: (card_id(each.board) in shown, -_clarity(each.case))
    ):
        clearest.setdefault(each.game.number, each)
    chosen = list(clearest.values())[:_EXAMPLES]
    shown.update(card_id(each.board) for each in chosen)
    counts = len(pattern.incidents), _games(pattern.incidents)
    return Finding(pattern.kind, pattern.title, pattern.text, *counts, tuple(map(example_of, chosen)))


def _clarity(case: Case) -> float:
    return case.clarity - _CLARITY_OF_A_THEME * (len(case.allowed) + len(case.missed))


def _by_motif(errors: Sequence[Incident]) -> Iterator[_Pattern]:
    for code, theme in _THEMES.items():
        allowed = [each for each in errors if code in each.case.allowed]
        missed = [each for each in errors if code in each.case.missed]
        for verb, group, habit in (("allowed", allowed, theme.to_avoid), ("missed", missed, theme.to_find)):
            if _recurs(group):
                text = f"You {verb} {theme.singular} {_how_often(group)}: {_phases(group)}. {habit}"
                yield _Pattern("motif", f"{theme.plural} {verb}", text, group)


def _phases(incidents: Sequence[Incident]) -> str:
    counts = Counter(each.move.phase for each in incidents).most_common()
    if len(counts) == 1:
        return f"always in the {counts[0][0]}"
    return word_list(f"{count} in the {phase}" for phase, count in counts)


def _repeated(errors: Sequence[Incident]) -> Iterator[_Pattern]:
    by_position = defaultdict(list)
    for each in errors:
        by_position[card_id(each.board)].append(each)
    for group in filter(_recurs, by_position.values()):
        example = example_of(group[0])
        better = numbered(example.line[:1], example.move)
        text = f"You went wrong in the same position {_how_often(group)}. Learn the move: {better}."
        yield _Pattern("repeated", "The same position again", text, group)


def _idle_pieces(idle: Sequence[Incident]) -> Iterator[_Pattern]:
    if _recurs(idle):
        travellers = (each.board.piece_type_at(_traveller(each)) or 0 for each in idle)
        counts = Counter(map(chess.piece_name, travellers)).most_common()
        text = (
            f"In {_games(idle)} games a piece stood still, though a route to a better square was open:"
            f" {word_list(plural(count, name) for name, count in counts)}."
            " When nothing is threatened, find your worst piece and improve it."
        )
        yield _Pattern("idle piece", "Idle pieces", text, idle)


def _traveller(incident: Incident) -> chess.Square:
    """The man that makes a route's last move, on the square that it started from."""
    return origin_of([chess.Move.from_uci(uci) for uci in incident.case.route.split()])


def _endings(spoiled: Sequence[Incident]) -> Iterator[_Pattern]:
    if not _recurs(spoiled):
        return
    words = {
        ("win", True): "a proved win",
        ("draw", True): "a proved draw",
        ("win", False): "what was judged a large advantage",
        ("draw", False): "what was judged a playable position",
    }
    counts = Counter(
        words["win" if each.case.spoiled == "win" else "draw", each.case.proved] for each in spoiled
    )
    parts = word_list(
        f"{what} {'once' if count == 1 else f'{count} times'}" for what, count in counts.most_common()
    )
    text = f"You spoiled an ending {_how_often(spoiled)}, giving away {parts}."
    yield _Pattern("ending", "Endings spoiled", text, spoiled)


class _Rate(NamedTuple):
    """The errors among some of the moves."""

    errors: Sequence[Incident]
    moves: int

    def __str__(self) -> str:
        return f"{len(self.errors)} of {plural(self.moves, 'move')} ({self.share:.0%})"

    @property
    def share(self) -> float:
        return len(self.errors) / max(self.moves, 1)

    def exceeds(self, other: "_Rate") -> bool:
        if not self.moves or not other.moves:
            return False
        pooled = (len(self.errors) + len(other.errors)) / (self.moves + other.moves)
        spread = math.sqrt(pooled * (1 - pooled) * (1 / self.moves + 1 / other.moves))
        return self.share - other.share > _STANDARD_ERRORS * spread


def _rate(errors: Sequence[Incident], moves: Sequence[OwnMove], counts: Callable[[OwnMove], bool]) -> _Rate:
    return _Rate([each for each in errors if counts(each.move)], sum(map(counts, moves)))


def _by_clock(errors: Sequence[Incident], moves: Sequence[OwnMove]) -> Iterator[_Pattern]:
    rates = {pace: _rate(errors, moves, lambda move: move.pace == pace) for pace in get_args(Pace)}  # noqa: B023
    for pace, (title, when, habit) in _PACES.items():
        if _recurs(rates[pace].errors) and rates[pace].exceeds(rates["unhurried"]):
            text = (
                f"You went wrong in {rates[pace]} {when}, against {rates['unhurried']} played unhurried."
                f" {habit}"
            )
            yield _Pattern("clock", title, text, rates[pace].errors)


def _by_phase(errors: Sequence[Incident], moves: Sequence[OwnMove]) -> Iterator[_Pattern]:
    """A phase is named only if it is worse than the others by more than chance."""
    rates = {phase: _rate(errors, moves, lambda move: move.phase == phase) for phase in get_args(Phase)}  # noqa: B023
    shares = word_list(f"{rate} in the {phase}" for phase, rate in rates.items() if rate.moves)
    worst = max(rates, key=lambda phase: (_recurs(rates[phase].errors), rates[phase].share))
    rest = _rate(errors, moves, lambda move: move.phase != worst)
    if _recurs(rates[worst].errors) and rates[worst].exceeds(rest):
        text = f"You go wrong most often in the {worst}. Mistakes and blunders were {shares}."
        yield _Pattern("phase", f"Errors in the {worst}", text, rates[worst].errors)
    elif _recurs(errors):
        text = f"No phase is clearly your weakest. Mistakes and blunders were {shares}."
        yield _Pattern("phase", "Errors by phase", text, errors)
