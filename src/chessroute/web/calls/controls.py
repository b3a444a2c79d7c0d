"""What the page calls the settings that a remedy may name. A remedy with no control here is left out."""

from collections.abc import Sequence

from chessroute.files.tables import Record
from chessroute.model.messages import Command, Message, Option, worded

_MOST_NOTICES = 5
_CONTROLS = {
    "language": "the language menu",
    "encoding": "the encoding menu",
    "safety": "a laxer rule",
    "helpers": "moving other men too",
    "captures": "capturing on the way",
    "define": "{} under Fairy men",
}


def control_name(means: Option | Command) -> str | None:
    if isinstance(means, Option) and means.name in _CONTROLS:
        return _CONTROLS[means.name].format(means.value)
    return None


def for_the_page(text: str) -> str:
    return worded(text, control_name)


def notices_json(notices: Sequence[Message]) -> Record:
    """The first few `notices`, and the `controls` that any of them names."""
    more = len(notices) - _MOST_NOTICES
    words = [*map(for_the_page, notices[:_MOST_NOTICES]), *[f"and {more:,} more like these"] * (more > 0)]
    return {"notices": words, "controls": controls_in(*notices)}


def controls_in(*messages: Message) -> list[str]:
    """The settings that the messages' remedies name, so that the page can bring out their controls."""
    return [each.means.name for message in messages for each in message.remedies if control_name(each.means)]
