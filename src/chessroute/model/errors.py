"""Every error that chessroute raises on purpose."""


class ChessrouteError(Exception):
    """The base of all errors. Its message is one line that names the cause."""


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
