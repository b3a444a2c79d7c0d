"""A study's report: what recurs, then exercises, and then their answers."""

from collections.abc import Sequence

import chess

from chessroute.coaching.results import Card, Example, Finding, Study
from chessroute.model.numbers import plural
from chessroute.positions.lines import numbered
from chessroute.render.handouts import page
from chessroute.render.results.positions import position_diagram
from chessroute.render.results.review import SIGNED_KEYS
from chessroute.render.results.study import example_diagram

_EXERCISES_ON_A_PAGE = 6
_EXERCISES = 4 * _EXERCISES_ON_A_PAGE
"""Four pages: a week's work. The deck and the PGN hold every card."""
_ALTERNATIVES_NAMED = 8


def study_report(study: Study) -> str:
    parts = [page.paragraph(study.summary)]
    if study.findings:
        overview = "".join(
            page.tag("li", f"{finding.title}: {finding.count} times in {finding.games} games")
            for finding in study.findings
        )
        details = [_finding(*each) for each in enumerate(study.findings, 1)]
        contents = [f"<ol>{overview}</ol>"] if len(details) > 1 else []
        parts.append(page.section("What recurs", [*contents, page.legend(SIGNED_KEYS), *details]))
    if cards := _printed(study):
        numbers = list(enumerate(cards, 1))
        exercises = [
            page.exercise(number, position_diagram(chess.Board(card.fen)), card.task)
            for number, card in numbers
        ]
        answers = [page.legend(SIGNED_KEYS), page.columns(2, [_answer(*each) for each in numbers])]
        parts += [
            page.section("Exercises", [page.columns(2, exercises)], new_page=bool(study.findings)),
            page.section("Answers", answers, new_page=True),
        ]
    if len(cards) < len(study.cards):
        parts.append(
            page.note(f"These are {len(cards)} of the {plural(len(study.cards), 'card')} in the deck.")
        )
    parts += [
        page.note(warning[0].upper() + warning[1:]) for warning in study.warnings if warning != study.footnote
    ]
    return page.document(study.title, parts, study.footnote)


def _printed(study: Study) -> Sequence[Card]:
    """The cards to print as exercises. Those that the findings give away only fill up a first page."""
    shown = {example.fen for finding in study.findings for example in finding.examples}
    unseen = sum(card.fen not in shown for card in study.cards)
    count = min(max(unseen, _EXERCISES_ON_A_PAGE), _EXERCISES)
    return sorted(study.cards, key=lambda card: card.fen in shown)[:count]


def _finding(number: int, finding: Finding) -> str:
    heading = [page.tag("h3", f"{number}. {finding.title}"), page.paragraph(finding.text)]
    return page.article([*heading, page.columns(3, [_example(each) for each in finding.examples])])


def _example(example: Example) -> str:
    caption = [page.paragraph(example.comment, lead=f"{example.title}?"), page.note(example.source)]
    return page.figure(example_diagram(example), caption)


def _answer(number: int, card: Card) -> str:
    board = chess.Board(card.fen, chess960=card.chess960)
    others = [board.san(chess.Move.from_uci(move)) for move in card.accepted[1:]]
    named = ", ".join(others[:_ALTERNATIVES_NAMED])
    if len(others) > _ALTERNATIVES_NAMED:
        named += f" and {len(others) - _ALTERNATIVES_NAMED} more"
    caption = [
        page.tag("h3", f"Exercise {number}"),
        page.paragraph(f"As good: {named}." if others else "", lead=numbered(card.line, card.move) + "."),
        page.paragraph(f"You played {card.title}. {card.comment}"),
    ]
    if len(card.refutation) > 1:
        caption.append(page.paragraph(numbered(card.refutation, card.move), lead="Refutation:"))
    return page.figure(example_diagram(card), [*caption, page.note(card.source)], beside=42)
