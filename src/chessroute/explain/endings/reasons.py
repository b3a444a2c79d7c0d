"""Why a proved move works, in words: its idea, the bare fact, and what the natural alternative fails to."""

import math
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

import chess

from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.proofs.prover import Proof
from chessroute.analysis.proofs.sources import Outcome
from chessroute.explain.claims import Claim, claim, said_of
from chessroute.explain.endings.finders import ideas_in
from chessroute.explain.endings.idea import EndingIdea
from chessroute.explain.endings.kings import own_zugzwang, raid
from chessroute.model.words import word_list
from chessroute.positions.board import side_name

_MOST_IDEAS = 2
_PLIES_AHEAD = 11
"""An idea that comes later in the line than this does not explain its first move."""
_OF_THE_MOMENT = ("mate", "confinement", "in the way")
"""Kinds of idea that explain no earlier move."""
_MOVES_LISTED = 3
_NATURAL = math.log(0.1)
"""A move is natural if a master would play it once in ten times."""


class Verbs(NamedTuple):
    """What a move does that keeps each result, and one that falls to it."""

    keeps: Mapping[Outcome, str]
    falls_to: Mapping[Outcome | None, str]
    all_lose: str = "It loses, as every move does."


PROVED = Verbs({"win": "wins", "draw": "draws"}, {"draw": "only draws", "loss": "loses"})
CLAIMABLE = Verbs(
    {"win": "would win"},
    {"draw": "only draws", "loss": "would lose"},
    "Every move would lose, if no draw could be claimed.",
)
"""For a win that the claim of a draw may forestall."""
QUEENING = Verbs(
    {"win": "queens first by force", "draw": "keeps the other side from queening first"},
    {"draw": "gives that up", "loss": "lets the other side queen first"},
)
"""For a proof of who queens first, which is no verdict on the game."""


class Explanation(NamedTuple):
    """A plan's `purpose` and `reasons`."""

    purpose: str
    reasons: tuple[Claim, ...]


def explanation_of(choice: Choice, proof: Proof, verbs: Verbs = PROVED) -> Explanation:
    """Why to play a proved move.

    `proof` is that of the real position, in which the fifty-move rule may rule out some moves.
    """
    if choice.outcome == "loss":
        plight = own_zugzwang(choice)
        ideas = [plight] if plight else their_idea(choice)
        is_longest = proof.mate_in and choice.move in proof.equals
        fact = "It holds out longest." if is_longest else verbs.all_lose
        return Explanation("resistance", (said_of(choice.board, choice.move, "resistance", fact), *ideas))
    fact = _fact(choice, proof, verbs)  # First, as it has the better claim on what work is left.
    kind, ideas = idea_told(choice)
    if kind == "mate":
        return Explanation(kind, tuple(ideas))
    purpose = kind or ("only move" if proof.keeping == [choice.move] else "best play")
    return Explanation(purpose, (*ideas, said_of(choice.board, choice.move, "outcome", fact)))


def idea_told(choice: Choice) -> tuple[str | None, list[Claim]]:
    """The kind and the claims of the move's ideas, or else of the first that its line comes to."""
    if ideas := ideas_in(choice, _MOST_IDEAS):
        subjects = (choice.san, "It")
        return ideas[0].kind, [*map(EndingIdea.claim_of, ideas, repeat(choice), subjects)]
    if later := _first_idea(choice, since=2):
        return later[1].kind, [later[1].claim_of(later[0], f"It leads to {_numbered(later[0])}, which")]
    if idea := raid(choice):
        return idea.kind, [idea.claim_of(choice, choice.san)]
    return None, _later_test(choice)


def _later_test(choice: Choice) -> list[Claim]:
    """A draw that is easy now may call for an only move later."""
    is_easy = choice.outcome == "draw" and len(choice.proof.keeping) > 1
    for each in choice.line()[2::2] if is_easy else ():
        if 0 < len(each.proof.spoiling) == len(each.proof.outcomes) - 1 and not each.board.is_capture(
            each.move
        ):
            text = f"Later, {_numbered(each)} is the only move that holds."
            return [said_of(each.board, each.move, "only move", text)]
    return []


def their_idea(choice: Choice) -> list[Claim]:
    """A sentence on how the other side wins or holds, if its line shows an idea."""
    found = _first_idea(choice, since=1)
    them = side_name(not choice.color)
    return [idea.claim_of(each, f"{them}'s {_numbered(each)}") for each, idea in filter(None, [found])]


def _first_idea(choice: Choice, since: int) -> tuple[Choice, EndingIdea] | None:
    """With its move, among every other ply. After a capture or a promotion it is another ending."""
    line = choice.line(_PLIES_AHEAD)
    for ply in range(since, len(line), 2):
        each = line[ply]
        for idea in ideas_in(each):
            if idea.kind not in _OF_THE_MOMENT:
                return each, idea
        if each.board.is_capture(each.move) or each.move.promotion:
            break
    return None


def _numbered(choice: Choice) -> str:
    return choice.board.variation_san([choice.move])


def failure_of(choice: Choice, move: chess.Move, verbs: Verbs = PROVED) -> str:
    """What is wrong with a move, as in `only draws, to Kb7, which takes the opposition`."""
    if choice.played(move).is_stalemate():
        return "is stalemate"
    outcome, answer = choice.outcome_in(choice.played(move)), choice.refutation(move)
    verb = verbs.falls_to[outcome]
    if answer is None:
        return verb
    idea: EndingIdea | None = next(iter(ideas_in(answer)), None)
    return f"{verb}, to {answer.san}" + (f", which {idea.deed}" if idea and idea.kind != "mate" else "")


def spoiling_claims(best: Choice, played: Sequence[chess.Move]) -> tuple[Claim, ...]:
    """For a line whose first move gave up the result that `best` keeps."""
    board, proof = best.board, best.proof
    harm = f"This gives up the {proof.outcome}: {board.san(played[0])} {failure_of(best, played[0])}."
    is_alone = len(proof.spoiling) == len(proof.outcomes) - 1
    merit = f"{'Only ' * is_alone}{best.san} {PROVED.keeps[proof.outcome]}."
    kind, ideas = idea_told(best)
    merits = [said_of(board, best.move, "outcome", merit)] * (kind != "mate")
    return claim("spoils", harm, board, moves=played), *merits, *ideas[:1]


def _fact(choice: Choice, proof: Proof, verbs: Verbs) -> str:
    board, verb = choice.board, verbs.keeps[choice.outcome]
    if len(proof.outcomes) == 1:
        return "It is the only legal move."
    others = [move for move in proof.keeping if move != choice.move]
    is_only = not others and None not in proof.outcomes.values()
    fact = f"It is the only move that {verb}" if is_only else _among_others(choice, proof, others, verb)
    move = _natural_error(choice, is_only)
    if move is None:
        return f"{fact}."
    natural = "the natural " if choice.proof.log_chances[move] >= _NATURAL else ""
    return f"{fact}; {natural}{board.san(move)} {failure_of(choice, move, verbs)}."


def _among_others(choice: Choice, proof: Proof, others: Sequence[chess.Move], verb: str) -> str:
    if choice.outcome == "win" and proof.mate_in:
        if choice.move not in proof.equals:
            left = proof.mate_after(choice.move)
            slower = verb if left is None else f"mates in {left + 1}"
            return f"It {slower}, where {choice.board.san(proof.best)} mates in {proof.mate_in}"
        return "No move mates sooner" if len(proof.equals) > 1 else "It is the quickest way to mate"
    if not others or len(others) > _MOVES_LISTED:
        return f"It {verb}" + f", as do {len(others)} other moves" * bool(others)
    return f"It {verb}, as {'do' if len(others) > 1 else 'does'} {word_list(map(choice.board.san, others))}"


def _natural_error(choice: Choice, is_only: bool) -> chess.Move | None:
    """The likeliest move that spoils the result, unless nobody would think of it."""
    proof, queening = choice.proof, chess.Move(choice.start, choice.target, chess.QUEEN)
    if queening in proof.spoiling:
        return queening
    return next((move for move in proof.spoiling[:1] if is_only or proof.log_chances[move] >= _NATURAL), None)
