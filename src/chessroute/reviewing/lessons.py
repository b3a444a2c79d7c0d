"""The lesson of a game's error."""

from chessroute.analysis.proofs.choices import Choice
from chessroute.engine.lines import Searcher
from chessroute.engine.memory import RememberingSearcher
from chessroute.explain.endings.reasons import spoiling_claims
from chessroute.explain.lessons import Lesson, judged_lesson
from chessroute.reviewing.turns import Turn


def lesson_of(turn: Turn, searcher: Searcher) -> Lesson:
    """What the error teaches: from its proof if it has one, and otherwise from the search."""
    if not turn.proof:
        return judged_lesson(turn.board, turn.best, turn.played, RememberingSearcher(searcher))
    claims = spoiling_claims(Choice(turn.proof, turn.better), turn.played.moves)
    return Lesson(claims, "ending", claims[0].text, turn.played.moves, turn.best.moves)
