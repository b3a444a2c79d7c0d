"""Advice, a review or a study as a document: a page to print, PGN, or a deck."""

import json
from collections.abc import Callable, Sequence
from functools import partial

from chessroute.adviser.advice import Advice, Review
from chessroute.api.deck import Deck, deck_json
from chessroute.coaching.results import Study
from chessroute.render.handouts import advice_handout, review_report, study_report
from chessroute.render.pgn.chapters import advice_chapters, study_chapters


def documents_of(result: object) -> dict[str, Callable[[], str]]:
    """The writer of each document that the result has, by the suffix of its file."""
    if isinstance(result, Study):
        return {
            ".html": partial(study_report, result),
            ".pgn": partial(study_chapters, result),
            ".json": lambda: json.dumps(deck_json(Deck(result.player, result.cards))) + "\n",
        }
    if isinstance(result, Review):
        return {".html": partial(review_report, result), ".pgn": lambda: result.pgn}
    results = result if isinstance(result, Sequence) else [result]
    answers = [each for each in results if isinstance(each, Advice)]
    if answers and len(answers) == len(results):
        return {".html": partial(advice_handout, answers), ".pgn": partial(advice_chapters, answers)}
    return {}
