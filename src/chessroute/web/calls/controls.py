"""What the page calls the settings that a remedy may name. A remedy with no control here is left out."""

from chessroute.model.messages import Command, Option, worded

_CONTROLS = {
    "language": "the language menu",
    "safety": "a laxer rule",
    "helpers": "moving other men too",
    "captures": "capturing on the way",
}


def control_name(means: Option | Command) -> str | None:
    return _CONTROLS.get(means.name) if isinstance(means, Option) else None


def for_the_page(text: str) -> str:
    return worded(text, control_name)
