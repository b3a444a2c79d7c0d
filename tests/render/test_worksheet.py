import re
import shutil
from html.parser import HTMLParser

import pytest

from chessroute import InputError, collect, draw, make_puzzles
from chessroute.puzzles.classics import classic
from chessroute.puzzles.puzzle import Worksheet
from chessroute.render.worksheet import worksheet_html
from tests.conftest import PROGRAMS


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.words = set(), set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.words.append(data)


def test_six_to_a_page_and_then_the_answers():
    sheet = make_puzzles("stars", number=14, seed=1)
    pages = worksheet_html(sheet).split("<section")[1:]
    assert [page.count("<figure>") for page in pages] == [6, 6, 2, 12, 2]
    assert [sheet.instructions in page for page in pages] == [True, True, True, False, False]
    assert ["×" in page for page in pages] == [False, False, False, True, True]
    assert sheet[0].answer[1:] in "".join(Page(pages[3]).words)


def test_the_page_needs_no_other_file_and_a_coachs_words_stay_text(tmp_path):
    title, rules, name = "</title><script>alert(1)</script>", "خذ كل النجوم\u200c & <b>", "<img src=x>"
    (tmp_path / "own.txt").write_text(f"Ra1 a5 | {name}")
    sheet = make_puzzles(
        "stars", file=tmp_path / "own.txt", title=title, instructions=rules, answers_title="答案"
    )
    draw(sheet, tmp_path / "sheet.html")
    page = Page((tmp_path / "sheet.html").read_text(encoding="utf-8"))
    assert {title, rules, name, "答案"} <= set(page.words)
    assert not page.tags & {"script", "img", "link"}
    assert not page.attributes & {"src", "href"}


def test_only_a_sheet_is_a_worksheet(tmp_path):
    with pytest.raises(InputError, match=r"must end in \.svg or \.png"):
        draw(collect("Ra1", "a5"), tmp_path / "sheet.html")


@pytest.mark.browser
def test_it_prints_on_three_pages_of_a4_or_letter():
    from playwright.sync_api import sync_playwright

    sheet = make_puzzles("route", level=4, number=12, seed=1, instructions="Find the way. " * 35)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, PROGRAMS["browser"][1])))
        )
        page = browser.new_page()
        page.set_content(worksheet_html(sheet))
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 3


def test_a_classic_has_a_blank_and_a_diagram_for_each_move_and_black_figurines():
    puzzle = classic("ten-squares")
    _, question, answer = worksheet_html(Worksheet("", "", None, (puzzle,))).split("<section")
    assert question.count("<i></i>") == puzzle.par == 40
    assert answer.count("viewBox") == 41
    colors = [move.steps[0].color for move in puzzle.solution.by_move(joined=True)]
    assert (answer.count("♘"), answer.count("♞")) == (colors.count("white"), colors.count("black"))
