"""What chessroute tells a user beside an answer, with its remedies kept as data for each shell to word."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

import chessroute

_Result = TypeVar("_Result")


class Option(NamedTuple):
    """A setting, named by its keyword argument, and the value to give it if one is proposed."""

    name: str
    value: object = None


class Command(NamedTuple):
    name: str


class Remedy(NamedTuple):
    """A way out. The shell's own name for `means` takes the place of the first `{}` in `phrase`."""

    phrase: str
    means: Option | Command


Naming: TypeAlias = Callable[[Option | Command], str | None]
"""What one shell calls a means. None says that it has no such thing, so the remedy is left out."""


def python_name(means: Option | Command) -> str | None:
    if isinstance(means, Command):
        return f"{means.name}()" if means.name in dir(chessroute) else None
    return f"{means.name}={'' if means.value is None else repr(means.value)}"


class Message(str):
    """An error's, a notice's or a warning's text, as a Python caller should read it.

    `code` is for a program that must tell one message from another.
    """

    cause: str
    remedies: tuple[Remedy, ...]
    code: str

    def __new__(cls, cause: str, *remedies: Remedy, code: str = "") -> Self:
        if isinstance(cause, Message):
            return cls(cause.cause, *cause.remedies, *remedies, code=code or cause.code)
        message = super().__new__(cls, _joined(cause, remedies, python_name))
        message.cause, message.remedies, message.code = cause, remedies, code
        return message

    def about(self, place: str) -> "Message":
        """The same, saying which file, line or game it concerns."""
        return Message(f"{place}: {self.cause}", *self.remedies, code=self.code)


def worded(text: str, naming: Naming) -> Message:
    """The text with its remedies in one shell's words."""
    message = Message(text)
    return Message(_joined(message.cause, message.remedies, naming), code=message.code)


def with_messages_worded(result: _Result, naming: Naming) -> _Result:
    """A result with each message in its fields worded. A warning that is left with no words goes."""
    changes: dict[str, Any] = {}
    for field in fields(result):  # type: ignore[arg-type]
        value = getattr(result, field.name)
        if isinstance(value, Message):
            changes[field.name] = worded(value, naming)
        elif isinstance(value, tuple) and any(isinstance(each, Message) for each in value):
            changes[field.name] = tuple(filter(None, (worded(each, naming) for each in value)))
    return replace(result, **changes) if changes else result  # type: ignore[type-var]


def _joined(cause: str, remedies: tuple[Remedy, ...], naming: Naming) -> str:
    """The cause and its remedies in one text: as clauses after a clause, and otherwise as a sentence."""
    phrases = [each.phrase.replace("{}", name, 1) for each in remedies if (name := naming(each.means))]
    if phrases and cause[-1:] in ("", "."):
        return f"{cause} {', and '.join(phrases)}.".lstrip()
    return "; ".join([cause, *phrases])
