"""Why a plan is worth playing. Each finder gives what holds at the route's end, if the plan brings it."""

from collections.abc import Callable, Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.adviser.reasons import kings as king_reasons
from chessroute.adviser.reasons import pawns as pawn_reasons
from chessroute.adviser.reasons import rooks as rook_reasons
from chessroute.adviser.reasons.context import Reason, Scene, squares_named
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
from chessroute.positions.manoeuvre import with_turn
from chessroute.positions.safety import can_win

Finder = Callable[[Scene], Iterator[Reason]]

MOST_REASONS = 3
PLAIN = "regrouping"
"""The kind of reason for a plan for which nothing better can be said."""

_CRAMPED = 3


def reasons_for(scene: Scene) -> list[Reason]:
    """One to three, the weightiest first. No two are about the same man."""
    if scene.board.is_checkmate():
        return [Reason("mate", 0, f"It mates {scene.man(scene.theirs.king)}.")]
    reasons = list(_parry(scene))
    out_of_reach = king_reasons.out_of_reach(scene)
    for finder in _finders_for(scene):
        for reason in finder(scene):
            is_told = any(
                other.subject == reason.subject and reason.subject & ~scene.post for other in reasons
            )
            if not is_told and not reason.subject & out_of_reach:
                reasons.append(reason)
    return sorted(reasons, key=lambda reason: reason.kind == "support")[:MOST_REASONS] or [_plain(scene)]


def _finders_for(scene: Scene) -> tuple[Finder, ...]:
    if scene.kind in (chess.PAWN, chess.KING):
        return _FINDERS[scene.kind]
    if scene.kind == chess.KNIGHT and scene.board.is_pinned(scene.color, scene.target):
        return (_development,)
    if scene.theirs.men == scene.theirs.king and not scene.after.pawns:
        return (_escape, _confinement, _check)
    return _FINDERS[scene.kind]


def _parry(scene: Scene) -> Iterator[Reason]:
    for checker in scene.before.board.checkers():
        name = scene.man(BB_SQUARES[checker])
        if scene.kind == chess.KING:
            yield Reason("parry", 0, f"The king gets out of the check from {name}.")
            return
        if scene.post & chess.between(checker, chess.lsb(scene.after.king)):
            yield Reason("parry", 0, f"It blocks the check from {name}.")


def _confinement(scene: Scene) -> Iterator[Reason]:
    """Only for a single step: a longer route gives the king time to leave."""
    was, now = (_room(camp) for camp in (scene.before.rival, scene.theirs))
    if len(scene.line) == 1 and 0 < now <= 0.8 * was:
        room = f"{plural(now, 'square')} instead of {was}"
        yield Reason("confinement", 0, f"It shuts in {scene.man(scene.theirs.king)}, which can reach {room}.")


def _room(camp: Camp) -> int:
    """How many squares a lone king could walk to, if the other side stood still."""
    board = camp.board.copy(stack=False)
    board.remove_piece_at(chess.lsb(camp.king))
    free = ~Camp(board, not camp.color).attacked & ~board.occupied
    room, ring = 0, camp.king
    while ring := union(chess.BB_KING_ATTACKS[square] for square in scan_forward(ring)) & free & ~room:
        room |= ring
    return room.bit_count()


def _plain(scene: Scene) -> Reason:
    covered = plural((scene.hits & ~scene.after.men).bit_count(), "square")
    return Reason(PLAIN, 0, f"The {scene.piece} stands safely on {scene.place}, where it covers {covered}.")


def _escape(scene: Scene) -> Iterator[Reason]:
    if scene.home & scene.before.hanging and not scene.post & scene.theirs.attacked:
        yield Reason("escape", 0, f"The {scene.piece} gets out of attack.")


def _outpost(scene: Scene) -> Iterator[Reason]:
    if scene.theirs.pawns.bit_count() < 3:
        return
    if scene.post & scene.after.outposts:
        guard = scene.man(scene.board.attackers_mask(scene.color, scene.target) & scene.after.pawns)
        text = f"{scene.place} is an outpost: {guard} guards it, and no pawn can advance to attack it."
        yield Reason("outpost", scene.post, text)
    elif scene.kind == chess.KNIGHT and scene.post & scene.after.ranks(4, 6) & ~scene.theirs.pawn_reach:
        yield Reason("hole", scene.post, f"No pawn can advance to drive the knight from {scene.place}.")


def _blockade(scene: Scene) -> Iterator[Reason]:
    pawn = ahead(scene.post, scene.color) & scene.theirs.pawns
    if pawn and (sort := pawn_sort(scene.theirs, pawn)):
        yield Reason("blockade", pawn, f"It blockades the {sort} pawn on {squares_named(pawn)}.")


def pawn_sort(camp: Camp, pawn: chess.Bitboard) -> str | None:
    sorts = {"passed": camp.passed, "isolated": camp.isolated, "backward": camp.backward}
    return next((sort for sort, pawns in sorts.items() if pawn & pawns), None)


def _weak_pawn(scene: Scene) -> Iterator[Reason]:
    theirs = scene.theirs
    pawns = [BB_SQUARES[square] for square in scan_forward(scene.new_hits & theirs.unsupported)]
    for pawn in sorted(pawns, key=lambda pawn: (bool(pawn & theirs.attacked), not pawn_sort(theirs, pawn)))[
        :1
    ]:
        if sort := pawn_sort(theirs, pawn) or (None if pawn & theirs.attacked else "unguarded"):
            yield Reason("weak pawn", pawn, f"It attacks the {sort} pawn on {squares_named(pawn)}.")
        elif not pawn & theirs.king_zone and (scene.kind == chess.ROOK or not pawn & theirs.ranks(2, 2)):
            yield Reason("pressure", pawn, f"It presses on {scene.man(pawn)}, which no pawn guards.")


def _long_diagonal(scene: Scene) -> Iterator[Reason]:
    past_pieces = attacks_from(chess.BISHOP, scene.color, scene.target, scene.board.pawns) | scene.post
    for diagonal, name in zip(LONG_DIAGONALS, ("a1–h8", "h1–a8"), strict=True):
        if scene.enters(diagonal) and past_pieces & diagonal & CENTRE & ~scene.after.pawns:
            yield Reason("long diagonal", diagonal, f"The {scene.piece} takes the long diagonal {name}.")


def _pin(scene: Scene) -> Iterator[Reason]:
    board, theirs = scene.board, scene.theirs
    for square in scan_forward(scene.new_hits & theirs.men & ~theirs.pawns & ~theirs.king):
        man = BB_SQUARES[square]
        behind = attacks_from(scene.kind, scene.color, scene.target, board.occupied & ~man) & ~scene.hits
        prize = behind & (theirs.king | theirs.dearer_than(scene.kind) & board.queens)
        if prize and not board.attacks_mask(square) & scene.post:
            yield Reason("pin", man, f"It pins {scene.man(man)} to {scene.man(prize)}.")


def _attack(scene: Scene) -> Iterator[Reason]:
    theirs = scene.theirs
    pieces = scene.new_hits & theirs.men & ~theirs.pawns & ~theirs.king
    peers = pieces & ~theirs.cheaper_than(scene.kind) & ~theirs.dearer_than(scene.kind)
    rivals = peers & scene.board.attackers_mask(theirs.color, scene.target)
    if prey := pieces & ~rivals & (theirs.dearer_than(scene.kind) | ~theirs.attacked):
        yield Reason("attack", scene.dearest(prey), f"It attacks {scene.man(scene.dearest(prey))}.")
    elif rivals:
        yield Reason("exchange", rivals, f"It offers an exchange for {scene.man(rivals)}.")
    elif peers:
        yield Reason("pressure", peers, f"It attacks {scene.man(peers)}.")


def _king_attack(scene: Scene) -> Iterator[Reason]:
    theirs = scene.theirs
    if theirs.in_ending:
        return
    king, name = chess.lsb(theirs.king), scene.man(theirs.king)
    zone, was = scene.hits & theirs.king_zone, scene.old_hits & theirs.king_zone
    if zone.bit_count() > was.bit_count():
        yield Reason("king attack", zone, f"It aims at {squares_named(zone)}, beside {name}.")
    elif scene.kind != chess.BISHOP and not scene.home & scene.before.undeveloped:
        far, near = (chess.square_manhattan_distance(end, king) for end in (scene.start, scene.target))
        if near <= min(far - 3, 5) and abs(chess.square_file(scene.target) - chess.square_file(king)) <= 2:
            yield Reason("nearer the king", 0, f"The {scene.piece} comes nearer to {name}.")


def _check(scene: Scene) -> Iterator[Reason]:
    if scene.hits & scene.theirs.king:
        yield Reason("check", 0, f"It checks {scene.man(scene.theirs.king)}.")


def _guard(scene: Scene) -> Iterator[Reason]:
    ours, attacked = scene.after, scene.theirs.attacked
    if wards := scene.new_hits & ours.men & attacked & ~ours.king & ~ours.pawn_attacks:
        ward = scene.dearest(wards & scene.before.hanging or wards)
        is_needed = can_win(with_turn(scene.before.board, not scene.color), chess.lsb(ward))
        yield Reason(
            "guard" if is_needed else "support", ward, f"It guards {scene.man(ward)}, which is under attack."
        )
    elif not ours.in_ending and (gaps := scene.new_hits & ours.king_zone & attacked & ~ours.men):
        yield Reason("king defence", 0, f"It covers {squares_named(gaps)}, beside its own king.")


def _passed_pawn_path(scene: Scene) -> Iterator[Reason]:
    for camp, verb in ((scene.theirs, "watches"), (scene.after, "covers")):
        if (
            stops := ahead(camp.passed & camp.ranks(4, 7), camp.color)
            & scene.new_hits
            & ~scene.board.occupied
        ):
            stop = BB_SQUARES[chess.lsb(stops)]
            pawn = ahead(stop, not camp.color)
            text = f"It {verb} {squares_named(stop)}, in front of the passed pawn on {squares_named(pawn)}."
            yield Reason("passed pawn's path", pawn, text)


def _development(scene: Scene) -> Iterator[Reason]:
    if scene.develops:
        yield Reason("development", 0, f"It develops the {scene.piece}.")


def _improvement(scene: Scene) -> Iterator[Reason]:
    was, now = (scene.old_hits & ~scene.before.men).bit_count(), (scene.hits & ~scene.after.men).bit_count()
    if scene.develops:
        yield from _development(scene)
    elif was <= _CRAMPED and now >= was + (2 if scene.kind == chess.KNIGHT else 3):
        here = f"on {squares_named(scene.home)}, with {plural(was, 'square')}"
        yield Reason("improvement", 0, f"The {scene.piece} is cramped {here}; on {scene.place} it has {now}.")
    elif now >= was + 3:
        yield Reason("scope", 0, f"The {scene.piece} gains scope: {now} squares instead of {was}.")


def _centre(scene: Scene) -> Iterator[Reason]:
    squares = scene.hits & CENTRE
    if scene.enters(CENTRE):
        yield Reason("centre", scene.post, f"The {scene.piece} stands in the centre.")
    elif squares & scene.new_hits and squares.bit_count() >= (scene.old_hits & CENTRE).bit_count():
        yield Reason("centre", squares, f"It bears on {squares_named(squares)} in the centre.")


def _next_stop(scene: Scene) -> Iterator[Reason]:
    posts = scene.new_hits & ~scene.board.occupied & ~scene.home & scene.after.knight_posts
    if outposts := posts & scene.after.outposts:
        post = BB_SQUARES[chess.lsb(outposts)]
        yield Reason("next stop", post, f"From {scene.place} it eyes the outpost on {squares_named(post)}.")
    elif scene.kind == chess.KNIGHT and posts and not (scene.develops and len(scene.line) == 1):
        yield Reason(
            "next stop",
            posts,
            f"From {scene.place} it eyes {squares_named(posts)}, where a pawn would guard it.",
        )


def _battery(scene: Scene) -> Iterator[Reason]:
    partners = scene.board.bishops if scene.kind == chess.QUEEN else scene.board.queens
    diagonals = attacks_from(chess.BISHOP, scene.color, scene.target, scene.board.occupied)
    for square in scan_forward(diagonals & scene.new_hits & partners & scene.after.men):
        if chess.ray(square, scene.target) & scene.theirs.king_zone and not scene.theirs.in_ending:
            partner = BB_SQUARES[square]
            yield Reason(
                "battery", partner, f"It lines up with {scene.man(partner)}, on a diagonal towards the king."
            )


def _connected_rooks(scene: Scene) -> Iterator[Reason]:
    rooks = scene.after.men & scene.board.rooks
    if rooks.bit_count() == 2:
        first, second = scan_forward(rooks)
        if chess.between(first, second) & scene.home and scene.after.attacks[first] & rooks:
            yield Reason("connected rooks", 0, "It connects the rooks.")


def _unblocked_pawn(scene: Scene) -> Iterator[Reason]:
    pawn = ahead(scene.home, not scene.color) & scene.after.pawns & ~EDGE_FILES & ~beside(EDGE_FILES)
    if pawn and scene.home & scene.after.pawn_steps:
        yield Reason("way for a pawn", pawn, f"It frees {scene.man(pawn)} to advance.")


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
