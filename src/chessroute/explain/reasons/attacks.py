"""Reasons that come from what a man does to the other side: attacks, pins and blockades."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.combinations import Combination
from chessroute.analysis.material import mate_in_one, value_on
from chessroute.analysis.structure import CENTRE, Forces, ahead, files_of
from chessroute.analysis.variation import Variation
from chessroute.explain.claims import squares_named
from chessroute.explain.reasons.context import FILLER, POINT, SOUND, PlanContext, Reason
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.safety import VALUES, can_win, is_safe_move


def mating_threat(context: PlanContext) -> Iterator[Reason]:
    """A mate in one that the plan brings about. A king that walks up to support it is the classic case."""
    if not context.hits & context.theirs.king_zone or context.board.is_check():
        return
    if not (move := mate_in_one(context.again)) or mate_in_one(context.before.board):
        return
    mate, shown = context.again.san(move), Combination(Variation(context.again, [move]), mate_in=1)
    if context.kind == chess.KING and not context.after.in_ending:
        deed = f"walks the king into the attack: from {context.place} it supports {mate}"
        yield Reason("king's walk", POINT + 9, 0, deed, shown_by=shown)
    else:
        yield Reason("mating threat", POINT + 4, 0, f"threatens mate: {mate}", shown_by=shown)


def blockade(context: PlanContext) -> Iterator[Reason]:
    pawn = ahead(context.post, context.color) & context.theirs.pawns
    sort = _pawn_sort(context.theirs, pawn)
    if sort == "passed " or (sort and context.kind not in (chess.ROOK, chess.QUEEN)):
        weight = POINT + 1 if sort == "passed " else SOUND - 2 + 6 * bool(pawn & files_of(CENTRE))
        yield Reason("blockade", weight, pawn, f"blockades the {sort}pawn on {squares_named(pawn)}")


def _pawn_sort(forces: Forces, pawn: chess.Bitboard) -> str:
    sorts = {"passed ": forces.passed, "isolated ": forces.isolated, "backward ": forces.backward}
    return next((sort for sort, pawns in sorts.items() if pawn & pawns), "")


def pressure(context: PlanContext) -> Iterator[Reason]:
    """On a pawn. It counts for more if the pawn is weak or cannot move, and most if others attack it too."""
    board, theirs = context.board, context.theirs
    for square in scan_forward(context.new_hits & theirs.pawns):
        pawn = BB_SQUARES[square]
        attackers, guards = (board.attackers_mask(color, square) for color in (context.color, theirs.color))
        is_supported = bool(guards & board.pawns) and not attackers & board.pawns
        is_fixed = bool(ahead(pawn, theirs.color) & (board.occupied | context.after.pawn_attacks))
        name, count = f"the {_pawn_sort(theirs, pawn)}pawn on {squares_named(pawn)}", attackers.bit_count()
        if count > 1 and count >= guards.bit_count() and not is_supported:
            weight = SOUND + 4 + 2 * is_fixed + 2 * bool(pawn & CENTRE or _pawn_sort(theirs, pawn))
            yield Reason("pressure", weight, pawn, f"adds to the pressure on {name}")
        elif not guards & board.pawns and (_pawn_sort(theirs, pawn) or not guards):
            yield Reason("weak pawn", SOUND + 1 + is_fixed + 2 * (not guards), pawn, f"attacks {name}")
        elif not guards & board.pawns and not pawn & theirs.king_zone:
            weight = FILLER + 3 + 4 * bool(pawn & CENTRE) + 2 * is_fixed
            yield Reason("pressure", weight, pawn, f"presses on {name}, which no pawn guards")


def pin(context: PlanContext) -> Iterator[Reason]:
    """To the king, or to a dearer man who would be lost if the one in front moved."""
    board, theirs = context.board, context.theirs
    for square in scan_forward(context.new_hits & theirs.men & ~theirs.king):
        man = BB_SQUARES[square]
        beyond = attacks_from(context.kind, context.color, context.target, board.occupied & ~man)
        prize = beyond & ~context.hits & theirs.men
        if not prize or theirs.attacks[square] & context.post:
            continue
        worth = value_on(board, chess.lsb(prize))
        is_costly = worth > value_on(board, square) and (
            worth > VALUES[context.kind] or prize & ~theirs.attacked
        )
        if prize & theirs.king or is_costly:
            is_royal = bool(prize & (board.kings | board.queens))
            weight = FILLER + 1 + 11 * bool(man & theirs.pieces) + 7 * is_royal
            yield Reason("pin", weight, man | prize, f"pins {context.man(man)} to {context.man(prize)}")


def attack(context: PlanContext) -> Iterator[Reason]:
    """On a piece, which has time to step away from a long route."""
    theirs = context.theirs
    for square in scan_forward(context.new_hits & theirs.pieces):
        man = BB_SQUARES[square]
        if (
            context.hits & theirs.king
            and not context.post & theirs.attacked
            and can_win(context.again, square)
        ):
            verb = "forks" if context.is_single else "aims to fork"
            deed = f"{verb} the king and {context.man(man)}"
            yield Reason("double attack", POINT + 4, man, deed)
        is_peer = value_on(context.board, square) == VALUES[context.kind]
        if is_peer and theirs.attacks[square] & context.post:
            continue
        if can_win(context.again, square):
            weight = SOUND + 1 if context.is_single else FILLER + 4
            yield Reason("attack", weight, man, attacking(context, man))
        elif is_peer:
            weight = SOUND + 5 if man & theirs.ranks(4, 8) else FILLER + 8
            yield Reason("challenge", weight, man, f"challenges {context.man(man)}")


def double_attack(context: PlanContext) -> Iterator[Reason]:
    """On a pawn and another man, each of whom the exchange test wins. A fork of pieces is a `tempo`."""
    if context.board.is_check() or can_win(context.board, context.target):
        return
    prey = context.new_hits & context.theirs.men
    prey &= context.theirs.en_prise if prey.bit_count() > 1 else 0
    if prey.bit_count() > 1 and prey & context.board.pawns:
        first = context.dearest(prey)
        second = context.dearest(prey & ~first)
        deed = f"attacks both {context.man(first)} and {context.man(second)}"
        yield Reason("two targets", SOUND + 6 + 3 * context.is_single, first | second, deed)


def tempo(context: PlanContext) -> Reason | None:
    """What one safe move makes the other side see to: a check, or pieces that the exchange test wins."""
    board, theirs = context.board, context.theirs
    if not context.is_single or can_win(board, context.target):
        return None
    if context.hits & theirs.king:
        deed, pinned = (
            f"checks {context.man(theirs.king)}",
            board.attackers_mask(theirs.color, context.target),
        )
        if (pinned := pinned & ~theirs.king) and board.is_pinned(theirs.color, chess.lsb(pinned)):
            deed += f" while {context.man(pinned)} is pinned"
        return Reason("check", SOUND, theirs.king, deed)
    # To attack a man of one's own kind is to offer an exchange.
    peers = board.pieces_mask(context.kind, theirs.color)
    if not (prey := context.new_hits & theirs.pieces & theirs.en_prise & ~peers):
        return None
    first = context.dearest(prey)
    beyond = (
        attacks_from(context.kind, context.color, context.target, board.occupied & ~first) & ~context.hits
    )
    if others := prey & ~first:
        return Reason("attack", POINT, first, f"forks {context.man(first)} and {context.man(others)}")
    if (back := beyond & theirs.pieces) and (
        value_on(board, chess.lsb(first)) >= value_on(board, chess.lsb(back)) > VALUES[context.kind]
    ):
        return Reason("attack", POINT, first, f"skewers {context.man(first)} and {context.man(back)}")
    return Reason("attack", SOUND, first, attacking(context, first))


def attacking(context: PlanContext, piece: chess.Bitboard) -> str:
    """A pawn drives a piece away, unless that has nowhere to go."""
    board, deed = context.board, f"attacks {context.man(piece)}"
    flights = list(board.generate_legal_moves(piece))
    if not board.is_check() and not any(is_safe_move(board, flight) for flight in flights):
        return f"{deed}, which has no safe move"
    return deed + ", to drive it from its post" * (context.kind == chess.PAWN)


def king_attack(context: PlanContext) -> Iterator[Reason]:
    theirs = context.theirs
    if theirs.in_ending:
        return
    name = context.man(theirs.king)
    zone, was = context.hits & theirs.king_zone, context.old_hits & theirs.king_zone
    allies = sum(bool(hits & theirs.king_zone) for hits in context.after.attacks.values()) - 1
    has_crossed = context.kind != chess.BISHOP and context.enters(files_of(theirs.king_zone))
    if zone.bit_count() > was.bit_count():
        is_joined = bool(zone & context.after.attacked_by(~context.post))
        has_queen = bool(context.board.queens & context.after.men)
        support = min(allies, 2) + is_joined + has_crossed + has_queen
        deed = f"{'joins the attack on' if allies else 'takes aim at'} {name}: it hits {squares_named(zone)}"
        yield Reason("king attack", FILLER - 1 + 3 * support + min(zone.bit_count(), 3), zone, deed)


def battery(context: PlanContext) -> Iterator[Reason]:
    """The queen and a bishop on a diagonal that no pawn bars before the king's neighbours."""
    board, theirs = context.board, context.theirs
    partners = board.bishops if context.kind == chess.QUEEN else board.queens
    diagonals = attacks_from(chess.BISHOP, context.color, context.target, board.pawns)
    for square in scan_forward(diagonals & context.new_hits & partners & context.after.men):
        if (aim := chess.ray(square, context.target) & diagonals & theirs.king_zone) and not theirs.in_ending:
            man = BB_SQUARES[square]
            deed = f"lines up with {context.man(man)} against {squares_named(aim)}, beside the king"
            yield Reason("battery", POINT - 3, man | aim, deed)


def check(context: PlanContext) -> Iterator[Reason]:
    if context.hits & context.theirs.king:
        yield Reason("check", FILLER, context.theirs.king, f"checks {context.man(context.theirs.king)}")
