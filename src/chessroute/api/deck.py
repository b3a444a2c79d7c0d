"""A deck: a study's cards as JSON with a format version, and the reader of that JSON."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, get_args

import chess

from chessroute.adviser.advise import check_playable
from chessroute.analysis.motifs import MotifCode
from chessroute.api.serialize import to_json
from chessroute.coaching.cards import card_id
from chessroute.coaching.results import Card, CardKind
from chessroute.explain.lessons import CAUSES
from chessroute.model.errors import InputError, quoted
from chessroute.model.step import color_name
from chessroute.positions.lines import steps_of
from chessroute.progress import report
from chessroute.reading.formats.fen import parse_fen

FORMAT, FORMAT_VERSION = "chessroute deck", 1


class Deck(NamedTuple):
    player: str
    cards: tuple[Card, ...]


def deck_json(deck: Deck) -> dict[str, Any]:
    cards = [to_json(card) for card in deck.cards]
    return {"format": FORMAT, "version": FORMAT_VERSION, "player": deck.player, "cards": cards}


def read_deck(source: str | bytes | Mapping[str, Any]) -> Deck:
    """The deck in this JSON, as text or parsed. Every move is checked, and each id is worked out anew."""
    try:
        data = source if isinstance(source, Mapping) else json.loads(_without_mark(source))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not a deck, as it is not JSON: {error}") from None
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise InputError(f'this is not a deck: it lacks "format": "{FORMAT}"')
    if (version := data.get("version")) != FORMAT_VERSION:
        raise InputError(
            f"this deck has format version {quoted(version)}; this chessroute reads {FORMAT_VERSION}"
        )
    cards = []
    for number, fields in enumerate(listed := _field(data, "cards", list), 1):
        report("reading cards", number, len(listed))
        try:
            cards.append(read_card(fields))
        except InputError as error:
            raise error.about(f"card {number}") from None
    return Deck(_field(data, "player", str, ""), tuple(cards))


def read_card(fields: object) -> Card:
    """One card of a deck. It needs `fen`, `kind` and `accepted`; the other keys have defaults."""
    if not isinstance(fields, Mapping):
        raise InputError(f"{quoted(fields)} is not a card")
    board = parse_fen(_field(fields, "fen", str), chess960=_field(fields, "chess960", bool, False))
    check_playable(board)
    if (kind := _field(fields, "kind", str)) not in get_args(CardKind):
        raise InputError(f"{quoted(kind)} is not a kind of card: {', '.join(get_args(CardKind))}")
    accepted = tuple(board.uci(_moves(board, [word])[0]) for word in _field(fields, "accepted", list))
    if not accepted:
        raise InputError("it accepts no move")
    line, refutation = (
        steps_of(board, _moves(board, map(_uci_of, _field(fields, key, list, []))))
        for key in ("line", "refutation")
    )
    if line and line[0].uci not in accepted:
        raise InputError(f"its line starts with {line[0]}, which it does not accept")
    variations = _texts(fields, "variations")
    for variation in variations:
        _moves(board, variation.split() or [variation])
    return Card(
        fen=board.fen(),
        chess960=board.chess960,
        game=_field(fields, "game", int, 1),
        players=_field(fields, "players", str, ""),
        move=_field(fields, "move", int, board.fullmove_number),
        side=color_name(board.turn),
        line=line or steps_of(board, _moves(board, accepted[:1])),
        refutation=refutation,
        route=tuple(_move(word).uci() for word in _texts(fields, "route")),
        motifs=tuple(code for code in _field(fields, "motifs", list, []) if code in get_args(MotifCode)),
        comment=_field(fields, "comment", str, ""),
        id=card_id(board),
        kind=kind,
        task=_field(fields, "task", str, ""),
        accepted=accepted,
        proved=_field(fields, "proved", bool, False),
        variations=variations,
        cause=cause if (cause := fields.get("cause")) in CAUSES else None,
        note=_field(fields, "note", str, ""),
    )


def _without_mark(source: str | bytes) -> str | bytes:
    """`json` passes over a byte order mark in bytes, but not in text."""
    return source.removeprefix("\ufeff") if isinstance(source, str) else source


def _field(fields: Mapping[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = fields.get(key, default)
    if type(value) is not kind:
        raise InputError(f'"{key}" cannot be {quoted(value)}' if key in fields else f'it has no "{key}"')
    return value


def _texts(fields: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = _field(fields, key, list, [])
    if not all(isinstance(value, str) for value in values):
        raise InputError(f'"{key}" cannot be {quoted(values)}')
    return tuple(values)


def _uci_of(step: object) -> object:
    return step.get("uci") if isinstance(step, Mapping) else step


def _move(word: object) -> chess.Move:
    try:
        return chess.Move.from_uci(word if isinstance(word, str) else "")
    except ValueError:
        raise InputError(f"{quoted(word)} is not a move in UCI") from None


def _moves(board: chess.Board, words: Iterable[object]) -> list[chess.Move]:
    board = board.copy(stack=False)
    for word in words:
        if not board.is_legal(move := _move(word)):
            raise InputError(f"{quoted(word)} is illegal")
        board.push(move)
    return board.move_stack
