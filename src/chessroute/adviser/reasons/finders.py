"""Why a plan is worth playing. Each finder gives what holds at the route's end, if the plan brings it."""

from collections.abc import Callable, Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.adviser.reasons import kings as king_reasons
from chessroute.adviser.reasons import pawns as pawn_reasons
from chessroute.adviser.reasons import rooks as rook_reasons
from chessroute.adviser.reasons.context import PlanContext, Reason, squares_named
from chessroute.adviser.structure import (
    CENTRE,
    EDGE_FILES,
    LONG_DIAGONALS,
    Camp,
    ahead,
    beside,
    union,
)
from chessroute.model.numbers import plural
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.board import with_turn
from chessroute.positions.safety import can_win

Finder = Callable[[PlanContext], Iterator[Reason]]

MOST_REASONS = 3
PLAIN = "regrouping"
"""The kind of reason for a plan for which nothing better can be said."""

_CRAMPED = 3


def reasons_for(context: PlanContext) -> list[Reason]:
    """One to three, the weightiest first. No two are about the same man."""
    if context.board.is_checkmate():
        return [Reason("mate", 0, f"It mates {context.man(context.theirs.king)}.")]
    reasons = list(_parry(context))
    out_of_reach = king_reasons.out_of_reach(context)
    for finder in _finders_for(context):
        for reason in finder(context):
            is_told = any(
                other.subject == reason.subject and reason.subject & ~context.post for other in reasons
            )
            if not is_told and not reason.subject & out_of_reach:
                reasons.append(reason)
    return sorted(reasons, key=lambda reason: reason.kind == "support")[:MOST_REASONS] or [_plain(context)]


def _finders_for(context: PlanContext) -> tuple[Finder, ...]:
    if context.kind in (chess.PAWN, chess.KING):
        return _FINDERS[context.kind]
    if context.kind == chess.KNIGHT and context.board.is_pinned(context.color, context.target):
        return (_development,)
    if context.theirs.men == context.theirs.king and not context.after.pawns:
        return (_escape, _confinement, _check)
    return _FINDERS[context.kind]


def _parry(context: PlanContext) -> Iterator[Reason]:
    for checker in context.before.board.checkers():
        name = context.man(BB_SQUARES[checker])
        if context.kind == chess.KING:
            yield Reason("parry", 0, f"The king gets out of the check from {name}.")
            return
        if context.post & chess.between(checker, chess.lsb(context.after.king)):
            yield Reason("parry", 0, f"It blocks the check from {name}.")


def _confinement(context: PlanContext) -> Iterator[Reason]:
    """Only for a single step: a longer route gives the king time to leave."""
    was, now = (_room(camp) for camp in (context.before.rival, context.theirs))
    if len(context.line) == 1 and 0 < now <= 0.8 * was:
        room = f"{plural(now, 'square')} instead of {was}"
        yield Reason(
            "confinement", 0, f"It shuts in {context.man(context.theirs.king)}, which can reach {room}."
        )


def _room(camp: Camp) -> int:
    """How many squares a lone king could walk to, if the other side stood still."""
    board = camp.board.copy(stack=False)
    board.remove_piece_at(chess.lsb(camp.king))
    free = ~Camp(board, not camp.color).attacked & ~board.occupied
    room, ring = 0, camp.king
    while ring := union(chess.BB_KING_ATTACKS[square] for square in scan_forward(ring)) & free & ~room:
        room |= ring
    return room.bit_count()


def _plain(context: PlanContext) -> Reason:
    covered = plural((context.hits & ~context.after.men).bit_count(), "square")
    return Reason(
        PLAIN, 0, f"The {context.piece} stands safely on {context.place}, where it covers {covered}."
    )


def _escape(context: PlanContext) -> Iterator[Reason]:
    if context.home & context.before.hanging and not context.post & context.theirs.attacked:
        yield Reason("escape", 0, f"The {context.piece} gets out of attack.")


def _outpost(context: PlanContext) -> Iterator[Reason]:
    if context.theirs.pawns.bit_count() < 3:
        return
    if context.post & context.after.outposts:
        guard = context.man(context.board.attackers_mask(context.color, context.target) & context.after.pawns)
        text = f"{context.place} is an outpost: {guard} guards it, and no pawn can advance to attack it."
        yield Reason("outpost", context.post, text)
    elif (
        context.kind == chess.KNIGHT and context.post & context.after.ranks(4, 6) & ~context.theirs.pawn_reach
    ):
        yield Reason("hole", context.post, f"No pawn can advance to drive the knight from {context.place}.")


def _blockade(context: PlanContext) -> Iterator[Reason]:
    pawn = ahead(context.post, context.color) & context.theirs.pawns
    if pawn and (sort := pawn_sort(context.theirs, pawn)):
        yield Reason("blockade", pawn, f"It blockades the {sort} pawn on {squares_named(pawn)}.")


def pawn_sort(camp: Camp, pawn: chess.Bitboard) -> str | None:
    sorts = {"passed": camp.passed, "isolated": camp.isolated, "backward": camp.backward}
    return next((sort for sort, pawns in sorts.items() if pawn & pawns), None)


def _weak_pawn(context: PlanContext) -> Iterator[Reason]:
    theirs = context.theirs
    pawns = [BB_SQUARES[square] for square in scan_forward(context.new_hits & theirs.unsupported)]
    for pawn in sorted(pawns, key=lambda pawn: (bool(pawn & theirs.attacked), not pawn_sort(theirs, pawn)))[
        :1
    ]:
        if sort := pawn_sort(theirs, pawn) or (None if pawn & theirs.attacked else "unguarded"):
            yield Reason("weak pawn", pawn, f"It attacks the {sort} pawn on {squares_named(pawn)}.")
        elif not pawn & theirs.king_zone and (context.kind == chess.ROOK or not pawn & theirs.ranks(2, 2)):
            yield Reason("pressure", pawn, f"It presses on {context.man(pawn)}, which no pawn guards.")


def _long_diagonal(context: PlanContext) -> Iterator[Reason]:
    past_pieces = (
        attacks_from(chess.BISHOP, context.color, context.target, context.board.pawns) | context.post
    )
    for diagonal, name in zip(LONG_DIAGONALS, ("a1–h8", "h1–a8"), strict=True):
        if context.enters(diagonal) and past_pieces & diagonal & CENTRE & ~context.after.pawns:
            yield Reason("long diagonal", diagonal, f"The {context.piece} takes the long diagonal {name}.")


def _pin(context: PlanContext) -> Iterator[Reason]:
    board, theirs = context.board, context.theirs
    for square in scan_forward(context.new_hits & theirs.men & ~theirs.pawns & ~theirs.king):
        man = BB_SQUARES[square]
        behind = (
            attacks_from(context.kind, context.color, context.target, board.occupied & ~man) & ~context.hits
        )
        prize = behind & (theirs.king | theirs.dearer_than(context.kind) & board.queens)
        if prize and not board.attacks_mask(square) & context.post:
            yield Reason("pin", man, f"It pins {context.man(man)} to {context.man(prize)}.")


def _attack(context: PlanContext) -> Iterator[Reason]:
    theirs = context.theirs
    pieces = context.new_hits & theirs.men & ~theirs.pawns & ~theirs.king
    peers = pieces & ~theirs.cheaper_than(context.kind) & ~theirs.dearer_than(context.kind)
    rivals = peers & context.board.attackers_mask(theirs.color, context.target)
    if prey := pieces & ~rivals & (theirs.dearer_than(context.kind) | ~theirs.attacked):
        yield Reason("attack", context.dearest(prey), f"It attacks {context.man(context.dearest(prey))}.")
    elif rivals:
        yield Reason("exchange", rivals, f"It offers an exchange for {context.man(rivals)}.")
    elif peers:
        yield Reason("pressure", peers, f"It attacks {context.man(peers)}.")


def _king_attack(context: PlanContext) -> Iterator[Reason]:
    theirs = context.theirs
    if theirs.in_ending:
        return
    king, name = chess.lsb(theirs.king), context.man(theirs.king)
    zone, was = context.hits & theirs.king_zone, context.old_hits & theirs.king_zone
    if zone.bit_count() > was.bit_count():
        yield Reason("king attack", zone, f"It aims at {squares_named(zone)}, beside {name}.")
    elif context.kind != chess.BISHOP and not context.home & context.before.undeveloped:
        far, near = (chess.square_manhattan_distance(end, king) for end in (context.start, context.target))
        if near <= min(far - 3, 5) and abs(chess.square_file(context.target) - chess.square_file(king)) <= 2:
            yield Reason("nearer the king", 0, f"The {context.piece} comes nearer to {name}.")


def _check(context: PlanContext) -> Iterator[Reason]:
    if context.hits & context.theirs.king:
        yield Reason("check", 0, f"It checks {context.man(context.theirs.king)}.")


def _guard(context: PlanContext) -> Iterator[Reason]:
    ours, attacked = context.after, context.theirs.attacked
    if wards := context.new_hits & ours.men & attacked & ~ours.king & ~ours.pawn_attacks:
        ward = context.dearest(wards & context.before.hanging or wards)
        is_needed = can_win(with_turn(context.before.board, not context.color), chess.lsb(ward))
        yield Reason(
            "guard" if is_needed else "support",
            ward,
            f"It guards {context.man(ward)}, which is under attack.",
        )
    elif not ours.in_ending and (gaps := context.new_hits & ours.king_zone & attacked & ~ours.men):
        yield Reason("king defence", 0, f"It covers {squares_named(gaps)}, beside its own king.")


def _passed_pawn_path(context: PlanContext) -> Iterator[Reason]:
    for camp, verb in ((context.theirs, "watches"), (context.after, "covers")):
        if (
            stops := ahead(camp.passed & camp.ranks(4, 7), camp.color)
            & context.new_hits
            & ~context.board.occupied
        ):
            stop = BB_SQUARES[chess.lsb(stops)]
            pawn = ahead(stop, not camp.color)
            text = f"It {verb} {squares_named(stop)}, in front of the passed pawn on {squares_named(pawn)}."
            yield Reason("passed pawn's path", pawn, text)


def _development(context: PlanContext) -> Iterator[Reason]:
    if context.develops:
        yield Reason("development", 0, f"It develops the {context.piece}.")


def _improvement(context: PlanContext) -> Iterator[Reason]:
    was, now = (
        (context.old_hits & ~context.before.men).bit_count(),
        (context.hits & ~context.after.men).bit_count(),
    )
    if context.develops:
        yield from _development(context)
    elif was <= _CRAMPED and now >= was + (2 if context.kind == chess.KNIGHT else 3):
        here = f"on {squares_named(context.home)}, with {plural(was, 'square')}"
        yield Reason(
            "improvement", 0, f"The {context.piece} is cramped {here}; on {context.place} it has {now}."
        )
    elif now >= was + 3:
        yield Reason("scope", 0, f"The {context.piece} gains scope: {now} squares instead of {was}.")


def _centre(context: PlanContext) -> Iterator[Reason]:
    squares = context.hits & CENTRE
    if context.enters(CENTRE):
        yield Reason("centre", context.post, f"The {context.piece} stands in the centre.")
    elif squares & context.new_hits and squares.bit_count() >= (context.old_hits & CENTRE).bit_count():
        yield Reason("centre", squares, f"It bears on {squares_named(squares)} in the centre.")


def _next_stop(context: PlanContext) -> Iterator[Reason]:
    posts = context.new_hits & ~context.board.occupied & ~context.home & context.after.knight_posts
    if outposts := posts & context.after.outposts:
        post = BB_SQUARES[chess.lsb(outposts)]
        yield Reason("next stop", post, f"From {context.place} it eyes the outpost on {squares_named(post)}.")
    elif context.kind == chess.KNIGHT and posts and not (context.develops and len(context.line) == 1):
        yield Reason(
            "next stop",
            posts,
            f"From {context.place} it eyes {squares_named(posts)}, where a pawn would guard it.",
        )


def _battery(context: PlanContext) -> Iterator[Reason]:
    partners = context.board.bishops if context.kind == chess.QUEEN else context.board.queens
    diagonals = attacks_from(chess.BISHOP, context.color, context.target, context.board.occupied)
    for square in scan_forward(diagonals & context.new_hits & partners & context.after.men):
        if chess.ray(square, context.target) & context.theirs.king_zone and not context.theirs.in_ending:
            partner = BB_SQUARES[square]
            yield Reason(
                "battery",
                partner,
                f"It lines up with {context.man(partner)}, on a diagonal towards the king.",
            )


def _connected_rooks(context: PlanContext) -> Iterator[Reason]:
    rooks = context.after.men & context.board.rooks
    if rooks.bit_count() == 2:
        first, second = scan_forward(rooks)
        if chess.between(first, second) & context.home and context.after.attacks[first] & rooks:
            yield Reason("connected rooks", 0, "It connects the rooks.")


def _unblocked_pawn(context: PlanContext) -> Iterator[Reason]:
    pawn = ahead(context.home, not context.color) & context.after.pawns & ~EDGE_FILES & ~beside(EDGE_FILES)
    if pawn and context.home & context.after.pawn_steps:
        yield Reason("way for a pawn", pawn, f"It frees {context.man(pawn)} to advance.")


_TARGETS = (_blockade, _weak_pawn)
_DUTIES = (_king_attack, _attack, _guard, _passed_pawn_path)
_MINOR_GAINS = (_improvement, _next_stop, _centre, _check, pawn_reasons.opened_line, _unblocked_pawn)
_ROOK_GAINS = (*rook_reasons.CLOSED_FILES, _improvement, _check)
_QUEEN_GAINS = (rook_reasons.open_file, _connected_rooks, _improvement, _centre, _check)
_FINDERS: dict[chess.PieceType, tuple[Finder, ...]] = {
    chess.PAWN: pawn_reasons.FINDERS,
    chess.KNIGHT: (_escape, _outpost, *_TARGETS, *_DUTIES, *_MINOR_GAINS),
    chess.BISHOP: (_escape, _pin, _long_diagonal, _outpost, *_TARGETS, *_DUTIES, _battery, *_MINOR_GAINS),
    chess.ROOK: (_escape, *rook_reasons.LINES, _pin, *_TARGETS, *_DUTIES, *_ROOK_GAINS),
    chess.QUEEN: (_escape, _pin, *_TARGETS, _battery, *_DUTIES, *_QUEEN_GAINS),
    chess.KING: (*_TARGETS, *king_reasons.FINDERS, _guard, _connected_rooks),
}
