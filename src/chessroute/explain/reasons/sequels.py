"""Reasons that only a search shows: the threat that a move meets or makes, and what its line then does."""

from collections.abc import Iterable, Iterator, Mapping

import chess
from chess import BB_SQUARES

from chessroute.analysis.combinations import TELLING, Combination
from chessroute.analysis.material import value_on, victim_of
from chessroute.analysis.routes import is_open
from chessroute.analysis.structure import union
from chessroute.analysis.variation import Variation
from chessroute.engine.lines import Line
from chessroute.explain.reasons.context import FILLER, POINT, SOUND, PlanContext, Reason
from chessroute.explain.reasons.finders import is_lasting, reasons_for
from chessroute.explain.reasons.lines import is_idle
from chessroute.explain.tactics import first_move, forcing, mating, winning
from chessroute.positions.board import after_move, man_on, position_after, side_name, with_turn
from chessroute.positions.safety import VALUES, is_safe_move

_MOVES_FOLLOWED = 3
"""A search's line says little about the plan beyond so many further moves of its side."""


def later_plies(line: Variation, count: int = _MOVES_FOLLOWED) -> range:
    """Those of the first side's next moves."""
    return range(2, len(line.moves), 2)[:count]


def met_threat(board: chess.Board, move: chess.Move, threat: Combination) -> Reason:
    """How a move deals with a threat that no longer works after it."""
    blow, after = threat.moves[0], after_move(board, move)
    target, name = BB_SQUARES[blow.to_square], f"{side_name(not board.turn)}'s {first_move(threat)}"
    is_guarded = target & after.attacks_mask(move.to_square) & ~board.attacks_mask(move.from_square)
    blows = (each for each in threat.moves[::2] if board.color_at(each.from_square) == after.turn)
    blocked = [
        each.from_square
        for each in blows
        if chess.between(each.from_square, each.to_square) >> move.to_square & 1
    ]
    kind, weight = ("escape", SOUND) if move.from_square == blow.to_square else ("defence", POINT)
    if kind == "escape":
        deed = f"saves {man_on(board, move.from_square)} from {man_on(board, blow.from_square)}"
    elif blocked:
        deed = f"stops {name}, by blocking {man_on(board, blocked[0])}"
    elif is_guarded and after.color_at(blow.to_square) == board.turn:
        deed = f"guards {man_on(after, blow.to_square)} against {name}"
    elif is_guarded:
        deed = f"stops {name}, by covering {chess.square_name(blow.to_square)}"
    else:
        deed, weight = f"meets {side_name(not board.turn)}'s threat of {first_move(threat)}", SOUND
    return Reason(kind, weight, target, deed, shown_by=Variation(board, [move]))


def forced(won: Combination) -> Reason:
    deed = f"mates {mating(won)}" if won.mate_in else winning(won)
    # A pawn that falls later is the fruit of what the move does, and that comes first.
    weight = POINT - 2 if won.gain == 1 and not won.variation.takes(0) else 2 * POINT - 1
    return Reason("mate" if won.mate_in else "wins", weight, 0, deed, shown_by=won)


def made_threat(threat: Combination, context: PlanContext) -> Iterator[Reason]:
    """If the move has a part in it, and is no mere offer to exchange, nor a plain attack on a piece."""
    blow, blows, target = threat.moves[0], threat.moves[::2], context.target
    ways = union(map(_way_of, blows))
    has_part = ways & (context.new_hits | context.home) or any(each.from_square == target for each in blows)
    is_offer = context.theirs.attacks.get(blow.to_square, 0) & context.post
    is_plain = blow.from_square == target and (is_offer or context.theirs.pieces >> blow.to_square & 1)
    if has_part and (threat.mate_in or not is_plain):
        prey = chess.SquareSet(at for _, at in threat.variation.losses(not context.color)[:1])
        weight = POINT + 5 if threat.mate_in else SOUND + 3 + 3 * (not threat.is_simple)
        yield Reason("threat", weight, prey.mask, f"threatens {forcing(threat)}", shown_by=threat)


def neglect(
    context: PlanContext, lines: Mapping[chess.Move, Line], threat: Combination | None
) -> Reason | None:
    """The reply takes, for too little, a man that was threatened or a piece that was hanging.

    Another first step must do better: far better, unless the threat has been told.
    """
    own = lines[context.line[0]]
    line = Variation(context.before.board, own.moves[:5])
    prey = BB_SQUARES[line.moves[1].to_square] if line.takes(1) and not line.takes(0) else 0
    is_told = prey and threat and line.moves[1] == threat.moves[0]
    if all(each.score - own.score < (1 if is_told else TELLING) for each in lines.values()) or line.gain >= 0:
        return None
    if not (is_told or prey & context.before.pieces & context.before.en_prise):
        return None
    deed = f"does nothing for {man_on(line.start, chess.lsb(prey))}, which hangs"
    return Reason("neglect", POINT, prey, deed, shown_by=line.part(0, 2))


def prevention(context: PlanContext, hopes: Iterable[chess.Move], weight: int) -> Iterator[Reason]:
    """A quiet advance that the engine wants for the other side, and that now fails the exchange test."""
    passed, after = with_turn(context.before.board, not context.color), context.board
    for hope in hopes if context.is_single and not after.is_check() else ():
        stop = BB_SQUARES[hope.to_square]
        if not stop & context.theirs.ranks(4, 8) & ~passed.occupied or not passed.is_legal(hope):
            continue
        if after.is_legal(hope) and is_safe_move(passed, hope) and not is_safe_move(after, hope):
            deed = f"prevents {side_name(passed.turn)}'s {passed.san(hope)}"
            yield Reason("prevention", weight, stop, deed)


def onward(context: PlanContext, line: Variation) -> Iterator[Reason]:
    """The line takes the traveller on, by quiet moves, to a square that one move would not have reached."""
    square, steps = context.target, list[chess.Move]()
    for ply in later_plies(line) if context.kind != chess.PAWN else ():
        board, move = line.boards[ply], line.moves[ply]
        if line.moves[ply - 1].to_square == square or line.takes(ply - 1) or line.takes(ply):
            return
        if move.from_square != square:
            continue
        if context.board.piece_at(move.to_square):
            return
        square, stop = move.to_square, BB_SQUARES[move.to_square]
        steps.append(move)
        # The reader sees the board as it is, so the men stay where they are, unless a check moves one.
        is_still = not context.board.is_check() and is_open(context.again, steps)
        still = with_turn(position_after(context.again, steps[:-1]), context.color)
        there = _point_of(still if is_still else board, move)
        is_flight = board.is_attacked_by(not board.turn, move.from_square)
        if not there or there.weight < SOUND + 5 or is_flight or stop & (context.old_hits | context.home):
            continue
        drives = line.checks(0) and line.boards[1].kings != line.boards[2].kings
        deed = f"{'drives the king away and ' * drives}prepares {board.san(move)}, where it {there.deed}"
        weight = min(there.weight, POINT + 2) - 1 - ply
        yield Reason("way on", weight, stop, deed, tuple(steps), line.part(0, ply + 1))


def anticipation(context: PlanContext, hopes: Iterable[chess.Move]) -> Iterator[Reason]:
    """A quiet move that the engine wants for the other side would have hit the piece where it stood."""
    passed = with_turn(context.before.board, not context.color)
    for hope in hopes if context.home & context.before.pieces & ~context.before.en_prise else ():
        if not passed.is_legal(hope) or passed.is_capture(hope) or not is_safe_move(passed, hope):
            continue
        hits = after_move(passed, hope).attacks_mask(hope.to_square) & ~passed.attacks_mask(hope.from_square)
        margin = VALUES[context.kind] - value_on(passed, hope.from_square)
        is_king = passed.kings >> hope.from_square & 1
        if hits & context.home and not hits & context.post and margin >= 0 and not is_king:
            blow = f"{side_name(passed.turn)}'s {passed.san(hope)}"
            deed = f"moves the {context.piece} away before {blow} can hit it"
            yield Reason("anticipation", SOUND - 6 + 2 * bool(margin), BB_SQUARES[hope.to_square], deed)


def preparation(context: PlanContext, line: Variation) -> Iterator[Reason]:
    """The line soon has another man's move that this one made possible, or safe."""
    before = context.before.board
    for ply in later_plies(line, 2) if context.is_single else ():
        board, move = line.boards[ply], line.moves[ply]
        if line.takes(ply) or line.takes(ply - 1) or before.color_at(move.from_square) != context.color:
            return
        if move.from_square == context.start or not context.again.is_legal(move):
            continue
        if context.again.is_capture(move) or not (there := _point_of(context.again, move)):
            continue
        deed = board.san(move) + (
            f", a move that {there.deed}" if there.weight >= SOUND and there.kind != "castling" else ""
        )
        weight, stop = min(there.weight, POINT + 2) - 2 - ply, BB_SQUARES[move.to_square]
        shown = line.part(0, ply + 1)
        if not before.is_legal(move) and (_way_of(move) & context.home or board.is_castling(move)):
            yield Reason("making way", weight + 3, stop, f"makes way for {deed}", shown_by=shown)
        elif context.new_hits & stop and before.is_legal(move):
            if (was_safe := is_safe_move(before, move)) and not before.pawns >> move.from_square & 1:
                continue
            weight -= 4 * was_safe
            yield Reason("preparation", weight, stop, f"prepares {deed}", shown_by=shown)


def _way_of(move: chess.Move) -> chess.Bitboard:
    return chess.between(move.from_square, move.to_square) | BB_SQUARES[move.to_square]


def _point_of(board: chess.Board, move: chess.Move) -> Reason | None:
    """The best that can be said of a later move, short of what it prepares in turn."""
    context = PlanContext.of_move(board, move)
    reasons = (each for each in reasons_for(context) if not each.sequel and each.kind != "king's march")
    there = next((each for each in reasons if is_lasting(each.kind) or each.kind == "development"), None)
    return there._replace(weight=FILLER + 6) if there and is_idle(there, context) else there


def traded_for(line: Variation) -> chess.Bitboard:
    """The piece of its own worth for which the line soon exchanges the man that moved first."""
    post = line.moves[0].to_square
    for ply in range(1, min(len(line.moves), 3)):
        move, board = line.moves[ply], line.boards[ply]
        if line.takes(ply) and post in (move.from_square, move.to_square):
            other = victim_of(board, move) if ply == 2 else move.from_square
            is_even = value_on(board, other) == value_on(board, post) and line.retakes(ply + 1)
            return BB_SQUARES[other] if is_even else 0
    return 0
