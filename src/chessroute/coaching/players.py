"""Whose games these are. "Nowak, Anna", "Anna Nowak" and "Nowak,A" are one person, where no other fits."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import chain, permutations
from typing import TypeAlias

import chess

from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Option, Remedy

_Words: TypeAlias = tuple[str, ...]

_NAMES_LISTED, _MOST_WORDS = 5, 6
_SAY_WHO = Remedy("say whose games to study with {}", Option("player"))
_NOT_THE_NAME = re.compile(r"^W?[GIFC]M\s+(?=\S)|(?<=\S)\s*\([^()]*\)$")
"""A title before it, or a federation or a rating after it."""
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("łøđı", "lodi")


class People:
    """The players of some games, each under the fullest spelling of their name.

    `asked` holds the names of the one to study, if the user gave any.
    """

    def __init__(self, games: Sequence[Mapping[str, str]], asked: Sequence[str] = ()) -> None:
        self._games, self._asked = games, asked
        pairs = [_names(headers).values() for headers in games]
        names = [*(name for pair in pairs for name in pair), *asked]
        spellings = {_words(name): name for name in reversed(names)}
        opponents = {frozenset(map(_words, pair)) for pair in pairs}
        surnames = {_words(name): _words(name.partition(",")[0]) for name in names if "," in name}
        by_word = defaultdict(list)
        for words in spellings:
            for word in set(words):
                by_word[word].append(words)
        self._people: dict[_Words, str] = {}
        for words in spellings:
            # A fuller name has every word of this one that is no initial, and one word at least.
            whole = [by_word[word] for word in words if not _is_initial(word)]
            fuller = [
                other
                for other in (
                    min(whole, key=len) if whole else chain.from_iterable(map(by_word.__getitem__, words))
                )
                if (_is_short_for(words, other) or words == surnames.get(other))
                and frozenset((words, other)) not in opponents
            ]
            fullest = max(fuller, key=lambda other: len(" ".join(other)), default=words)
            is_one = all(other == fullest or _is_short_for(other, fullest) for other in fuller)
            self._people[words] = spellings[fullest if is_one else words]

    def names_in(self, headers: Mapping[str, str]) -> list[str]:
        return [self._person(name) for name in _names(headers).values()]

    def colors_in(self, headers: Mapping[str, str]) -> list[chess.Color]:
        """The sides that the studied player has."""
        own = {self.player, *map(self._person, self._asked)}
        return [color for color, name in _names(headers).items() if self._person(name) in own]

    @cached_property
    def player(self) -> str:
        """The one to study: the first that was asked for, or else the one who is in every game."""
        named = [names for headers in self._games if (names := dict.fromkeys(self.names_in(headers)))]
        if not named:
            raise InputError("no game names its players: a study needs the tags White and Black")
        counts = Counter(name for names in named for name in names)
        for name in self._asked:
            if self._person(name) not in counts:
                raise InputError(
                    f"no game has a player named {quoted(name)}; the nearest: {_nearest(name, counts)}"
                )
        if self._asked:
            return self._person(self._asked[0])
        constant = [name for name, count in counts.items() if count == len(named)]
        if len(constant) == 1:
            return constant[0]
        if constant:
            raise InputError(f"both {' and '.join(map(quoted, constant))} are in every game", _SAY_WHO)
        most = ", ".join(f"{quoted(name)} ({count})" for name, count in counts.most_common(_NAMES_LISTED))
        raise InputError(f"no player is in all {len(named)} games; those in the most are {most}", _SAY_WHO)

    def _person(self, name: str) -> str:
        return self._people[_words(name)]


def may_be_one(name: str, other: str) -> bool:
    """Whether two names may be one person's. A name that is not given may be anybody's."""
    shorter, longer = sorted(map(_words, (name, other)), key=lambda words: len(" ".join(words)))
    return shorter in (longer, ("",), ("?",)) or _is_short_for(shorter, longer)


def _names(headers: Mapping[str, str]) -> dict[chess.Color, str]:
    names = {chess.WHITE: headers.get("White", "").strip(), chess.BLACK: headers.get("Black", "").strip()}
    return {color: name for color, name in names.items() if name not in ("", "?")}


def _words(name: str) -> _Words:
    """A name's words, whatever their order, case, accents and punctuation."""
    plain = unicodedata.normalize("NFKD", _NOT_THE_NAME.sub("", name.strip())).casefold().translate(_ACCENTS)
    return tuple(sorted(re.findall(r"[^\s,.]+", plain))) or ("",)


def _is_short_for(short: _Words, full: _Words) -> bool:
    """Whether a name is another with some words left out or cut to initials. One word must be whole."""
    if short == full or not 2 <= len(short) <= len(full) <= _MOST_WORDS:
        return False
    return any(len(word) > 1 and word in full for word in short) and any(
        all(map(_stands_for, short, words)) for words in permutations(full, len(short))
    )


def _stands_for(word: str, whole: str) -> bool:
    return word == whole or (_is_initial(word) and whole.startswith(word))


def _is_initial(word: str) -> bool:
    """ChessBase tells Judit from Jozsef by two letters."""
    return word.isalpha() and len(word) <= 2


def _nearest(asked: str, counts: Counter[str]) -> str:
    """Names that hold the one asked for, and names that look like it; failing those, the commonest."""
    key, names = " ".join(_words(asked)), {" ".join(_words(name)): name for name, _ in counts.most_common()}
    near = [*(name for name in names if key in name), *get_close_matches(key, names, _NAMES_LISTED)]
    return ", ".join(quoted(names[name]) for name in list(dict.fromkeys(near or names))[:_NAMES_LISTED])
