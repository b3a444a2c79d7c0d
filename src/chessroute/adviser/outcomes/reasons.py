"""Why a proved move works, in words: its idea, the bare fact, and what the natural alternative fails to."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import chess

from chessroute.adviser.advice import Outcome
from chessroute.adviser.outcomes.choices import Choice
from chessroute.adviser.outcomes.ideas.finders import ideas_in
from chessroute.adviser.outcomes.ideas.idea import Idea
from chessroute.adviser.outcomes.ideas.kings import own_zugzwang, raid
from chessroute.adviser.outcomes.prover import Proof
from chessroute.adviser.reasons.context import listed
from chessroute.positions.board import side_name

_MOST_IDEAS = 2
_PLIES_AHEAD = 11
"""An idea that comes later in the line than this does not explain its first move."""
_MOVES_LISTED = 3
_NATURAL = math.log(0.1)
"""A move is natural if a master would play it once in ten times."""


class Verbs(NamedTuple):
    """What a move does that keeps each result, and one that falls to it."""

    keeps: Mapping[Outcome, str]
    falls_to: Mapping[Outcome | None, str]


PROVED = Verbs({"win": "wins", "draw": "draws"}, {"draw": "only draws", "loss": "loses"})
CLAIMABLE = Verbs({"win": "would win"}, PROVED.falls_to)
"""For a win that the fifty-move rule may forestall."""
QUEENING = Verbs(
    {"win": "queens first by force", "draw": "keeps the other side from queening first"},
    {"draw": "gives that up", "loss": "lets the other side queen first"},
)
"""For a proof of who queens first, which is no verdict on the game."""


class Explanation(NamedTuple):
    purpose: str
    reasons: tuple[str, ...]


def explanation_of(choice: Choice, proof: Proof, verbs: Verbs = PROVED) -> Explanation:
    """`proof` is that of the real position, in which the fifty-move rule may rule out some moves."""
    if choice.outcome == "loss":
        plight = own_zugzwang(choice)
        ideas = [plight] if plight else idea_told(choice.reply, is_theirs=True)[1]
        fact = "It holds out longest." if choice.move in proof.equals else "It loses, as every move does."
        return Explanation("resistance", (fact, *ideas))
    fact = _fact(choice, proof, verbs)  # First, as it has the better claim on what work is left.
    kind, ideas = idea_told(choice)
    if kind == "mate":
        return Explanation(kind, tuple(ideas))
    purpose = kind or ("only move" if proof.keeping == [choice.move] else verbs.keeps[choice.outcome])
    return Explanation(purpose, (*ideas, fact))


def idea_told(choice: Choice | None, *, is_theirs: bool = False) -> tuple[str | None, list[str]]:
    """The kind and the sentences of the move's ideas, or else of the first that its side's line comes to."""
    for each in choice.line(_PLIES_AHEAD)[::2] if choice else ():
        ideas = ideas_in(each, _MOST_IDEAS if each is choice and not is_theirs else 1)
        if not ideas or (ideas[0].kind == "mate" and (is_theirs or each is not choice)):
            continue
        move = each.board.variation_san([each.move])
        if is_theirs:
            return ideas[0].kind, [ideas[0].told_of(f"{side_name(each.color)}'s {move}")]
        if each is not choice:
            return ideas[0].kind, [ideas[0].told_of(f"It leads to {move}, which")]
        return ideas[0].kind, [
            idea.told_of(subject) for idea, subject in zip(ideas, (each.san, "It"), strict=False)
        ]
    idea = raid(choice) if choice and not is_theirs else None
    return (idea.kind, [idea.told_of(choice.san)]) if choice and idea else (None, [])


def failure_of(choice: Choice, move: chess.Move, verbs: Verbs = PROVED) -> str:
    """What is wrong with a move, as in `only draws, to Kb7, which takes the opposition`."""
    if choice.played(move).is_stalemate():
        return "is stalemate"
    outcome, answer = choice.outcome_in(choice.played(move)), choice.refutation(move)
    verb = verbs.falls_to[outcome]
    if answer is None:
        return verb
    idea: Idea | None = next(iter(ideas_in(answer)), None)
    return f"{verb}, to {answer.san}" + (f", which {idea.deed}" if idea and idea.kind != "mate" else "")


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
            slower = (proof.source.mate_in(choice.after) or 0) + 1
            return f"It mates in {slower}, where {choice.board.san(proof.best)} mates in {proof.mate_in}"
        return "No move mates sooner" if len(proof.equals) > 1 else "It is the quickest way to mate"
    if not others or len(others) > _MOVES_LISTED:
        return f"It {verb}" + f", as do {len(others)} other moves" * bool(others)
    return f"It {verb}, as {'do' if len(others) > 1 else 'does'} {listed(map(choice.board.san, others))}"


def _natural_error(choice: Choice, is_only: bool) -> chess.Move | None:
    """The likeliest move that spoils the result, unless nobody would think of it."""
    proof, queening = choice.proof, chess.Move(choice.start, choice.target, chess.QUEEN)
    if queening in proof.spoiling:
        return queening
    return next((move for move in proof.spoiling[:1] if is_only or proof.log_chances[move] >= _NATURAL), None)
