"""The words for a combination: what it wins, and by which motifs."""

from collections import Counter
from collections.abc import Sequence

import chess

from chessroute.analysis.combinations import SHORT_MATE, Combination
from chessroute.analysis.material import victim_of
from chessroute.analysis.motifs import Motif
from chessroute.analysis.variation import Variation, Victim
from chessroute.explain.claims import Claim, capitalised, claim, piece_on
from chessroute.model.words import word_list
from chessroute.positions.board import man_on, side_name

_COUNTS = ("", "a", "two", "three", "four", "five", "six", "seven", "eight")


def combination_claim(combination: Combination, text: str) -> Claim:
    """The one maker of `mate` and `wins` claims."""
    board, moves = combination.board, combination.moves
    if combination.mate_in:
        return claim("mate", text, board, board.pieces_mask(chess.KING, not board.turn), moves)
    won, _ = combination.variation.spoils()
    return claim("wins", text, board, chess.SquareSet(at for _, at in won).mask, moves, combination.gain)


def with_motifs(combination: Combination, text: str) -> list[Claim]:
    """That a man hangs needs no sentence of its own, and nor do the motifs of a line too long to show."""
    is_shown = combination.mate_in <= SHORT_MATE
    motifs = (motif for motif in combination.motifs if motif.code != "hanging" and is_shown)
    return [combination_claim(combination, text), *map(motif_claim, motifs)]


def first_move(combination: Combination) -> str:
    return combination.board.san(combination.moves[0])


def forcing(combination: Combination) -> str:
    """What follows `threatens` or `allows`: `mate in 1: Qxf7#`, or `axb5, which wins the bishop on b5`."""
    if combination.mate_in:
        return f"mate {mating(combination)}"
    return f"{first_move(combination)}, which {winning(combination)}"


def mating(combination: Combination, *, is_counted: bool = False) -> str:
    """Such as `in 1: Qxf7#`. Unless a long mate `is_counted` by a proof, there may be a quicker one."""
    moves, count = combination.moves, combination.mate_in
    if count > SHORT_MATE or not combination.variation.end.is_checkmate():
        bound = " at most" * (count > SHORT_MATE and not is_counted)
        return f"in {count}{bound}, starting with {first_move(combination)}"
    return f"in {count}: {combination.board.variation_san(moves) if moves[1:] else first_move(combination)}"


def winning(combination: Combination) -> str:
    """Such as `wins the queen on g5`, with the line unless it is a single move."""
    line = f": {combination.board.variation_san(combination.moves)}" if combination.moves[1:] else ""
    return gaining(combination.variation) + line


def taking(combination: Combination) -> str:
    """The plain fact of a simple combination, as `The rook on c5 can be taken by the pawn: dxc5`."""
    board, move = combination.board, combination.moves[0]
    victim, taker = victim_of(board, move), move.from_square
    is_alike = piece_on(board, victim) == piece_on(board, taker)
    name = man_on(board, taker) if is_alike else f"the {piece_on(board, taker)}"
    fact = f"{capitalised(man_on(board, victim))} can be taken by {name}"
    if not combination.moves[1:]:
        return f"{fact}: {first_move(combination)}"
    price, line = _men(combination.variation.losses(board.turn)), board.variation_san(combination.moves)
    return f"{fact}, and {side_name(not board.turn)} gets only {price} for it: {line}"


def gaining(variation: Variation) -> str:
    """What the first side has to show for the line, once equal trades are set aside."""
    board, (won, given) = variation.start, variation.spoils()
    price = f" for {_men(given)}" if given else ""
    for ply, move in enumerate(variation.moves):
        is_taken = (chess.PAWN, variation.home_of(move.from_square, ply)) in variation.losses(board.turn)
        if move.promotion and ply % 2 == 0 and not is_taken:
            prize = f"wins {_men(won)} and " if won else ""
            return f"{prize}makes a {chess.piece_name(move.promotion)}{price}"
    # Among exchanges elsewhere, no one man is the prize.
    squares = {move.to_square for ply, move in enumerate(variation.moves) if variation.takes(ply)}
    is_alone = len(won) == 1 and (len(squares) == 1 or len(variation.losses(not board.turn)) == 1)
    if is_alone and board.piece_type_at(won[0][1]) == won[0][0]:
        return f"wins {man_on(board, won[0][1])}{price}"
    return f"wins {_men(won)}{price}" if won else "wins material"


def _men(men: Sequence[Victim]) -> str:
    counts = sorted(Counter(kind for kind, _ in men).items(), reverse=True)
    return word_list(
        f"{'the' if (kind, count) == (chess.QUEEN, 1) else _COUNTS[min(count, 8)]}"
        f" {chess.piece_name(kind)}{'s' * (count > 1)}"
        for kind, count in counts
    )


def motif_claim(motif: Motif) -> Claim:
    turn = motif.turn
    men = chess.SquareSet(motif.men).mask
    return claim(motif.code, f"{capitalised(motif_words(motif))}.", turn.start, men, turn.moves)


def motif_words(motif: Motif) -> str:
    before, after = motif.turn.boards[:2]
    move = before.san(motif.turn.moves[0])
    men = [man_on(before if motif.code == "hanging" else after, square) for square in motif.men]
    if motif.code == "discovered_attack" and after.piece_type_at(motif.men[1]) == chess.KING:
        return f"the move {move} is a discovered check, by {men[0]}"
    return {
        "hanging": f"{men[0]} has no guard",
        "fork": f"the {piece_on(after, motif.turn.moves[0].to_square)} forks {word_list(men)}",
        "skewer": f"it is a skewer: {men[0]} must leave {men[-1]}",
        "discovered_attack": f"the move {move} is a discovered attack, by {men[0]} on {men[-1]}",
        "pin": f"after {move}, {men[0]} is pinned to its king",
        "trapped": f"after {move}, {men[0]} is trapped",
        "back_rank": "it is a back-rank mate",
    }[motif.code]
