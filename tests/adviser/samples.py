"""Positions for the adviser's tests."""

import random

import chess

import chessroute

RUY_LOPEZ = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7"
SCHOLARS_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"
CARLSBAD = "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 Nbd7 Qc2 O-O Nf3 Re8 O-O Nf8"
OPENINGS = (
    RUY_LOPEZ,
    CARLSBAD,
    "e4 c6 d4 d5 exd5 cxd5 c4 Nf6 Nc3 e6 Nf3 Be7 cxd5 Nxd5 Bd3 Nc6 O-O O-O Re1 Nf6 Be3",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7",
    "e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5 Ndb5 d6 Bg5 a6 Na3 b5 Nd5 Be7 Bxf6 Bxf6 c3 O-O",
    "e4 e5 Nf3 Nc6",
)
ENDINGS = (
    "8/5pk1/6p1/7p/P6P/6P1/1r3PK1/3R4 w - - 0 1",
    "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1",
    "8/8/4k3/8/8/3K4/4P3/8 w - - 0 1",
    "8/5kpp/5p2/8/P7/5P2/6PP/6K1 w - - 0 1",
    "8/8/8/8/p7/8/4K2P/7k w - - 0 1",
    "8/p4k2/1p3n2/2pP4/2P5/P2B1K2/8/8 b - - 0 1",
)


def advise(position, **wishes):
    """Advice with no schemes, which have their own tests and are dear to play out."""
    return chessroute.advise(position, book="none", **wishes)


def after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board


def wanderings(count, seed=0):
    """The samples, and then positions a few random moves on from them."""
    chance = random.Random(seed)
    starts = [*map(after, OPENINGS), *map(chess.Board, ENDINGS)]
    for index in range(count):
        board = starts[index % len(starts)].copy(stack=False)
        for _ in range(chance.randrange(1, 24) if index >= len(starts) else 0):
            board.push(chance.choice(list(board.legal_moves)))
            if board.is_game_over():
                board.pop()
        yield board


def replayed(board, moves):
    """The position after one side's moves, each checked to be legal, with the other side to move."""
    board, color = board.copy(stack=False), board.turn
    for index, move in enumerate(moves):
        if index:
            assert not board.is_check()
            board.push(chess.Move.null())
        assert board.turn == color
        assert board.is_legal(move)
        board.push(move)
    return board
