"""A UCI engine that counts material two plies deep, with the quirks that its arguments name."""

import sys
import time

import chess

QUIRKS = dict(each.partition("=")[::2] for each in sys.argv[1:])
VALUES = (0, 100, 300, 300, 500, 900, 0)
SECONDS_TO_DEPTH = 0.5
"""How long a `slow` engine would need. It does not wait, but stops short if it is given less."""


def lead(board):
    return sum(
        VALUES[man.piece_type] * (1 if man.color == board.turn else -1) for man in board.piece_map().values()
    )


def line_of(board, move):
    board = board.copy(stack=False)
    board.push(move)
    reply = max(
        board.legal_moves, key=lambda each: VALUES[board.piece_type_at(each.to_square) or 0], default=None
    )
    if reply is None:
        return -lead(board), [move]
    board.push(reply)
    return lead(board), [move, reply]


def search(board, words, settings):
    moves = list(board.legal_moves)
    if "searchmoves" in words and "deaf" not in QUIRKS:
        moves = [board.parse_uci(word) for word in words[words.index("searchmoves") + 1 :]]
    lines = sorted((line_of(board, move) for move in moves), key=lambda line: -line[0])
    depth = int(words[words.index("depth") + 1]) if "depth" in words else 5
    if "slow" in QUIRKS and int(words[words.index("movetime") + 1]) < 1000 * SECONDS_TO_DEPTH:
        depth, lines = 1, [(0, lines[0][1])]
    in_book = settings.get("OwnBook") == "true" or ("fixed-book" in QUIRKS and board.ply() < 4)
    if not in_book and not ("mute-when-forced" in QUIRKS and board.legal_moves.count() == 1):
        count = int(settings.get("MultiPV", 1))
        for number, (score, pv) in enumerate(lines[:count], 1):
            text = f"cp {score}"
            if count > 1 and "bounds" in QUIRKS:
                text = "cp 2000 upperbound"
            if number > 3 and "unvisited" in QUIRKS:
                text, pv = f"cp {lines[0][0]}", pv[:1]
            print(
                f"info depth {min(depth, int(QUIRKS.get('deepest', 99)))} multipv {number} score {text} pv",
                *pv,
            )
        if "bounds" in QUIRKS:
            print(f"info depth {depth + 1} multipv 1 score cp 3000 lowerbound pv", lines[0][1][0])
    print("bestmove", lines[0][1][0])


def main():
    board, settings = chess.Board(), {"OwnBook": "true" if "book" in QUIRKS else "false"}
    for command in sys.stdin:
        verb, *words = command.split()
        if verb == "uci":
            time.sleep(float(QUIRKS.get("greets", 0)))
            print("id name Mock")
            if most := int(QUIRKS.get("lines", 500)):
                print(f"option name MultiPV type spin default 1 min 1 max {most}")
            if "book" in QUIRKS:
                print("option name OwnBook type check default true")
            print("uciok")
        elif verb == "isready":
            time.sleep(float(QUIRKS.pop("loads", 0)))
            print("readyok")
        elif verb == "setoption":
            settings[words[1]] = words[3]
        elif verb == "position":
            start, _, moves = " ".join(words).partition(" moves ")
            board = chess.Board() if start == "startpos" else chess.Board(start.removeprefix("fen "))
            for move in moves.split():
                board.push_uci(move)
        elif verb == "go":
            search(board, words, settings)
        elif verb == "quit":
            return
        sys.stdout.flush()


if __name__ == "__main__":
    main()
