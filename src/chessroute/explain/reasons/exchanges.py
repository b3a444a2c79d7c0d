"""Reasons for a capture, and for offering an exchange."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES

from chessroute.analysis.material import just_taken, material, value_on, victim_of, winning_captures
from chessroute.analysis.structure import CENTRE, Forces, files_of
from chessroute.analysis.variation import Variation
from chessroute.explain.claims import piece_on, squares_named
from chessroute.explain.reasons.context import POINT, SOUND, PlanContext, Reason
from chessroute.positions.board import man_on, side_name

CAPTURE = POINT + 10
"""No reason for a quiet move weighs as much."""


def capture(context: PlanContext) -> Iterator[Reason]:
    """Only the best move, or a user's own plan, captures."""
    first = context.before.board
    for move, board in zip(context.line, context.boards, strict=True):
        if board.is_capture(move):
            man = victim_of(board, move)
            verb = "recaptures" if just_taken(first) and first.peek().to_square == man else "takes"
            deed = f"{verb} {man_on(board, man)}"
            yield Reason("capture", CAPTURE, BB_SQUARES[man], deed, shown_by=Variation(board, [move]))


def trade(line: Variation) -> Iterator[Reason]:
    """For a capture that is taken back at once: what it gives for what, and what is better afterwards."""
    board, move = line.start, line.moves[0]
    ours, prey = Forces(board, board.turn), victim_of(board, move)
    given, taken = value_on(board, move.from_square), value_on(board, prey)
    if not line.retakes(1):
        yield from _immune(line)
    if not line.retakes(1) or given < taken or (given > taken and line.retakes(2)):
        return
    shown = line.part(0, 2)
    if board.piece_type_at(prey) == board.piece_type_at(move.from_square):
        deed = f"exchanges {piece_on(board, prey)}s on {chess.square_name(move.to_square)}"
    else:
        verb = "exchanges" if given == taken else "gives up"
        deed = f"{verb} {man_on(board, move.from_square)} for {man_on(board, prey)}"
    if line.takes(2) and not line.retakes(2) and line.part(0, 4).gain >= 0 and not line.moves[2].promotion:
        shown, prize = line.part(0, 3 + line.retakes(3)), victim_of(line.boards[2], line.moves[2])
        deed += f", and then takes {man_on(line.boards[2], prize)}: {board.variation_san(shown.moves)}"
    elif change := next(_lasting_changes(ours, Forces(line.boards[2], board.turn), move), None):
        deed += f": after {board.variation_san(line.moves[:2])}, {change}"
    elif given == taken:
        deed += _why_exchange(ours, BB_SQUARES[prey])
    yield Reason("exchange", CAPTURE + 5, BB_SQUARES[prey], deed, shown_by=shown)


def _immune(line: Variation) -> Iterator[Reason]:
    """Why the search does not take back, though the exchange test would: that gives up a dearer man."""
    (board, after), move = line.boards[:2], line.moves[0]
    retakes = (each for each in winning_captures(after) if each.to_square == move.to_square)
    for shown in [Variation(board, [move, each]) for each in retakes][: len(line.moves) > 1]:
        for blow in winning_captures(shown.end, value_on(after, move.to_square))[:1]:
            prey, prize = victim_of(board, move), man_on(shown.end, victim_of(shown.end, blow))
            deed = f"takes {man_on(board, prey)}, as {after.san(shown.moves[1])} would leave {prize} to"
            deed += f" {shown.end.san(blow)}"
            shown.append(blow)
            yield Reason("capture", CAPTURE + 5, BB_SQUARES[prey], deed, shown_by=shown)


def offer(context: PlanContext) -> Iterator[Reason]:
    """A guarded piece can be taken by one of its own worth: the traveller, or one that it uncovers."""
    board, ours = context.board, context.after
    for move in list(board.generate_legal_moves(context.theirs.pieces, ours.pieces & ours.attacked)):
        rival, piece = BB_SQUARES[move.from_square], piece_on(board, move.to_square)
        is_new = (
            move.to_square == context.target or chess.between(move.from_square, move.to_square) & context.home
        )
        if not is_new or value_on(board, move.from_square) != value_on(board, move.to_square):
            continue
        if piece == piece_on(board, move.from_square):
            deed, weight = f"offers an exchange of {piece}s", POINT + 4 if piece == "queen" else POINT - 1
        else:
            deed, weight = f"offers to exchange the {piece} for {context.man(rival)}", SOUND
        why = _why_exchange(ours, rival)
        yield Reason("exchange", weight + bool(why) - 10 * (not context.is_single), rival, deed + why)


def _why_exchange(ours: Forces, rival: chess.Bitboard) -> str:
    """What is gained by being rid of that man, as the end of a sentence, if anything is."""
    board, theirs, square = ours.board, ours.rival, chess.lsb(rival)
    hits, piece = theirs.attacks[square], piece_on(board, square)
    if rival & board.pawns:
        return ""
    if material(board) * (1 if board.turn == ours.color else -1) > 0:
        return f", which suits {side_name(ours.color)}, who is ahead in material"
    if rival & (theirs.ranks(5, 8) | theirs.outposts) or (rival & board.queens and hits & ours.king_zone):
        return f", to be rid of {side_name(theirs.color)}'s active {piece} on {chess.square_name(square)}"
    if rival & theirs.king_zone & (board.knights | board.bishops) and ours.men & board.queens:
        return ", to remove a defender of the king"
    if rival & board.bishops and theirs.has_bishop_pair:
        return f", so that {side_name(theirs.color)} no longer has both bishops"
    return ""


def _lasting_changes(before: Forces, after: Forces, move: chess.Move) -> Iterator[str]:
    """What an exchange changes for the better, the weightiest first."""
    us, them, was, now = side_name(before.color), side_name(not before.color), before.rival, after.rival
    if after.passed.bit_count() > before.passed.bit_count():
        yield f"{us} has a passed pawn on {_one_of(after.passed & ~before.passed)}"
    cover = 0 if now.in_ending or now.king & files_of(CENTRE) else now.king_zone
    if (now.pawns & cover).bit_count() < (was.pawns & cover).bit_count():
        yield f"{them}'s king has lost a pawn of its cover"
    if now.isolated.bit_count() > was.isolated.bit_count():
        yield f"{them} has an isolated pawn on {_one_of(now.isolated & ~was.isolated)}"
    if now.doubled.bit_count() > was.doubled.bit_count():
        yield f"{them} has doubled pawns on the {_one_of(now.doubled & ~was.doubled)[0]}-file"
    file = chess.square_file(move.from_square)
    if chess.BB_FILES[file] & before.files & ~after.files and after.men & after.board.rooks:
        sort = "half-open" if chess.BB_FILES[file] & now.files else "open"
        yield f"the {chess.FILE_NAMES[file]}-file is {sort} for a rook"


def _one_of(squares: chess.Bitboard) -> str:
    return squares_named(squares & -squares)
