"""Reasons that come from where a piece stands, or can go next: outposts, development, scope, the centre."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.routes import shortest_steps
from chessroute.analysis.structure import CENTRE, EDGE_FILES, FLANKS, HALVES, Forces, files_of, union
from chessroute.explain.claims import squares_named
from chessroute.explain.reasons.context import FILLER, POINT, SOUND, PlanContext, Reason
from chessroute.model.numbers import plural
from chessroute.positions.board import side_name
from chessroute.positions.safety import is_safe_move

_CRAMPED = 3


def outpost(context: PlanContext) -> Iterator[Reason]:
    ours, post, place = context.after, context.post, context.place
    if context.theirs.pawns.bit_count() < 3 or post & EDGE_FILES:
        return
    is_knight, is_deep = context.kind == chess.KNIGHT, bool(post & (ours.ranks(5, 6) | CENTRE))
    guards = context.board.attackers_mask(context.color, context.target) & ours.pawns
    if post & ours.outposts:
        deed = f"occupies the outpost on {place}, which {context.man(guards)} guards and no pawn can attack"
        yield Reason("outpost", POINT + 4 if is_knight else SOUND + 4 + 4 * is_deep, post, deed)
    elif is_knight and post & ours.ranks(4, 6) & ~context.theirs.pawn_reach:
        deed = f"posts the knight on {place}, a hole from which no pawn can drive it"
        yield Reason("hole", POINT - 2 if is_deep else SOUND + 1, post, deed)
    elif is_knight and post & ours.ranks(5, 6):
        support = f", where {context.man(guards)} guards it" if guards else ""
        deed = f"posts the knight on {place}, in {side_name(not context.color)}'s half{support}"
        yield Reason("advanced post", SOUND + 6 * bool(guards) + 3 * bool(post & CENTRE), post, deed)


def next_stop(context: PlanContext) -> Iterator[Reason]:
    """A post that the knight can safely take with its next move."""
    ours = context.after
    passed = union(BB_SQUARES[step.from_square] for step in context.line)
    posts = context.new_hits & ~context.board.occupied & ~passed & ours.knight_posts
    if context.post & ours.ranks(5, 8):  # A post in its own half would be a retreat.
        posts &= ours.ranks(5, 6) | CENTRE
    for post in scan_forward(posts & ours.outposts or posts):
        step = chess.Move(context.target, post)
        if context.again.is_legal(step) and is_safe_move(context.again, step):
            yield _heading(context, (step,))


def way_on(context: PlanContext) -> Iterator[Reason]:
    """Where a knight that stops short is heading: a post two safe moves on, by a shortest way.

    An outpost on which no minor piece can take the knight comes first, and then the post nearest the king.
    """
    ours, board = context.after, context.board
    if context.kind != chess.KNIGHT or board.is_check() or context.post & ours.knight_posts:
        return
    if context.develops and context.is_single:
        return
    steps = shortest_steps(context.again, context.target, 2)
    firsts = {step.to_square: step for step in steps if step.from_square == context.target}
    sooner = shortest_steps(context.before.board, context.start, len(context.line) + 1)
    posts = ours.knight_posts & _stops(steps) & ~_stops(sooner) & ~context.home
    if not posts or ours.knight_posts & _stops([*firsts.values()]):
        return
    king = chess.lsb(context.theirs.king)
    minors = context.theirs.attacked_by(board.knights | board.bishops)
    post = min(
        scan_forward(posts & ours.outposts & ~minors or posts),
        key=lambda square: chess.square_manhattan_distance(square, king),
    )
    last = next(step for step in steps if step.to_square == post)
    yield _heading(context, (firsts[last.from_square], last))


def _stops(steps: list[chess.Move]) -> chess.Bitboard:
    return union(BB_SQUARES[step.to_square] for step in steps)


def _heading(context: PlanContext, steps: tuple[chess.Move, ...]) -> Reason:
    post, name = BB_SQUARES[steps[-1].to_square], chess.square_name(steps[-1].to_square)
    is_outpost = bool(post & context.after.outposts)
    goal = f"the outpost on {name}" if is_outpost else f"{name}, where a pawn would guard it"
    way = f" by {chess.square_name(steps[0].to_square)}" if steps[1:] else ""
    is_opening_move = context.develops and context.is_single
    weight = SOUND + 6 * is_outpost + 2 - len(steps) - 6 * is_opening_move
    return Reason("way on", weight, post, f"heads{way} for {goal}", steps)


def bad_bishop(context: PlanContext) -> Iterator[Reason]:
    """A bishop that its own pawns shut in is best exchanged, or brought out from behind them."""
    if not context.home & context.before.bad_bishops:
        return
    pawns = context.before.centre_pawns_like(context.start)
    outside, names = context.after.ranks(4, 8), f"its own pawns on {squares_named(pawns)}"
    if rival := context.hits & context.theirs.men & context.board.bishops:
        deed = f"offers to exchange the bad bishop, which {names} hem in, for {context.man(rival)}"
        yield Reason("bad bishop's exchange", POINT + 8, rival, deed)
    elif context.post & outside:
        yield Reason("bad bishop", POINT, pawns, f"brings the bad bishop out from behind {names}")
    elif not context.old_hits & outside & ~context.before.men:
        steps = context.again.generate_legal_moves(context.post, outside & ~context.board.occupied)
        for step in [each for each in list(steps) if is_safe_move(context.again, each)][:1]:
            deed = f"heads for {chess.square_name(step.to_square)}, to get the bad bishop outside {names}"
            yield Reason("way on", SOUND + 3, BB_SQUARES[step.to_square], deed, (step,))


def improvement(context: PlanContext) -> Iterator[Reason]:
    was, now = _free_squares(context.before, context.start), _free_squares(context.after, context.target)
    room = f"{plural(now, 'free square')} on {context.place}, where it had {was}"
    if context.develops:
        centre = context.hits & CENTRE & ~context.after.men
        aim = f", with an eye on {squares_named(centre)} in the centre" if centre else ""
        weight = POINT - 1 - 7 * (len(context.line) - 1)
        yield Reason("development", weight, centre, f"develops the {context.piece}{aim}")
    elif _is_worst_piece(context) and now > _CRAMPED:
        yield Reason("worst piece", SOUND + 1, 0, f"brings the worst piece into play: it has {room}")
    elif now >= was + (2 if context.kind == chess.KNIGHT and was <= _CRAMPED else 3):
        weight = FILLER + 5 * (was <= _CRAMPED)
        yield Reason("scope", weight, 0, f"makes the {context.piece} more active: it has {room}")


def transfer(context: PlanContext) -> Iterator[Reason]:
    """A journey to the other wing, or home to the king."""
    if context.is_single:
        return
    king = chess.lsb(context.after.king) if context.after.king else context.target
    if chess.square_distance(context.target, king) <= 2 < chess.square_distance(context.start, king):
        yield Reason("transfer", FILLER - 1, 0, f"brings the {context.piece} closer to its own king")
    for half, name in zip(HALVES, ("queenside", "kingside"), strict=True):
        if context.enters(half):
            yield Reason("transfer", FILLER - 2, 0, f"brings the {context.piece} over to the {name}")


def _is_worst_piece(context: PlanContext) -> bool:
    """Whether the traveller is the most cramped minor piece, and stands at home or on the rim."""
    ours = context.before
    minors = ours.men & (ours.board.knights | ours.board.bishops)
    if not context.home & minors & (ours.ranks(1, 3) | EDGE_FILES):
        return False
    others = [_free_squares(ours, square) for square in scan_forward(minors & ~context.home)]
    return bool(others) and _free_squares(ours, context.start) < min(*others, _CRAMPED)


def _free_squares(forces: Forces, piece: chess.Square) -> int:
    """How many squares the piece can go to that no enemy pawn guards."""
    return (forces.attacks[piece] & ~forces.men & ~forces.rival.pawn_attacks).bit_count()


def centre(context: PlanContext) -> Iterator[Reason]:
    squares = context.hits & CENTRE & ~context.after.men & ~context.home
    if context.enters(CENTRE) and context.kind != chess.BISHOP:  # A bishop has its diagonal to show.
        weight = SOUND + (6 if context.kind == chess.KNIGHT else 0)
        deed = f"posts the {context.piece} in the centre, on {context.place}"
        yield Reason("centralisation", weight, context.post, deed)
    elif squares & context.new_hits and squares.bit_count() >= (context.old_hits & CENTRE).bit_count():
        yield Reason("centre", FILLER + 3, squares, f"fights for {squares_named(squares)} in the centre")


def connected_rooks(context: PlanContext) -> Iterator[Reason]:
    rooks = context.after.men & context.board.rooks
    if rooks.bit_count() == 2:
        first, second = scan_forward(rooks)
        if chess.between(first, second) & context.home and context.after.attacks[first] & rooks:
            yield Reason("connected rooks", SOUND, rooks, "connects the rooks")


def opened_line(context: PlanContext) -> Iterator[Reason]:
    """A bishop that the traveller no longer shuts in, or a rook that it no longer screens on a free file."""
    ours, board = context.after, context.board
    for square in scan_forward(ours.men & context.before.men & (board.bishops | board.rooks) & ~context.post):
        man, was = BB_SQUARES[square], context.before.attacks[square]
        gained = (ours.attacks[square] & ~was | context.home) & ~ours.men if was & context.home else 0
        is_aimed = bool(gained & context.theirs.men & ~context.theirs.pawn_attacks)
        if man & board.rooks:
            if (gained & files_of(man)).bit_count() > 2 and not files_of(man) & ours.pawns:
                deed = f"clears the {chess.square_name(square)[0]}-file for {context.man(man)}"
                yield Reason("opened line", SOUND - 1 + 3 * is_aimed, man, deed)
        elif gained.bit_count() > 2 - bool(man & ours.undeveloped) and (
            is_aimed or (was & ~context.before.men).bit_count() <= _CRAMPED
        ):
            weight = SOUND + 2 * is_aimed + 3 * bool(man & ours.undeveloped)
            is_fianchetto = man & ours.undeveloped and context.home & FLANKS
            deed = "opens the way to the long diagonal" if is_fianchetto else "opens a diagonal"
            yield Reason("opened line", weight, man, f"{deed} for {context.man(man)}")
