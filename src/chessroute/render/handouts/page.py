"""The parts that every handout is made of. Arguments are text unless their name says markup."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from chessroute.model.printable import without_control_codes
from chessroute.render.html import PIECES_CREDIT, html_page
from chessroute.render.picture import Diagram, Key
from chessroute.render.svg import palette
from chessroute.render.svg.board import printed_diagram

# The text is as wide as A4 allows, and six exercises are as tall as Letter does.
_STYLE = """
@page { margin: 12mm 12mm 14mm;
  @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif } }
* { box-sizing: border-box; margin: 0 }
body { max-width: 186mm; margin: auto; color: #000; overflow-wrap: anywhere;
  font: 10.5pt/1.35 "Source Sans Pro", system-ui, Helvetica, Arial, sans-serif }
h1 { font-size: 20pt; line-height: 1.15 }
h2 { margin: 5mm 0 2.5mm; border-bottom: 0.3mm solid; font-size: 14pt; break-after: avoid }
h3 { font-size: 11.5pt; break-after: avoid }
p + p, h1 + p { margin-top: 1mm }
ol { columns: 2; margin-bottom: 3mm; padding: 0; list-style-position: inside; font-size: 9pt }
.new-page { break-before: page }
.new-page > h2:first-child { margin-top: 0 }
.note { color: #444; font-size: 8.5pt }
.key { margin-right: 4mm; white-space: nowrap }
.key b { font-size: 11pt }
article, figure { break-inside: avoid }
article { margin-bottom: 4mm }
article .columns svg { max-width: 50mm }
section + .note { margin-top: 3mm }
.note + article { margin-top: 2mm }
figure > svg { display: block; width: 100%; height: auto }
.columns { display: grid; grid-template-columns: repeat(var(--count), minmax(0, 1fr));
  gap: 3mm 5mm; margin-top: 1.5mm }
.columns figcaption { font-size: 8.5pt; line-height: 1.25 }
.columns .note { font-size: 7.5pt }
.beside { display: grid; grid-template-columns: var(--width) minmax(0, 1fr); gap: 0 3mm; align-items: start }
.columns > .beside:not(.exercise) { display: flow-root }
.columns > .beside:not(.exercise) > svg { float: left; width: var(--width); margin-right: 3mm }
.exercise { grid-template-columns: 63mm minmax(0, 1fr); gap: 0 2mm }
.columns:has(.exercise) { row-gap: 10mm }
.columns .exercise figcaption { display: flex; flex-direction: column; align-self: stretch; font-size: 9pt }
.exercise h3 { font-size: 16pt }
.exercise i { flex: 0 0 7mm; border-bottom: 0.2mm solid }
.exercise i:first-of-type { margin-top: auto }
.exercise i:last-of-type { margin-bottom: 5mm }
footer { margin-top: 4mm; break-before: avoid }
@media screen { body { max-width: 206mm; padding: 10mm } .new-page { margin-top: 12mm } }
@media screen and (max-width: 640px) {
  body { padding: 4mm } .columns, .beside, .exercise { grid-template-columns: minmax(0, 1fr) } }
"""


def document(title: str, markup: Iterable[str], footnote: str) -> str:
    body = "\n".join([tag("h1", title), *markup, f"<footer>{note(footnote.replace('`', ''))}</footer>"])
    viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    return html_page(_escaped(title), _STYLE, body, head=viewport + PIECES_CREDIT)


def tag(name: str, text: str) -> str:
    return f"<{name}>{_escaped(text)}</{name}>"


def paragraph(text: str, lead: str = "") -> str:
    """A paragraph, which begins with any `lead` in bold."""
    return f"<p>{tag('b', lead) + ' ' if lead else ''}{_escaped(text)}</p>"


def note(text: str) -> str:
    return f'<p class="note">{_escaped(text)}</p>'


def legend(keys: Iterable[tuple[str, Key]]) -> str:
    """Each series of arrows, with the sign that tells it apart in black and white."""
    entries = (
        f'<span class="key"><b style="color: {palette.series_colour(int(key.mark))}">→ {_escaped(sign)}</b>'
        f" {_escaped(key.meaning)}</span>"
        for sign, key in keys
    )
    return f'<p class="note">{" ".join(entries)}</p>'


def section(heading: str, markup: Iterable[str], *, new_page: bool = False) -> str:
    opening = '<section class="new-page">' if new_page else "<section>"
    return "\n".join([opening + tag("h2", heading), *markup, "</section>"])


def article(markup: Iterable[str]) -> str:
    """Parts that stay together on one page."""
    return f"<article>{''.join(markup)}</article>"


def columns(count: int, markup: Sequence[str]) -> str:
    return f'<div class="columns" style="--count: {count}">{"".join(markup)}</div>'


def figure(diagram: Diagram, caption_markup: Iterable[str], *, beside: int = 0) -> str:
    """A diagram with its caption below, or with the caption `beside` one so many millimetres wide."""
    style = f' class="beside" style="--width: {beside}mm"' if beside else ""
    return f"<figure{style}>{_svg(diagram)}<figcaption>{''.join(caption_markup)}</figcaption></figure>"


def exercise(number: int, diagram: Diagram, task: str) -> str:
    """A position with its task, and blanks for the answer."""
    caption = f"{tag('h3', str(number))}{paragraph(task)}{'<i></i>' * 3}"
    return f'<figure class="beside exercise">{_svg(diagram)}<figcaption>{caption}</figcaption></figure>'


def _svg(diagram: Diagram) -> str:
    return printed_diagram(diagram, role="img", aria_label="chess diagram")


def _escaped(text: str) -> str:
    """The text as markup. No line may break after a move's number or a minus sign, or within castling."""
    markup = re.sub(r"(?<=[( ])-(?=\d+\.\d[ )])", "−", escape(without_control_codes(text)))
    markup = re.sub(r"\bO-O(-O)?\b", lambda castling: castling[0].replace("-", "-&NoBreak;"), markup)
    return re.sub(r"(?<![\w.])(\d+\.(?:\.\.)?) (?=[KQRBNO]|[a-h][1-8x])", r"\1&nbsp;", markup)
