"""Playing a card: which moves are right, how the opponent answers, and when the card is solved."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import chess

from chessroute.analysis.proofs.prover import Proof, Prover
from chessroute.analysis.routes import Moves
from chessroute.coaching.answers import MARGIN, first_steps, is_wasteful
from chessroute.coaching.refutations import likeliest_best, proved_refutation, refutation
from chessroute.coaching.results import Card
from chessroute.endings.lines import FIFTY_MOVE_PLIES
from chessroute.engine.lines import Searcher
from chessroute.explain import practice
from chessroute.explain.claims import Claim
from chessroute.explain.lessons import drawn_at_once
from chessroute.positions.board import after_move, continued, man_on, side_name, without_past
from chessroute.positions.lines import move_of, origin_of
from chessroute.progress import report
from chessroute.reviewing.turns import turns_of

MOVES_TO_HOLD = 6
"""How long an ending is played, unless it is a proved win: that is played until it is won."""
_SPARE_MOVES = 2
"""The other sound moves that may be made in the course of a manoeuvre."""


class Ruling(NamedTuple):
    """What comes of a move. `moves` start with it, and go on with the answer to it or with its refutation."""

    is_right: bool
    is_solved: bool
    moves: Moves
    text: str
    is_playable: bool = False
    """A sound move that is not the plan's. It is not right, but it is no failure either."""


class Drill:
    """A card after some moves of both sides, with the player to move.

    The first move is judged by the card's own list. Later ones are judged by a proof where there is one, and
    otherwise by the searcher.
    """

    def __init__(
        self,
        card: Card,
        played: Sequence[chess.Move],
        searcher: Searcher,
        prover: Prover,
    ) -> None:
        self._card, self._searcher, self._prover = card, searcher, prover
        self._played = tuple(played)
        self._board = continued(chess.Board(card.fen, chess960=card.chess960), played)
        self._route = [chess.Move.from_uci(step) for step in card.route]
        self._is_proved = card.proved and card.kind == "ending"

    def ruling_on(self, move: chess.Move) -> Ruling:
        """The move must be legal."""
        after = self._after(move)
        if after.is_checkmate():
            return Ruling(True, True, (move,), practice.MATE)
        if not self._is_right(move):
            return self._refuted(move)
        if self._traveller is not None and self._is_late(move):
            return self._playable(move, practice.LATE)
        if self._must_win and (draw := self._draw_by_rule(move)):
            return Ruling(False, False, (move,), draw.text)
        moves: Moves = (move, self._answer_to(move)) if after.legal_moves else (move,)
        if closing := self._closing(moves):
            return Ruling(True, True, moves, closing)
        them, answer = side_name(after.turn), after.san(moves[1])
        text = practice.ANSWERED.format(them=them, answer=answer, prompt=self._prompt(move))
        return Ruling(True, False, moves, text)

    @cached_property
    def best_move(self) -> chess.Move:
        if self._played and self._proof:
            return self._proof.best
        return self._planned_move or likeliest_best(self._board, self._searcher)

    @cached_property
    def _planned_move(self) -> chess.Move | None:
        """The next move of the card's line. After another first move, a step of its route comes first."""
        in_line = self._line_move(self._played)
        is_main = self._played[:1] in ((), (move_of(self._card.line[0]),))
        return in_line if in_line and is_main else self._route_move() or in_line

    def solution(self) -> Moves:
        """Both sides' moves from here to the card's end, and whatever more its line has."""
        drill, played = self, self._played
        while True:
            report("finding the solution", len(played))
            ruling = drill.ruling_on(drill.best_move)
            played += ruling.moves
            if ruling.is_solved or not ruling.is_right:
                return (played + self.sequel(played))[len(self._played) :]
            drill = Drill(self._card, played, self._searcher, self._prover)

    def sequel(self, played: Moves) -> Moves:
        """The rest of the card's line, or that of another right move, if these moves have kept to it."""
        line = tuple(map(move_of, self._card.line))
        if played and played[:1] != line[:1]:
            line = self._variation_of(played[0])
        return line[len(played) :] if line[: len(played)] == played else ()

    def _line_move(self, played: Moves) -> chess.Move | None:
        return next(iter(self.sequel(played)), None)

    def _after(self, *moves: chess.Move) -> chess.Board:
        return continued(self._board, moves)

    def _prove(self, board: chess.Board) -> Proof | None:
        """A proof that ignores repetition and the fifty-move rule, which `_draw_by_rule` applies."""
        return self._prover.proof(without_past(board))

    @cached_property
    def _proof(self) -> Proof | None:
        return self._prove(self._board) if self._is_proved else None

    @cached_property
    def _judging_proof(self) -> Proof | None:
        """Past its first move, any card may come to a position in which a proof overrules the search."""
        return self._prove(self._board) if self._played else self._proof

    @property
    def _must_win(self) -> bool:
        return bool(self._proof and self._proof.outcome == "win")

    def _is_right(self, move: chess.Move) -> bool:
        if not self._played:
            return self._board.uci(move) in self._card.accepted
        if move == self.best_move:
            return True
        if self._judging_proof and (outcome := self._judging_proof.outcomes[move]):
            return outcome == self._judging_proof.outcome
        return self._is_as_good(move)

    def _is_as_good(self, move: chess.Move) -> bool:
        game = after_move(self._board, move)
        return all(
            max(turn.fall, turn.severity) < MARGIN and not is_wasteful(turn.board, turn.played, turn.best)
            for turn in turns_of(game, [self._board.turn], self._searcher)
        )

    def _refuted(self, move: chess.Move) -> Ruling:
        if (proof := self._judging_proof) and move in proof.spoiling:
            return Ruling(False, False, *proved_refutation(proof, move))
        if self._traveller is not None and not self._played and self._is_as_good(move):
            is_his = move.from_square == self._traveller
            return self._playable(move, practice.OTHER_SQUARE if is_his else practice.OTHER_MAN)
        moves, text = refutation(self._board, self._known_line(move), self.best_move, self._searcher)
        return Ruling(False, False, moves, text)

    def _playable(self, move: chess.Move, fault: str) -> Ruling:
        text = practice.PLAYABLE.format(fault=fault.format(man=self._man))
        return Ruling(False, False, (move,), text, is_playable=True)

    def _known_line(self, move: chess.Move) -> Moves:
        """The move, with the answer that the card has for it, if it has one."""
        if self._played:
            return (move,)
        refuted = tuple(map(move_of, self._card.refutation))
        return refuted if refuted[:1] == (move,) else self._variation_of(move)

    def _variation_of(self, first: chess.Move) -> Moves:
        variations = (tuple(map(chess.Move.from_uci, each.split())) for each in self._card.variations)
        return next((line for line in variations if line[:1] == (first,)), (first,))

    def _answer_to(self, move: chess.Move) -> chess.Move:
        after = self._after(move)
        if self._proof and (proof := self._prove(after)):
            return proof.best
        known = self._line_move((*self._played, move)) or next(iter(self._known_line(move)[1:]), None)
        return known or likeliest_best(after, self._searcher)

    def _draw_by_rule(self, move: chess.Move) -> Claim | None:
        """That the move draws by rule, if it does. Without this, a win could be put off for ever."""
        after = self._after(move)
        if min(after.halfmove_clock, len(after.move_stack)) >= FIFTY_MOVE_PLIES:
            return drawn_at_once(self._board, move, "fifty moves")
        if after.is_repetition() and move != self.best_move:
            return drawn_at_once(self._board, move, "repetition")
        return None

    def _closing(self, moves: Moves) -> str | None:
        """What to say if the card is solved by this right move and its answer."""
        end = self._after(*moves)
        if end.is_stalemate() or end.is_insufficient_material():
            return practice.DRAWN
        if not end.legal_moves:
            return practice.MATED
        if self._card.kind == "ending":
            return self._ending_closed(moves[0], end)
        rest = Drill(self._card, self._played + moves, self._searcher, self._prover)
        if self._traveller is not None and not self._arrives(moves[0]):
            is_other_start = not self._played and moves[0] != self.best_move
            if rest._traveller is not None and (is_other_start or rest._planned_move):
                return None
            return practice.ROUTE_CLOSED.format(them=side_name(not end.turn))
        if moves[0] == self.best_move or self._traveller is not None:
            return None if rest._has_forcing_move_left() else practice.RIGHT
        if rest._has_forcing_move_left() and self._after(moves[0]).is_capture(moves[1]):
            return None  # A sacrifice is as good only with what follows it.
        return practice.RIGHT_TOO.format(
            played=self._board.san(moves[0]), best=self._board.san(self.best_move)
        )

    def _ending_closed(self, move: chess.Move, end: chess.Board) -> str | None:
        own, theirs = (end.occupied_co[color] & ~end.kings for color in (end.turn, not end.turn))
        if self._must_win:
            has_gained = move.promotion or (
                self._board.is_capture(move) and not self._board.is_en_passant(move)
            )
            is_easy = own & (end.queens | end.rooks) and not theirs & ~end.pawns
            return practice.EASY_WIN if has_gained and is_easy else None
        if self._proof and (end.is_repetition() or not theirs):
            return practice.HELD
        if self._moves_made < MOVES_TO_HOLD:
            return None
        return (practice.HELD_SO_FAR if self._proof else practice.NOT_SPOILED).format(moves=MOVES_TO_HOLD)

    @property
    def _moves_made(self) -> int:
        """The player's, with the one that is being judged."""
        return len(self._played) // 2 + 1

    def _prompt(self, move: chess.Move) -> str:
        if self._must_win:
            return practice.GO_ON_TO_WIN
        if self._card.kind == "ending":
            return practice.MOVES_SO_FAR.format(made=self._moves_made, moves=MOVES_TO_HOLD)
        if self._traveller is None or self._arrives(move):
            return practice.FOLLOW_UP
        is_on_route = move.from_square == self._traveller or move == self.best_move
        return practice.GO_ON_WITH_PLAN if is_on_route else practice.FIND_SQUARE.format(man=self._man)

    def _has_forcing_move_left(self) -> bool:
        """Whether the card's line goes on with a capture, a check or a promotion."""
        board, move = self._board, self._line_move(self._played)
        return bool(move and (board.is_capture(move) or board.gives_check(move) or move.promotion))

    @cached_property
    def _traveller(self) -> chess.Square | None:
        """Where the manoeuvre's man stands. None if the card has none, or he has arrived or been taken."""
        if not self._route:
            return None
        square = origin_of(self._route)
        for own, answer in zip(self._played[::2], self._played[1::2], strict=True):
            if own.from_square == square and (square := own.to_square) == self._route[-1].to_square:
                return None
            if answer.to_square == square:
                return None
        return square if self._board.color_at(square) == self._board.turn else None

    @property
    def _man(self) -> str:
        return "" if self._traveller is None else man_on(self._board, self._traveller)

    def _arrives(self, move: chess.Move) -> bool:
        return (move.from_square, move.to_square) == (self._traveller, self._route[-1].to_square)

    def _is_late(self, move: chess.Move) -> bool:
        is_due = self._moves_made >= len(self._route) + _SPARE_MOVES
        return is_due and not self._arrives(move) and move != self.best_move

    def _route_move(self) -> chess.Move | None:
        """A sound step on the route, or from off it towards the farthest of its stops that can be reached."""
        if (square := self._traveller) is None:
            return None
        steps = [step for step in self._route if step.from_square == square]
        for stop in self._route[-1:] if steps else reversed(self._route):
            steps += first_steps(self._board, square, stop.to_square)
        legal = filter(self._board.is_legal, dict.fromkeys(steps))
        return next(filter(self._is_as_good, legal), None)
