"""What passes between the server and a worker."""

import json
import pickle
import struct
from typing import NamedTuple

from chessroute.model.errors import ChessrouteError, InputError

JSON = "application/json"
LENGTH = struct.Struct("!Q")
"""It goes before each message."""


class Call(NamedTuple):
    """A request's path, query string and body, all still unread."""

    path: str
    query: str = ""
    body: bytes = b""


class Reply(NamedTuple):
    body: bytes
    media_type: str = JSON
    status: int = 200

    @classmethod
    def of(cls, value: object, status: int = 200) -> "Reply":
        return cls(json.dumps(value, allow_nan=False).encode(), JSON, status)

    @classmethod
    def refusal(cls, message: str, status: int, **details: object) -> "Reply":
        return cls.of({"error": message, **details}, status)


class Progress(NamedTuple):
    """A task's name, and the share of it that is done, if that is known."""

    task: str
    share: float | None

    def reply(self, **details: object) -> Reply:
        """What a long call answers until it is done."""
        return Reply.of({"progress": self.share, "task": self.task, **details})


class Cancel:
    """Asks a worker to give up the call in hand. It still sends a reply."""


def status_of(error: ChessrouteError) -> int:
    return 400 if isinstance(error, InputError) else 422


def packed(message: Call | Cancel | Reply | Progress) -> bytes:
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data
