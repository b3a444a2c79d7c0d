"""Short games of a player called Bo, in each of which one thing goes wrong."""

import io

import chess.pgn

HUNG_PIECES = (
    "1. e4 e5 2. Nf3 Qg5 3. Nxg5",
    "1. d4 e5 2. e3 Ba3 3. Nxa3",
    "1. f4 e5 2. fxe5 Qf6 3. exf6",
)
SOUND = "1. e4 e5 2. Nf3 Nc6"


def game(moves, black="Bo", white="Ann", **tags):
    headers = "".join(
        f'[{tag} "{value}"]\n' for tag, value in {"White": white, "Black": black, **tags}.items()
    )
    return f"{headers}\n{moves} *\n\n"


def games(*moves, **tags):
    return "".join(game(each, white=f"Rival {number}", **tags) for number, each in enumerate(moves, 1))


def read_games(text):
    stream = io.StringIO(text)
    found = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(each.errors for each in found)
    return found
