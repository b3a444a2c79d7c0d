import pickle
import threading

import chess
import pytest

import chessroute
from chessroute.api import searchers
from chessroute.api import study as api
from chessroute.engine import bundled
from chessroute.engine import installed as engines
from chessroute.engine.embedded import EmbeddedEngine
from chessroute.notices import listening
from chessroute.progress import watched
from tests.coaching.samples import HUNG_PIECES, SOUND, game, games, read_games


class Counting(EmbeddedEngine):
    def __init__(self):
        super().__init__(bundled.tell)  # By now, the one that remembers its answers.
        self.searches = 0

    def lines(self, board, **limits):
        self.searches += 1
        return super().lines(board, **limits)


def studied(text, **flags):
    return chessroute.study(text, **{"engine": None, **flags})


def test_only_the_side_of_the_player_in_every_game_is_studied():
    text = games(*HUNG_PIECES[:2]) + game("1. e4 Nf6 2. Qh5 Nxh5", white="bo", black="Cy")
    study = studied(text)
    assert (study.player, study.games, study.blunders) == ("Bo", 3, 3)
    assert sorted((card.game, card.side, card.move) for card in study.cards) == [
        (1, "black", 2),
        (2, "black", 2),
        (3, "white", 2),
    ]
    assert pickle.loads(pickle.dumps(study)) == study
    assert all(each._repr_svg_() for each in (study, study.findings[0], study.cards[0]))


def test_games_may_be_objects_or_several_sources():
    first, *others = read_games(games(*HUNG_PIECES))
    assert studied([first, "\n\n".join(map(str, others))]) == studied(games(*HUNG_PIECES))


@pytest.mark.parametrize(
    ("text", "player", "message"),
    [
        (games(SOUND, SOUND), "Rival", "nearest: 'Rival 1', 'Rival 2'$"),
        (game(SOUND, black="Carlsen, Magnus"), "Karlsen Magnus", "nearest: 'Carlsen, Magnus'$"),
        (game(SOUND), None, "both 'Ann' and 'Bo' are in every game; .* player="),
        (games(SOUND, SOUND) + game(SOUND, black="Cy"), None, r"no player is in all 3 games.*'Bo' \(2\)"),
        (SOUND, None, "no game names its players"),
        (game("1. e4 Ke3"), "Bo", "no game of 'Bo' can be studied"),
        (game(SOUND), 7, "player must be a name"),
    ],
)
def test_a_player_who_cannot_be_told_is_refused_with_the_names_there_are(text, player, message):
    with pytest.raises(chessroute.InputError, match=message):
        studied(text, player=player)


def test_a_bad_game_is_named_and_skipped():
    text = games(HUNG_PIECES[0], "1. e4 e5 2. Ke3", "", HUNG_PIECES[1])
    text += game(SOUND, Variant="Crazyhouse") + game(SOUND, black="Cy")
    notices = []
    with listening(notices.append):
        study = studied(text, player="BO")
    assert (study.games, sorted(card.game for card in study.cards)) == (2, [1, 4])
    for warning, words in zip(
        study.warnings, ("game 2", "game 3", "game 5", "without 'Bo' (6)"), strict=False
    ):
        assert words in warning
        assert warning in notices


def test_a_game_is_searched_once_whatever_its_names_and_place():
    first, second, third = Counting(), Counting(), Counting()
    fresh = studied(games(*HUNG_PIECES[:2]), engine=first)
    assert studied(games(*HUNG_PIECES[:2]), engine=second) == fresh
    later = studied(games(*HUNG_PIECES[::-1], black="Di"), engine=third)
    assert (second.searches, 2 * third.searches) == (0, first.searches)
    assert {card.id for card in fresh.cards} < {card.id for card in later.cards}


def test_the_other_side_and_another_engine_are_searched_afresh():
    class Named(Counting):
        name = "Named"

    studied(game(HUNG_PIECES[0]), player="Bo")
    assert studied(game(HUNG_PIECES[0]), player="Ann").cards == ()
    study = studied(game(HUNG_PIECES[0]), player="Bo", engine=Named())
    assert "winning chances" in study.cards[0].comment


def test_an_interrupted_study_keeps_its_finished_games():
    seen = []

    def interrupt(task, done, total):
        if task == "studying":
            seen.append(done / total)
            if done / total > 2 / 3:
                raise KeyboardInterrupt

    whole, rest = Counting(), Counting()
    with watched(interrupt), pytest.raises(KeyboardInterrupt):
        studied(games(*HUNG_PIECES), engine=whole)
    assert seen == sorted(seen)
    assert studied(games(*HUNG_PIECES), engine=rest).blunders == 3
    assert 0 < rest.searches <= whole.searches / 2


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:40] + data[41:]]
)
def test_a_damaged_cache_costs_only_time(cache, damage):
    study = studied(games(*HUNG_PIECES[:2]))
    first, second = (cache / "games").iterdir()
    second.write_bytes(first.read_bytes())
    first.write_bytes(damage(first.read_bytes()))
    assert studied(games(*HUNG_PIECES[:2])) == study


def test_the_cache_of_games_keeps_to_its_size(cache):
    (cache / "games").mkdir(parents=True)
    with (old := cache / "games" / f"{'0' * 32}.json.gz").open("wb") as stream:
        stream.truncate(2**28)
    studied(games(*HUNG_PIECES[:2]))
    assert (old.exists(), len(list(old.parent.iterdir()))) == (False, 2)


def test_a_cache_that_cannot_be_written_costs_only_time(cache):
    cache.write_text("a file, where a folder should be")
    assert studied(games(*HUNG_PIECES[:2])).blunders == 2


@pytest.fixture
def started(monkeypatch):
    """The engines that a study starts, on a machine with two cores."""
    monkeypatch.setenv("CHESSROUTE_ENGINE", "auto")
    processes, start = [], engines.Engine.__init__

    def note(self, process):
        processes.append(process)
        start(self, process)

    monkeypatch.setattr(engines.Engine, "__init__", note)
    monkeypatch.setattr(api, "_cores", lambda: 2)
    return processes


@pytest.mark.engine
def test_an_engine_for_each_core_gives_what_one_does(started, cache, monkeypatch):
    text = games("1... Kh8", "1... Kxf7", FEN="r5k1/5Qpp/8/8/8/8/6PP/6K1 b - - 0 1")
    shared = chessroute.study(text)
    assert (len(started), shared.games, bool(shared.cards)) == (2, 2, True)
    monkeypatch.setenv("CHESSROUTE_CACHE", str(cache / "other"))
    with searchers.searcher_for("auto") as searcher:
        assert chessroute.study(text, engine=searcher) == shared
    assert len(started) == 3


@pytest.mark.engine
def test_an_interruption_leaves_no_engine_and_no_worker(started):
    def interrupt(task, done, total):
        assert threading.current_thread() is threading.main_thread()
        if task == "studying":
            raise KeyboardInterrupt

    with watched(interrupt), pytest.raises(KeyboardInterrupt):
        chessroute.study(games(*HUNG_PIECES))
    assert len(started) == 2
    assert all(process.returncode.result(10) is not None for process in started)
    assert not [thread for thread in threading.enumerate() if "ThreadPoolExecutor" in thread.name]


def test_a_chess960_game_keeps_its_castling():
    fen = "1r2k2r/pppppppp/8/8/Q6q/8/PPPPPPPP/1R2K2R b KQkq - 0 1"
    (card,) = studied(game("1... Qh3", FEN=fen, Variant="Chess960"), player="Bo").cards
    board = chess.Board(card.fen, chess960=card.chess960)
    assert card.chess960
    assert any(line.startswith("e8h8") for line in card.variations)
    assert sorted(line.split()[0] for line in card.variations) == sorted(map(board.uci, board.legal_moves))


def test_a_study_says_what_it_was_of_and_can_keep_to_some_speeds():
    text = "".join(
        game(moves, white=f"Rival {control}", TimeControl=control, Date=date, Result=result).replace(" *", "")
        for moves, control, date, result in zip(
            [*HUNG_PIECES, SOUND],
            ["60+0", "60+1", "600+0", "?"],
            ["2026.01.31", "2026.02.01", "2026.02.??", "????.??.??"],
            ["1-0", "0-1", "1/2-1/2", "*"],
            strict=True,
        )
    )
    answer = chessroute.to_json(study := studied(text))
    rows = {
        key: [(row["name"], row["games"], row["score"]) for row in answer[key]]
        for key in ("speeds", "months")
    }
    assert rows["speeds"] == [("bullet", 2, 0.5), ("rapid", 1, 0.5), ("unknown", 1, None)]
    assert rows["months"] == [("2026-01", 1, 0), ("2026-02", 2, 0.75)]
    assert sum(answer["causes"].values()) == answer["causes"]["moved into capture"] == 3
    assert answer["speeds"][0]["accuracy"] < answer["accuracy"] < 90 < answer["speeds"][2]["accuracy"]
    assert "2 bullet, 1 rapid and 1 of unknown speed. Dates: 2026-01-31 to 2026-02-01" in str(study)
    assert [studied(text, speed=each).games for each in ("bullet", ["Rapid", "bullet"])] == [2, 3]
    for speed, message in (("daily", "no game is daily; the player has 2 bullet"), ("fast", "not a speed")):
        with pytest.raises(chessroute.InputError, match=message):
            studied(text, speed=speed)


def test_a_game_in_which_the_player_made_no_move_counts_and_teaches_nothing(tmp_path):
    study = studied(game("1. a3"), player="Bo")
    assert (study.games, study.moves, study.accuracy, study.cards) == (1, 0, None, ())
    chessroute.draw(study, tmp_path / "report.html")
