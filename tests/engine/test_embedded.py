"""The way of talking to the WebAssembly engine, against python-chess's, on the same Stockfish."""

import subprocess

import chess
import pytest

from chessroute.engine.embedded import EmbeddedEngine
from chessroute.engine.installed import find_stockfish, running
from chessroute.engine.uci import Go

pytestmark = pytest.mark.engine


@pytest.fixture(scope="module")
def engines():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([find_stockfish()], **pipes) as process, running(find_stockfish()) as usual:

        def tell(commands):
            print(commands, file=process.stdin, flush=True)
            last_word, said = {"uci": "uciok", "go": "bestmove"}.get(commands.splitlines()[-1].split()[0]), ""
            while last_word and last_word not in said:
                said += process.stdout.readline()
            return said

        yield EmbeddedEngine(tell), usual
        process.stdin.close()


def board_after(fen, moves="", **options):
    board = chess.Board(fen, **options)
    for move in moves.split():
        board.push_san(move)
    return board


@pytest.mark.parametrize(
    ("board", "go"),
    [
        (board_after(chess.STARTING_FEN, "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O"), Go(6, lines=5)),
        (board_after(chess.STARTING_FEN, "e4 -- d4"), Go(5)),
        (board_after(chess.STARTING_FEN), Go(None, nodes=3000)),
        (board_after(chess.STARTING_FEN), Go(5, among=(chess.Move(chess.A2, chess.A3),))),
        (board_after("6k1/8/6K1/8/8/8/P7/R7 w - - 0 1"), Go(7, lines=4)),
        (board_after("7k/8/6K1/8/8/8/8/R7 b - - 0 1"), Go(5)),
        (board_after("8/P6k/8/8/8/8/8/K7 w - - 0 1"), Go(5, lines=7)),
        (
            board_after("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb - 0 1", "O-O", chess960=True),
            Go(4, lines=30),
        ),
    ],
    ids=["castled", "passed", "nodes", "among", "mates", "is mated", "promotes", "chess960"],
)
def test_the_reports_are_those_that_python_chess_reads(engines, board, go):
    embedded, usual = engines
    assert embedded.name == usual.name
    assert embedded.run(board, go) == usual.run(board, go)
