"""What there is to practise: the starter deck, and the deck or the games in a user's file."""

import hashlib
import json
import re
from collections import Counter
from importlib.resources import files
from typing import NamedTuple

from chessroute.api.deck import Deck, read_deck
from chessroute.api.reading import ListedGame, Pasted, games_in
from chessroute.coaching.players import People
from chessroute.model.errors import InputError
from chessroute.model.messages import Message
from chessroute.progress import report

_JSON_START = re.compile(r'\ufeff?\s*\{\s*"')
"""PGN may begin with a brace too, but then a comment follows."""
_PGN_KEY = re.compile(r'"pgn"\s*:')
_COMMENT = re.compile(r"\{[^}]*\}|;.*")
_TARGET_OR_BRACKET = re.compile(r"[()]|[a-h][1-8](?![-x:]?[a-h][1-8])")
_IDENTIFYING_TAGS = ("White", "Black", "Date", "Round", "FEN")


class SingleGame(NamedTuple):
    """A game that is taken out of its file, to be studied by itself.

    `id` is the same in every export of it, with or without clocks, comments and variations, and in any
    language's piece letters.
    """

    id: str
    number: int
    players: list[str]
    pgn: str


class GameFile(NamedTuple):
    """`names` count each player's games. `player` is the one that `study` would take, if there is one."""

    games: list[SingleGame]
    names: Counter[str]
    player: str | None
    warnings: list[Message]


def starter_deck() -> Deck:
    return read_deck(files("chessroute.coaching").joinpath("starter.json").read_bytes())


def deck_or_games(content: bytes, name: str, encoding: str | None = None) -> Deck | GameFile:
    """Whichever the file holds. The games' moves are not read yet, so that a long file opens quickly."""
    text = content.decode(json.detect_encoding(content), "replace")
    if _JSON_START.match(text) and not _PGN_KEY.search(text):
        return read_deck(content)
    listed: list[ListedGame] = []
    for game in games_in(Pasted(content, name), encoding=encoding):
        report("reading games", len(listed))
        listed.append(game)
    people = People([game.headers for game in listed])
    names = [people.names_in(game.headers) for game in listed]
    try:
        player = people.player
    except InputError:
        if not any(names):  # The user could not choose one either.
            raise
        player = None
    games, warnings = [], []
    for game, players in zip(listed, names, strict=True):
        report("sorting games", game.number, len(listed))
        try:
            games.append(_single(game, players))
        except InputError as error:
            warnings.append(error.message.about(f"game {game.number} is skipped"))
    return GameFile(games, Counter(each for game in games for each in set(game.players)), player, warnings)


def _single(game: ListedGame, players: list[str]) -> SingleGame:
    pgn = game.pgn()
    tags = [game.headers.get(tag, "").strip("?.-") for tag in _IDENTIFYING_TAGS]
    identity = json.dumps([*tags, _targets_in(pgn.partition("\n\n")[2])])
    return SingleGame(hashlib.sha256(identity.encode()).hexdigest()[:16], game.number, players, pgn)


def _targets_in(moves: str) -> list[str]:
    """The squares that the main line's moves go to. They tell games apart, and need no move to be played."""
    targets, depth = [], 0
    for word in _TARGET_OR_BRACKET.findall(_COMMENT.sub(" ", moves)):
        if word in "()":
            depth += 1 if word == "(" else -1
        elif not depth:
            targets.append(word)
    return targets
