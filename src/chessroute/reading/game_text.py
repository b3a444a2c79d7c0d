"""One record of a source, before its moves are read."""

from dataclasses import dataclass, field

from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_LINE_LENGTH
from chessroute.reading.formats.tags import tags_text


@dataclass
class GameText:
    """A game as it is written, or one line of FEN, which has the header FEN and no moves."""

    line_number: int
    tagged: bool = False
    number: int = 0
    headers: dict[str, str] = field(default_factory=dict)
    pieces: list[str] = field(default_factory=list)
    """The text after the headers."""
    size: int = 0
    has_moves: bool = False
    has_result: bool = False
    fault: str | None = None
    """Why it cannot be read. It still has its number, so that the games after it keep theirs."""
    doubts: list[str] = field(default_factory=list)
    """Notices for whoever reads this record."""
    puzzle_move: str | None = None
    """In UCI, the move that leads from the FEN to the position that is meant."""
    may_be_garbled: bool = False

    @property
    def is_game(self) -> bool:
        return self.tagged or self.has_moves

    def pgn(self) -> str:
        """Text that holds this record alone, and reads as it does."""
        if self.fault:
            raise InputError(self.fault)
        return f"{tags_text(self.headers)}\n{''.join(self.pieces)}".strip()

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self._grow(len(text))

    def set_header(self, name: str, value: str) -> None:
        if name in ("FEN", "Variant") and self.headers.get(name, value) != value:
            self.fault = f"it has two {name} tags that differ"
        self.headers[name] = value
        self._grow(len(name) + len(value))

    def _grow(self, length: int) -> None:
        self.size += length
        if self.size > MAX_LINE_LENGTH:
            limit = MAX_LINE_LENGTH >> 20
            raise LimitError(f"the game at line {self.line_number} is past the limit of {limit} MB")
