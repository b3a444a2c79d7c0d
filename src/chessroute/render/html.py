"""Pages of HTML, from the Jinja2 templates and style sheets in `templates/`. Every value is escaped."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from chessroute.model.messages import Message
from chessroute.model.numbers import plural
from chessroute.model.printable import without_control_codes
from chessroute.render.svg.board import printed_diagram

if TYPE_CHECKING:
    from jinja2 import Environment


def html_page(template: str, typeset: Callable[[str], str] = str, /, **values: object) -> str:
    """The template of this name, filled in. `typeset` is applied to each text that it shows."""
    return _environment(typeset).get_template(f"{template}.html").render(values)


@cache
def _environment(typeset: Callable[[str], str]) -> "Environment":
    import markupsafe  # First, or the static site would stop to fetch it halfway through importing Jinja2.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("chessroute.render"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda text: (
            text if isinstance(text, markupsafe.Markup) else typeset(without_control_codes(str(text)))
        ),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["svg"] = lambda diagram, **attributes: markupsafe.Markup(
        printed_diagram(diagram, **attributes)
    )
    environment.filters["plural"] = plural
    environment.filters["without_remedies"] = lambda text: Message(text).cause
    return environment
