import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

import chessroute
from chessroute.positions.lines import numbered
from tests.adviser.samples import RUY_LOPEZ, SCHOLARS_MATE
from tests.coaching.samples import HUNG_PIECES, SOUND, game, games

NAME = "<script>alert(1)</script> & <img src=x>"


class Page(HTMLParser):
    def __init__(self, result, folder):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        chessroute.draw(result, folder / "page.html")
        self.source = (folder / "page.html").read_text("utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data.replace("\xa0", " ").replace("\u2060", "").replace("−", "-")


@pytest.mark.parametrize(
    "make",
    [
        lambda: chessroute.study(games(*HUNG_PIECES, black=f"{NAME}\x1b"), engine=None),
        lambda: chessroute.review(game(SCHOLARS_MATE, black=f"{NAME}\x1b"), engine=None),
    ],
    ids=["study", "review"],
)
def test_a_report_needs_no_other_file_and_names_stay_text(make, tmp_path):
    page = Page(make(), tmp_path)
    assert NAME in page.text
    assert not {"script", "img", "link"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert not re.search(r"url\(|@import|\x1b", page.source)


def test_a_studys_findings_come_before_its_exercises_and_those_before_their_answers(tmp_path):
    study = chessroute.study(games(*HUNG_PIECES), engine=None)
    findings, exercises, answers = re.split("Exercises|Answers", Page(study, tmp_path).text)
    assert all(finding.text in findings for finding in study.findings)
    for card in study.cards:
        assert card.task in exercises
        assert card.comment in answers
        assert card.comment not in exercises
        assert f"Refutation: {numbered(card.refutation, card.move)}" in answers


def test_a_position_that_the_findings_explain_is_no_exercise_if_there_are_enough_others(tmp_path):
    study = chessroute.study(games(*HUNG_PIECES), engine=None)
    card = study.cards[0]
    assert card.fen in {example.fen for finding in study.findings for example in finding.examples}
    others = [replace(card, fen=f"{card.fen}{digit}", task="Unseen.") for digit in range(6)]
    text = Page(replace(study, cards=(card, *others)), tmp_path).text
    assert (text.count("Unseen."), card.task in text) == (6, False)


def test_a_study_with_nothing_to_mend_says_so(tmp_path):
    text = Page(chessroute.study(games(SOUND, SOUND), engine=None), tmp_path).text
    assert "0 blunders and 0 mistakes" in text
    assert "Exercises" not in text


def test_a_handout_of_advice_keeps_the_plans_for_the_answers(tmp_path):
    answers = [chessroute.advise(moves, engine=None) for moves in (RUY_LOPEZ, SCHOLARS_MATE)]
    exercises, solutions = Page(answers, tmp_path).text.split("Answers")
    notation = answers[0].plans[0].notation
    assert (notation in exercises, notation in solutions) == (False, True)
    assert "checkmated" in solutions
    assert "review()" not in solutions
