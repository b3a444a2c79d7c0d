"""Whose games these are."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

import chess

from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Option, Remedy

_NAMES_LISTED = 5
_SAY_WHO = Remedy("say whose games to study with {}", Option("player"))


def colors_of(player: str, headers: Mapping[str, str]) -> list[chess.Color]:
    """The sides that have this name."""
    return [color for color, name in _names(headers).items() if _key(name) == _key(player)]


def names_in(games: Sequence[Mapping[str, str]]) -> list[list[str]]:
    """Each game's players, with a name always spelt as it first is."""
    spellings: dict[str, str] = {}
    return [
        [spellings.setdefault(_key(name), name) for name in _names(headers).values()] for headers in games
    ]


def player_in(games: Sequence[Mapping[str, str]], asked: str | None) -> str:
    """The name as the games' headers spell it: the one asked for, or else the one that is in every game."""
    named = [{_key(name): name for name in names} for names in names_in(games) if names]
    if not named:
        raise InputError("no game names its players: a study needs the tags White and Black")
    spellings = {key: name for names in named for key, name in names.items()}
    counts = Counter(key for names in named for key in names)
    if asked is not None:
        if _key(asked) in counts:
            return spellings[_key(asked)]
        nearest = ", ".join(quoted(spellings[key]) for key in _nearest(_key(asked), counts))
        raise InputError(f"no game has a player named {quoted(asked)}; the nearest: {nearest}")
    constant = [spellings[key] for key, count in counts.items() if count == len(named)]
    if len(constant) == 1:
        return constant[0]
    if constant:
        raise InputError(f"both {' and '.join(map(quoted, constant))} are in every game", _SAY_WHO)
    most = ", ".join(
        f"{quoted(spellings[key])} ({count})" for key, count in counts.most_common(_NAMES_LISTED)
    )
    raise InputError(f"no player is in all {len(named)} games; those in the most are {most}", _SAY_WHO)


def _names(headers: Mapping[str, str]) -> dict[chess.Color, str]:
    names = {chess.WHITE: headers.get("White", "").strip(), chess.BLACK: headers.get("Black", "").strip()}
    return {color: name for color, name in names.items() if name not in ("", "?")}


def _key(name: str) -> str:
    """Case, commas, spacing and the way in which accents are encoded make no difference."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace(",", " ").split())


def _nearest(asked: str, counts: Counter[str]) -> list[str]:
    """Names that hold the one asked for, and names that look like it; failing those, the commonest."""
    names = [name for name, _ in counts.most_common()]
    near = [*(name for name in names if asked in name), *get_close_matches(asked, names, _NAMES_LISTED)]
    return list(dict.fromkeys(near or names))[:_NAMES_LISTED]
