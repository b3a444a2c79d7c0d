"""Every example in the README and the docs runs, in an empty folder, and prints what the page shows."""

import doctest
import re

import pytest

from tests.support import ROOT, arguments_of, printed, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def outcome_of(command, shell):
    """A lone command runs in this process, which has Numba and the engine loaded."""
    if (arguments := arguments_of(command)) is None:
        return shell(command)
    result = run(*arguments)
    return result.exit_code, printed(result)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(page, shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in re.findall(
        r"^```(console|pycon|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    ):
        if kind == "python":
            exec(block, names)
        elif kind == "pycon":
            session = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(session, clear_globs=False).failed
            names = session.globs
        else:
            for command, shown in COMMAND.findall(block):
                status, output = outcome_of(command, shell)
                matches = (
                    doctest.OutputChecker().check_output(shown, output, FLAGS)
                    if shown.strip()
                    else not status
                )
                assert matches, f"$ {command}\n{output}"


def anchors(page):
    """The names by which GitHub lets a link reach each heading of a page."""
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
