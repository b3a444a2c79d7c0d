"""A game as text in PGN's export format, and lines added to it as variations."""

import re
from collections.abc import Iterable, Iterator, Sequence

import chess
import chess.pgn

from chessroute.model.printable import without_control_codes
from chessroute.model.step import Step

_LONGEST_LINE = 79
_WIDEST_WORD = _LONGEST_LINE - len("; ")


def pgn_text(game: chess.pgn.Game) -> str:
    """The game as PGN. Only a tag or a web address, which cannot be broken, makes a line longer than 79."""
    return f"{game.accept(_Exporter(columns=_LONGEST_LINE + 1))}\n"


def add_comment(node: chess.pgn.GameNode, text: str) -> None:
    """Add a comment, unless the node has it already."""
    text = text.replace("–", "-")
    if text.split() not in (comment.split() for comment in node.comments):
        node.comments.append(text)


def add_line(node: chess.pgn.GameNode, moves: Sequence[chess.Move]) -> chess.pgn.GameNode:
    """Make the moves a variation that follows the node, and return its first node.

    Moves that are there already are shared. A line that goes on past the end of another branches off a move
    sooner, since it would otherwise seem to be part of that one, or of the game itself.
    """
    nodes = []
    for left, move in zip(range(len(moves) - 1, -1, -1), moves, strict=True):
        shared = (each for each in node.variations if each.move == move and (each.variations or not left))
        node = next(shared, None) or node.add_variation(move)
        nodes.append(node)
    return nodes[0]


def arrows(*, red: Iterable[Step] = (), green: Iterable[Step] = ()) -> str:
    """The command by which lichess and ChessBase draw arrows."""
    drawn = [
        colour + "".join(chess.square_name(chess.square(*end)) for end in (step.start, step.target))
        for colour, steps in (("R", red), ("G", green))
        for step in steps
    ]
    return f"[%cal {','.join(drawn)}]"


class _Exporter(chess.pgn.StringExporter):
    """Wraps comments and keeps their braces. python-chess writes one on a single line, and drops them."""

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        super().visit_header(tagname, without_control_codes(tagvalue).replace("\n", " "))

    def visit_comment(self, comment: str | list[str]) -> None:
        for text in [comment] if isinstance(comment, str) else comment:
            if words := list(_words(without_control_codes(text))):
                self.force_movenumber = True
                if "}" in text:
                    self._write_to_line_end(words)
                else:
                    self._write_in_braces(words)

    def _write_in_braces(self, words: Sequence[str]) -> None:
        for word in ("{", *words, "}"):
            if len(self.current_line) + len(word) > _LONGEST_LINE:
                self.flush_current_line()
            # At the start of a line, % hides the line from a reader, and [ looks like a tag.
            self.current_line += f"{' ' * (not self.current_line and word[0] in '%[')}{word} "

    def _write_to_line_end(self, words: Sequence[str]) -> None:
        """Only a comment that a semicolon starts may hold a closing brace."""
        self.write_token(f"; {words[0]} ")
        for word in words[1:]:
            if len(self.current_line) + len(word) > _LONGEST_LINE:
                self.flush_current_line()
                self.current_line = "; "
            self.current_line += f"{word} "
        self.flush_current_line()


def _words(text: str) -> Iterator[str]:
    """The pieces between which a line may break. A command such as `[%clk 0:04:10]` is one piece."""
    for word in re.findall(rf"\[%[^\]\n]{{0,{_WIDEST_WORD - 3}}}\]|[^ \n]+", text):
        if "://" in word:
            yield word
        else:
            yield from (word[start : start + _WIDEST_WORD] for start in range(0, len(word), _WIDEST_WORD))
