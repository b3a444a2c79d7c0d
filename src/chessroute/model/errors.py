"""Every error that chessroute raises on purpose."""

from typing import Any

from chessroute.model.messages import Message, Remedy


class ChessrouteError(Exception):
    """The base of all errors. Its message is one line that names the cause, and then any remedies."""

    def __init__(self, cause: str = "", *remedies: Remedy) -> None:
        super().__init__(Message(cause, *remedies))

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickle without `__init__`, so that a subclass may take arguments of its own."""
        return Exception.__new__, (type(self), *self.args), vars(self)

    @property
    def message(self) -> Message:
        return Message(self.args[0])

    def about(self, place: str) -> "ChessrouteError":
        """An error of the same public kind, which says what file, line or game it concerns."""
        kind = next(each for each in type(self).__mro__ if each.__module__ == __name__)
        error: ChessrouteError = kind(self.message.about(place))
        return error


class InputError(ChessrouteError, ValueError):
    """The question is malformed. A question that merely has no route is not an error."""


class LimitError(ChessrouteError):
    """The question is well formed, but too large to answer exactly."""


class EngineError(ChessrouteError):
    """A UCI engine is missing, hangs, dies or is no engine."""


def quoted(value: object, width: int = 60) -> str:
    """A user's value as it may stand in a message: short, on one line, and free of control codes."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return f"this {type(value).__name__}"
    text = " ".join(text.splitlines())
    return text if len(text) <= width else f"{text[: width - 3]}..."
