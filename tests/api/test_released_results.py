"""Results that releases 1.0.0 and 1.1.0 pickled, each beside the JSON that it gave then, and a deck."""

import json
import pickle
from pathlib import Path

import pytest

import chessroute
from chessroute.api.deck import deck_json, read_deck
from chessroute.render.handouts import chosen_report

HERE = Path(__file__).parent
RELEASED = {
    f"{name} of {release}": pair
    for release, file in {"1.0.0": "released-results.pickle", "1.1.0": "released-coaching.pickle"}.items()
    for name, pair in pickle.loads((HERE / file).read_bytes()).items()
}


def holds(now, then):
    """Objects may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", [name for name, (_, written) in RELEASED.items() if written])
def test_a_released_result_still_loads_prints_and_draws(name):
    result, written = RELEASED[name]
    assert holds(chessroute.to_json(result), written)
    assert str(result)
    assert result._repr_svg_() or not result


@pytest.mark.parametrize(
    ("name", "suffixes"),
    [
        ("advice of 1.0.0", "svg html pgn"),
        ("advice of 1.1.0", "svg html pgn"),
        ("review of 1.0.0", "svg html pgn"),
        ("review of 1.1.0", "svg html pgn"),
        ("study of 1.1.0", "svg html pgn json"),
    ],
)
def test_a_released_result_is_written_to_files(name, suffixes, tmp_path):
    for path in (tmp_path / f"result.{suffix}" for suffix in suffixes.split()):
        chessroute.draw(RELEASED[name][0], path)
        assert path.stat().st_size > 100


def test_a_released_deck_and_study_open_whole_and_print(tmp_path):
    content, (study, _) = (HERE / "released-deck.json").read_bytes(), RELEASED["study of 1.1.0"]
    deck = read_deck(content)
    assert deck == ("Bo", study.cards)
    assert holds(deck_json(deck)["cards"], json.loads(content)["cards"])
    chessroute.draw(study, tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert study.findings[0].title in report
    assert report.count("<h3>Exercise") == chosen_report(*deck, None).count("<h3>Exercise") == 4
