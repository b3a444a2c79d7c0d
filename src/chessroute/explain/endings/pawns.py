"""Ideas that turn on a pawn: its square, two aims at once, a spare move, and a breakthrough."""

from itertools import takewhile

import chess
from chess import BB_SQUARES, scan_forward, square_distance, square_name

from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.races import is_escorted, king_catches, runners
from chessroute.analysis.structure import Forces
from chessroute.analysis.variation import Variation
from chessroute.explain.endings.idea import EndingIdea, without_man
from chessroute.positions.board import has_pieces, man_on, pieces_in, queening_square, side_name, with_turn
from chessroute.positions.lines import origin_of

_PLIES_OF_A_RUN = 19
_PLIES_OF_SPARE_MOVES = 7


def inside_the_square(choice: Choice) -> EndingIdea | None:
    """The king is in time for a passed pawn, which would run if it stood still or took the natural step."""
    if choice.kind != chess.KING or pieces_in(choice.board, choice.color):
        return None
    others = {"steps into": with_turn(choice.board, not choice.color)}
    answer = choice.refutation(choice.proof.spoiling[0]) if choice.proof.spoiling else None
    if answer and answer.kind == chess.PAWN:
        others["stays inside"] = answer.board
    for pawn in scan_forward(Forces(choice.after, not choice.color).passed):
        for verb, other in others.items():
            if king_catches(choice.after, pawn) and not king_catches(other, pawn) and choice.fails(other):
                deed = f"{verb} the square of {man_on(choice.after, pawn)}"
                return EndingIdea("pawn's square", deed, "from there the king catches it", BB_SQUARES[pawn])
    return None


def run_to_queen(choice: Choice) -> EndingIdea | None:
    """The pawn runs straight to its queening square, and the other king cannot get in its way."""
    if choice.kind != chess.PAWN or choice.outcome != "win" or choice.move.promotion:
        return None
    ours, after = Forces(choice.after, choice.color), choice.after
    if choice.target in runners(ours):
        detail = f"{man_on(after, choice.their_king)} is outside the pawn's square, and cannot catch it"
    elif is_escorted(ours, choice.target):
        detail = f"{man_on(after, choice.king)} guards every square on its way"
    else:
        return None
    run = _pawn_moves(choice)
    if not run[-1].move.promotion or origin_of([each.move for each in run]) != choice.start:
        return None
    kind = "pawn's square" if choice.target in runners(ours) else "escort"
    return EndingIdea(kind, "runs to queen" + " with check" * run[-1].after.is_check(), detail)


def two_aims(choice: Choice) -> EndingIdea | None:
    """Réti's idea: the king is too late for the other side's pawn, but gains time by helping its own."""
    if choice.kind != chess.KING or has_pieces(choice.after) or choice.board.is_capture(choice.move):
        return None
    after = choice.after

    def nears(square: chess.Square, move: chess.Move = choice.move) -> bool:
        return square_distance(move.to_square, square) < square_distance(choice.start, square)

    for theirs in runners(Forces(after, not choice.color)):
        if not nears(queening_square(theirs, not choice.color)):
            continue
        for ours in scan_forward(Forces(after, choice.color).passed):
            path = chess.between(ours, queening_square(ours, choice.color)) | BB_SQUARES[ours]
            is_helped = any(map(nears, scan_forward(path))) or any(
                square_distance(each.king, ours) == 1 for each in choice.line(_PLIES_OF_A_RUN)[::2]
            )
            is_needed = ours not in runners(Forces(after, choice.color)) and choice.fails(
                without_man(after, ours)
            )
            if is_helped and is_needed and choice.proof.spoiling:
                detail = (
                    f"the king chases {man_on(after, theirs)}, and comes to the help of its own pawn on"
                    f" {square_name(ours)}. {side_name(after.turn)} cannot stop both"
                )
                return EndingIdea(
                    "two aims", "has two aims at once", detail, BB_SQUARES[ours] | BB_SQUARES[theirs]
                )
    return None


def spare_move(choice: Choice) -> EndingIdea | None:
    """A pawn's move that stands in for a pass: the kings stay put until the other side runs out of moves."""
    if choice.kind != chess.PAWN or has_pieces(choice.after) or choice.board.is_capture(choice.move):
        return None
    waits = takewhile(
        lambda each: each.kind == chess.PAWN and not each.board.is_capture(each.move),
        choice.line(_PLIES_OF_SPARE_MOVES),
    )
    last = next((each for each in list(waits)[::2] if each.is_zugzwang), None)
    if last is None or last.outcome_in(with_turn(last.board, not choice.color)) != choice.outcome:
        return None
    if choice.outcome == "win" and any(each.start == last.target for each in last.line(3)[2:]):
        return None  # The pawn is on its way, and not marking time.
    them = side_name(not choice.color)
    result = "must give way" if choice.outcome == "win" else "can make no headway"
    plight = "has to move" if last is choice else "runs out of pawn moves first"
    return EndingIdea(
        "spare move", "uses a spare pawn move", f"the king stays where it is, {them} {plight}, and {result}"
    )


def breakthrough(choice: Choice) -> EndingIdea | None:
    """A pawn is offered. If it is taken, pawn moves alone queen one that was not yet passed."""
    if choice.kind != chess.PAWN or choice.outcome != "win" or has_pieces(choice.after):
        return None
    for capture in choice.after.generate_legal_captures(choice.after.pawns):
        sequel = choice.answered(capture)
        run = _pawn_moves(sequel) if sequel and sequel.outcome == "win" else []
        if not run or not run[-1].move.promotion:
            continue
        taken = sum(each.board.is_capture(each.move) for each in (choice, *run))
        given = (
            Forces(choice.board, choice.color).pawns.bit_count()
            - Forces(run[-1].board, choice.color).pawns.bit_count()
        )
        if (
            given > taken
            and not BB_SQUARES[origin_of([each.move for each in (choice, *run)])]
            & Forces(choice.board, choice.color).passed
        ):
            moves = [choice.move, capture, *(each.move for each in run[0].line(2 * len(run) - 1))]
            line = Variation(choice.board, moves)
            last_gift = max(ply for ply in range(1, len(moves), 2) if line.takes(ply))
            shown = choice.board.variation_san(moves[: last_gift + 2])
            return EndingIdea(
                "breakthrough", "gives up a pawn for a breakthrough", f"after {shown} a pawn queens"
            )
    return None


def decoy(choice: Choice) -> EndingIdea | None:
    """While the other king goes to take a passed pawn, the mover's king takes what that king guarded."""
    is_passed = BB_SQUARES[choice.target] & Forces(choice.after, choice.color).passed
    if choice.outcome != "win" or not is_passed or has_pieces(choice.after):
        return None
    line, pawn, is_taken = choice.line(_PLIES_OF_A_RUN), choice.start, False
    for each in line:
        is_taken = each.color != choice.color and each.target == pawn and each.kind == chess.KING
        pawn = each.target if each.start == pawn else pawn
        if is_taken or each.move.promotion:
            break
    prey = next(
        (each for each in line[::2] if each.kind == chess.KING and each.board.is_capture(each.move)), None
    )
    if not is_taken or not prey or not choice.fails(without_man(choice.after, choice.target)):
        return None
    them, goal = side_name(not choice.color), man_on(prey.board, prey.target)
    detail = f"while {them}'s king deals with it, the other goes for {goal}"
    return EndingIdea("decoy", "uses the passed pawn as a decoy", detail, BB_SQUARES[prey.target])


def _pawn_moves(choice: Choice) -> list[Choice]:
    """The mover's part of the best line, for as long as it is made of pawn moves, up to a promotion."""
    run = []
    for each in takewhile(lambda each: each.kind == chess.PAWN, choice.line(_PLIES_OF_A_RUN)[::2]):
        run.append(each)
        if each.move.promotion:
            break
    return run
