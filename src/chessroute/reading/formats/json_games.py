"""Games in JSON, as chess.com's monthly archives and lichess's lines of JSON hold them: each under "pgn"."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from chessroute.model.errors import InputError
from chessroute.notices import notify

_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:')
"""PGN may begin with a bracket or a brace too, but then a tag or a comment follows."""
_NOT_SPACE = re.compile(r"\S")


def pgn_lines(lines: Iterator[str], name: str) -> Iterator[str]:
    """The lines as they are; or, if they are JSON, those of the games in it."""
    head = []
    for line in lines:
        head.append(line)
        if line.strip() not in ("", "[", "{", "[{"):
            break
    if not _JSON_START.match("".join(head)):
        yield from chain(head, lines)
        return
    games = [game for value in _values("\n".join(chain(head, lines)), name) for game in _games(value)]
    readable = [game for game in games if isinstance(game.get("pgn"), str)]
    if not readable:
        raise InputError(f'{name} is JSON, but no game in it has a "pgn"')
    if len(readable) < len(games):
        notify(f'{name} has games with no "pgn", which are passed over: {len(games) - len(readable)}')
    for game in readable:
        # chess.com names some variants only here.
        if (rules := game.get("rules", "chess")) != "chess" and "[Variant " not in game["pgn"]:
            yield f"[Variant {json.dumps(str(rules))}]"
        yield from game["pgn"].strip().splitlines()
        yield ""


def _values(text: str, name: str) -> Iterator[object]:
    """Each value in turn, since files are joined, and lichess gives one for each game."""
    decoder, end = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name} is broken JSON: {error}") from None
        yield value


def _games(value: object) -> list[dict[str, Any]]:
    listed = value.get("games", [value]) if isinstance(value, dict) else value
    return [game for game in listed if isinstance(game, dict)] if isinstance(listed, list) else []
