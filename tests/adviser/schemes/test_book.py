"""A book's counts, against games whose every move is known."""

import lzma
import random
from collections import Counter
from importlib.resources import files

import chess
import pytest

import chessroute
from chessroute.adviser.schemes import building
from chessroute.adviser.schemes.book import shipped_book
from chessroute.adviser.schemes.scheme import scheme_for
from chessroute.api.books import book_for
from chessroute.notices import listening
from chessroute.progress import watched

OPENING = "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Bb6"
TOUR = "Nbd2 Nf6 Nf1 h6 Ng3 a6 h4 Ba7"
OTHER_WAY = "Nc3 Nf6 Nd5 h6 a3 a6 h4 Ba7"


def board_of(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board


def pgn(moves, number=1):
    text = chess.Board().variation_san(board_of(moves).move_stack)
    return f'[Event "Club"]\n[Date "2020.01.01"]\n[White "W{number}"]\n[Black "B"]\n\n{text} *\n\n'


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.setenv("CHESSROUTE_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "games.pgn"
    lines = [OTHER_WAY] * 10 + [TOUR] * 30
    path.write_text("".join(pgn(f"{OPENING} {line}", n) for n, line in enumerate(lines, 1)), encoding="utf-8")
    return path


def test_a_share_is_the_part_of_the_games_in_which_the_man_went_there(games):
    shares = book_for(games).shares(board_of(OPENING))
    assert shares[chess.B1, chess.G3] == (0.75, 40)
    assert shares[chess.B1, chess.D5] == (0.25, 40)
    assert shares[chess.H2, chess.H4] == (1, 40)
    assert (chess.G2, chess.G4) not in shares


def test_the_colours_are_pooled(games):
    shares = book_for(games).shares(board_of(OPENING).mirror())
    assert shares[chess.B8, chess.G6] == (0.75, 40)


def test_counts_agree_with_a_plain_count_of_random_games():
    """Only pieces move, and never onto a pawn, so that every game has the one structure."""
    rng, start = random.Random(1), board_of("e4 e5 d3 c6 Nf3 Nf6 Be2 Be7")
    text, went, stood = "", Counter(), Counter()
    for _ in range(40):
        board, turns = start.copy(), []
        for _ in range(16):
            knights = board.generate_legal_moves(board.knights, ~board.pawns & chess.BB_ALL)
            if (move := rng.choice([*sorted(knights, key=str)[:4]] or [None])) is None:
                break
            if board.turn:
                turns.append((board.pieces(chess.KNIGHT, chess.WHITE), move))
            board.push(move)
        text += f'[White "A"]\n\n{chess.Board().variation_san(board.move_stack)} *\n\n'
        for home in {square for knights, _ in turns for square in knights}:
            stay = [turn for turn, (knights, _) in enumerate(turns) if home in knights]
            square, visited = home, set()
            for knights, move in turns[stay[len(stay) // 2] :]:
                if square not in knights:
                    break
                if move.from_square == square:
                    visited.add(square := move.to_square)
            stood[home] += len(stay)
            went.update({(home, target): len(stay) for target in visited})
    shares = building.built_book(building.Pasted(text)).precedents(start, chess.WHITE)[0].trips
    assert len(shares) > 3
    for ends, trip in shares.items():
        assert trip.share == pytest.approx(went[ends] / stood[ends[0]], abs=0.006)


def test_a_scheme_from_ones_own_games_cites_them_by_number(games):
    scheme = chessroute.advise(OPENING, book=games, top=1).scheme
    assert scheme.games == 40
    assert {route.notation: route.share for route in scheme.routes}["Nb1–d2–f1–g3"] == 0.75
    assert scheme.examples
    for example in scheme.examples:
        assert example.game > 10
        assert (example.players, example.event, example.year) == (f"W{example.game} – B", "Club", 2020)


def test_a_bad_game_is_named_and_skipped_and_the_rest_keep_their_numbers(games):
    games.write_text('[White "X"]\n\n1. e4 e5 2. Ke3 *\n\n' + games.read_text("utf-8"), encoding="utf-8")
    notices = []
    with listening(notices.append):
        scheme = scheme_for(board_of(OPENING), book_for(games))
    assert len(notices) == 1
    assert "game 1 of" in notices[0]
    assert "Ke3" in notices[0]
    assert scheme.games == 40
    assert all(each.players == f"W{each.game - 1} – B" for each in scheme.examples)


def test_a_book_is_built_once_and_again_when_its_file_changes(games, monkeypatch):
    def tasks():
        seen = set()
        with watched(lambda task, done, total: seen.add(task)):
            book_for(None)
        return seen

    monkeypatch.setenv("CHESSROUTE_BOOK", str(games))
    assert tasks()
    assert not tasks()
    games.write_text(games.read_text("utf-8") + pgn(OPENING), encoding="utf-8")
    assert tasks()


def test_workers_build_the_same_book_from_a_packed_file(games, monkeypatch):
    packed = games.with_suffix(".pgn.xz")
    packed.write_bytes(lzma.compress(games.read_bytes()))
    alone = building.built_book(games).packed()
    monkeypatch.setattr(building, "_GAMES_WORTH_WORKERS", 1)
    monkeypatch.setattr(building, "_BATCH", 3)
    assert building.built_book(packed).packed() == alone


def test_too_few_games_give_no_scheme_and_say_so(games):
    games.write_text(pgn(f"{OPENING} {TOUR}"), encoding="utf-8")
    notices = []
    with listening(notices.append):
        assert scheme_for(board_of(OPENING), book_for(games)) is None
    assert "too few games" in notices[0]


def test_none_is_a_book_with_nothing_in_it():
    assert book_for(None).shares(board_of(OPENING))
    assert not book_for("none").shares(board_of(OPENING))


def test_what_is_no_file_of_games_is_refused(games, monkeypatch):
    with pytest.raises(chessroute.InputError, match="cannot read"):
        book_for(games.with_name("missing.pgn"))
    with pytest.raises(chessroute.InputError, match="holds no game"):
        book_for(chess.STARTING_FEN)
    monkeypatch.setattr(building, "MAX_BOOK_GAMES", 39)
    with pytest.raises(chessroute.LimitError, match="40 games"):
        book_for(games)


def test_the_shipped_book_is_small_and_has_no_game_numbers():
    assert len((files("chessroute.adviser.schemes.masters") / "book.npz").read_bytes()) <= 3_000_000
    assert not len(shipped_book().numbers)
