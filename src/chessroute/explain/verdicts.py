"""What a play-out says of a plan: that it holds or what stops it, and what it leaves to be won on the way."""

from collections.abc import Iterator, Sequence

import chess

from chessroute.analysis.combinations import Combination, simplest_combination, win_of
from chessroute.analysis.material import value_taken, victim_of
from chessroute.analysis.playout import MAX_PLAN_LOSS, Obstacle, PlayOut, Role, shortfall
from chessroute.analysis.variation import Variation
from chessroute.engine.lines import Searcher
from chessroute.explain.claims import Claim, claim, said_of
from chessroute.explain.tactics import combination_claim, forcing, mating, winning
from chessroute.positions.board import continued, man_on, side_name, with_turn
from chessroute.positions.safety import men_to_be_won


def holding(board: chess.Board, played: PlayOut) -> list[Claim]:
    """That the plan holds, and what it has to wait for."""
    line, roles = Variation(board, played.moves), [role for _, role in played.line]
    claims = [line_claim("holds", "It holds", board, played.moves)]
    if "waiting" in roles:
        wait = roles.index("waiting")
        plies = (wait - 1, wait, roles.index("route", wait))
        reply, first, step = (line.boards[ply].san(line.moves[ply]) for ply in plies)
        text = f"After {reply}, {first} must come before {step}."
        claims.append(claim("waiting", text, line.boards[wait], moves=line.moves[wait:]))
    return claims


def line_claim(kind: str, opening: str, board: chess.Board, moves: Sequence[chess.Move]) -> Claim:
    return claim(kind, f"{opening}: {board.variation_san(moves)}.", board, moves=moves)


def failing(board: chess.Board, moves: Sequence[chess.Move]) -> Claim:
    return line_claim("does not hold", "It does not hold", board, moves)


def countered(obstacle: Obstacle, step: chess.Move, reply: str | None, searcher: Searcher) -> Claim:
    """`reply` is the one that stops the plan, unless its first step already fails."""
    opening = f"{side_name(not obstacle.board.turn)} stops it with {reply}" if reply else "It fails"
    return _stopped(obstacle, step, opening, searcher)


def their_plan_stopped(
    obstacle: Obstacle, step: chess.Move, advised: str, later: str | None, searcher: Searcher
) -> Claim:
    """By the advised move, or else by a `later` one."""
    us = side_name(not obstacle.board.turn)
    opening = f"{advised} does not stop it, but {us} can with {later} later"
    opening = opening if later else f"{advised} stops it"
    return _stopped(obstacle, step, opening, searcher)


def _stopped(obstacle: Obstacle, step: chess.Move, opening: str, searcher: Searcher) -> Claim:
    board, best, tried = obstacle.board, obstacle.best, obstacle.tried
    if not board.legal_moves:
        return claim("game over", f"{opening}: the game is over.", board)
    if not best:
        before = board.copy(stack=1)
        reply = before.pop()
        text = f"{opening}: it takes {man_on(before, victim_of(before, reply))}."
        return claim("capture", text, before, moves=[reply])
    if not tried:
        opening += ", with check" * board.is_check()
        man, square = man_on(board, step.from_square), chess.square_name(step.to_square)
        text = f"{opening}: {man} cannot go to {square}."
        return claim("no way", text, board, chess.SquareSet([step.from_square, step.to_square]).mask)
    after, san = continued(board, [step]), board.san(step)
    if allowed := simplest_combination(after, tried.answer, searcher, value_taken(board, step)):
        return combination_claim(allowed, f"{opening}: {san} allows {forcing(allowed)}.")
    if shortfall(tried, best) <= MAX_PLAN_LOSS:
        return said_of(board, step, "too slow", f"{opening}: by {san}, the plan has cost too much in all.")
    answer = "".join(f", to the reply {after.san(move)}" for move in tried.moves[1:2])
    fault = "misses a mate" if best.mate_in > 0 else f"falls well short{answer}"
    return claim("falls short", f"{opening}: {san} {fault}.", board, moves=tried.moves[:2])


def must_come_first(board: chess.Board, move: chess.Move) -> Claim:
    return said_of(board, move, "first", f"{side_name(board.turn)}'s {board.san(move)} must come first.")


def needed_instead(board: chess.Board, move: chess.Move) -> Claim:
    return said_of(board, move, "instead", f"{side_name(board.turn)} needs {board.san(move)} instead.")


def threat_reason(threat: Combination) -> Claim:
    """The other side's threat, as the reason for its plan."""
    deed = f"mates {mating(threat)}" if threat.mate_in else winning(threat)
    return combination_claim(threat, f"It {deed}.")


def threat_put_off(board: chess.Board, advised: chess.Move) -> Claim:
    return said_of(board, advised, "delay", f"{board.san(advised)} only puts it off.")


def threat_verdict(board: chess.Board, advised: chess.Move, remains: Combination | None) -> Claim:
    """`remains` is what the threat still does after the advised move."""
    if remains:
        return combination_claim(remains, f"{board.san(advised)} still allows {forcing(remains)}.")
    return said_of(board, advised, "defence", f"{board.san(advised)} meets it.")


def not_stopped(board: chess.Board, played: PlayOut) -> Claim:
    """The other side's plan gets through, after the advised move."""
    is_delayed = any(role == "waiting" for _, role in played.line)
    effect = f"only delays it: {board.variation_san(played.moves)}" if is_delayed else "does not stop it"
    return claim("holds", f"{board.san(played.moves[0])} {effect}.", board, moves=played.moves)


def left_to_be_won(
    board: chess.Board, line: Sequence[tuple[chess.Move, Role]], searcher: Searcher
) -> Iterator[Claim]:
    """A clause for each step of the route after which a man can be won that could not be before."""
    played = Variation(board, (move for move, _ in line))
    for (move, role), before, after in zip(line, played.boards, played.boards[1:], strict=False):
        men = men_to_be_won(after) & ~men_to_be_won(with_turn(before, after.turn)) if role == "route" else 0
        if men and (won := win_of(after, men, searcher, value_taken(before, move))) and won.gain:
            left = f"leaves {man_on(after, victim_of(after, won.moves[0]))} to be won"
            yield combination_claim(
                won, f"{before.san(move)} {left if won.is_simple else f'allows {forcing(won)}'}"
            )
