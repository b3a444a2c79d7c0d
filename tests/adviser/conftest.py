import pytest

from chessroute.api.searchers import searcher_for


@pytest.fixture(scope="module")
def stockfish():
    with searcher_for("auto") as searcher:
        yield searcher


@pytest.fixture(params=[None, pytest.param("stockfish", marks=pytest.mark.engine)])
def engine(request):
    return request.param and request.getfixturevalue("stockfish")
