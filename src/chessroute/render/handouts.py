"""Advice, a review or a study to hand out: one HTML file that needs no other, and prints well."""

import re
from collections.abc import Sequence
from dataclasses import replace

import chess

from chessroute.adviser.advice import Advice, Review
from chessroute.coaching.findings import HABITS
from chessroute.coaching.results import Card, Study
from chessroute.model.numbers import plural
from chessroute.positions.lines import numbered
from chessroute.render.artists import picture_of
from chessroute.render.html import html_page
from chessroute.render.results.positions import position_diagram
from chessroute.render.results.review import SIGNED_KEYS, moment_diagram
from chessroute.render.results.study import example_diagram, own_way_diagram
from chessroute.render.svg.palette import series_colour

_EXERCISES_ON_A_PAGE = 6
_EXERCISES = 4 * _EXERCISES_ON_A_PAGE
"""Four pages: a week's work. The deck and the PGN hold every card."""
_HELPERS = {
    "fen_diagram": lambda fen: position_diagram(chess.Board(fen)),
    "moment_diagram": moment_diagram,
    "example_diagram": example_diagram,
    "own_way_diagram": own_way_diagram,
    "picture_of": picture_of,
    "without_scheme": lambda advice: replace(advice, scheme=None),
    "arrow_keys": lambda picture: [("", key) for key in picture.legend if isinstance(key.mark, int)],
    "habits": HABITS,
    "signed_keys": SIGNED_KEYS,
    "series_colour": series_colour,
    "numbered": numbered,
}


def advice_handout(answers: Sequence[Advice]) -> str:
    footnote = next((each for each in answers if each.best_move), answers[0]).footnote
    return _handout("advice", f"Find the plan: {plural(len(answers), 'position')}", footnote, answers=answers)


def review_report(review: Review) -> str:
    return _handout("review", review.title, review.footnote, review=review, **_plies(review))


def study_report(study: Study) -> str:
    return _handout("study", study.title, study.footnote, study=study, cards=_printed(study))


def chosen_report(player: str, cards: Sequence[Card], study: Study | None) -> str:
    """Just the cards that a coach has chosen. Of a study it keeps the words, and no other position."""
    if study is None:
        title = f"{player or 'Practice'}: {plural(len(cards), 'exercise')}"
        return _handout("study", title, "", study=None, cards=cards)
    findings = tuple(replace(finding, examples=()) for finding in study.findings)
    study = replace(study, findings=findings, cards=tuple(cards), schemes=())
    return _handout("study", study.title, study.footnote, study=study, cards=cards)


def _plies(review: Review) -> dict[str, object]:
    """For the graph: the plies before the game's first move, and the ply of each moment from there."""
    first = chess.Board(review.fen).ply() - (len(review.chances) - 1)
    return {
        "first_ply": first,
        "plies": [chess.Board(each.advice.fen).ply() - first for each in review.moments],
    }


def _handout(template: str, title: str, footnote: str, **values: object) -> str:
    return html_page(template, _typeset, title=title, footnote=footnote, **_HELPERS, **values)


def _printed(study: Study) -> Sequence[Card]:
    """The cards to print as exercises. Those that the findings give away only fill up a first page."""
    shown = {example.fen for finding in study.findings for example in finding.examples}
    shown |= {lesson.scheme.fen for lesson in study.schemes}
    # A card with a coach's note is never left out.
    unseen = sum(card.fen not in shown or bool(card.note) for card in study.cards)
    noted = sum(bool(card.note) for card in study.cards)
    count = max(min(unseen, _EXERCISES), _EXERCISES_ON_A_PAGE, noted)
    return sorted(study.cards, key=lambda card: (not card.note, card.fen in shown))[:count]


def _typeset(text: str) -> str:
    """No line may break after a move's number or a minus sign, or within castling."""
    text = re.sub(r"(?<=[( ])-(?=\d+\.\d[ )])", "−", text)
    text = re.sub(r"\bO-O(-O)?\b", lambda castling: castling[0].replace("-", "-\N{WORD JOINER}"), text)
    return re.sub(r"(?<![\w.])(\d+\.(?:\.\.)?) (?=[KQRBNO]|[a-h][1-8x])", "\\1\N{NO-BREAK SPACE}", text)
