"""The Practice view's decks: reading files, studying games, and when cards are due."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import cast, get_args

from chessroute.api.deck import Deck, deck_json, read_deck
from chessroute.api.practice import deck_or_games, starter_deck
from chessroute.api.reading import Pasted
from chessroute.api.serialize import to_json
from chessroute.api.study import cards_of_game, study
from chessroute.coaching.schedule import Recall, Trial, due_after
from chessroute.files.tables import Record
from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.messages import Command, Message, Option, worded
from chessroute.notices import listening
from chessroute.render.handouts import chosen_report, study_report
from chessroute.web.calls.controls import notices_json
from chessroute.web.calls.engine import warm_engine
from chessroute.web.calls.fields import Fields
from chessroute.web.messages import Reply

_MOST_NAMES = 200
_LATEST_TIME = datetime(9000, 1, 1, tzinfo=UTC).timestamp() * 1000
"""It leaves room for the longest interval before the calendar ends."""


def starter(_: Fields) -> Record:
    return deck_json(starter_deck())


def read_file(fields: Fields) -> Record:
    """A deck has `cards`, and any other file `games`."""
    notices: list[Message] = []
    with listening(notices.append):
        found = deck_or_games(fields.file, fields.text("name"), fields.text("encoding") or None)
    if isinstance(found, Deck):
        return deck_json(found)
    return {
        "games": [game._asdict() for game in found.games],
        "names": found.names.most_common(_MOST_NAMES),
        "player": found.player,
        **notices_json([*notices, *found.warnings]),
    }


def study_game(fields: Fields) -> Record:
    """A game that cannot be studied has a `fault`. Any other error would befall the next game too."""
    pgn, number, player = fields.text("pgn"), fields.number("number"), fields.text("player")
    with warm_engine() as engine, listening(lambda notice: None):
        try:
            cards = cards_of_game(pgn, number, player, engine)
        except (InputError, LimitError) as error:
            return {"cards": [], "fault": worded(error.message, _command_name)}
        return {"cards": [*map(to_json, cards)], "checked_by": engine.name}


def report_file(fields: Fields) -> Reply:
    """The file has the player's games. With `cards`, it is also a deck of the "chosen" or "noted" cards."""
    deck = read_deck(fields.file) if fields.text("cards") else Deck("", ())
    found, player = None, fields.text("player")
    if player or not deck.cards:
        with warm_engine() as engine, listening(lambda notice: None):
            found = study(Pasted(fields.file), player=player, engine=engine, encoding="utf-8")
    if found and fields.text("cards") != "chosen":
        noted = {card.id for card in deck.cards}
        others = (card for card in found.cards if card.id not in noted)
        page = study_report(replace(found, cards=(*deck.cards, *others)))
    else:
        page = chosen_report(deck.player, deck.cards, found)
    return Reply(page.encode(), "text/html; charset=utf-8")


def schedule(fields: Fields) -> Record:
    """When each card is due, given its trials as pairs of a time and a recall. Times are JavaScript's."""
    histories = fields.values.get("trials")
    if not isinstance(histories, list) or not all(isinstance(each, list) for each in histories):
        raise InputError(f"trials must be a list for each card, not {quoted(histories)}")
    return {"due": [round(due_after(map(_trial, each)).timestamp() * 1000) for each in histories]}


def _trial(pair: object) -> Trial:
    match pair:
        case [int(time), recall] if 0 <= time < _LATEST_TIME and recall in get_args(Recall):
            return Trial(datetime.fromtimestamp(time / 1000, UTC), cast(Recall, recall))
    raise InputError(f"{quoted(pair)} is not a time and one of {', '.join(get_args(Recall))}")


def _command_name(means: Option | Command) -> str | None:
    """By the time a game is studied its file is gone, so the way out is the command."""
    if means.name in ("language", "encoding"):
        return f"“chessroute study --{means.name}”, and add its deck here"
    return None
