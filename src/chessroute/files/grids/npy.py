"""NumPy's arrays."""

import io

from chessroute.files.grids.legend import NAME_THE_WALLS, READ_AS_COSTS, Bits, Legend
from chessroute.model.board import Board
from chessroute.model.errors import ChessrouteError, InputError


def is_npy(head: bytes) -> bool:
    return head.startswith(b"\x93NUMPY")


def parse_npy(content: bytes, name: str, legend: Legend | None, *, costs: bool) -> Board:
    import numpy as np

    try:
        mask = np.load(io.BytesIO(content), allow_pickle=False)
    except MemoryError:
        raise InputError(f"{name} claims an array too large for memory") from None
    except Exception:
        # A damaged header fails in NumPy's tokenizer, parser or reader, each with an error of its own.
        raise InputError(f"{name} is damaged, or is not an array of numbers") from None
    holds_numbers = mask.ndim == 2 and mask.size and mask.dtype.kind in "biuf"
    if legend and holds_numbers:
        bits, values = Bits(legend, numeric=True), np.unique(mask)
        mask = np.isin(mask, values[[bit == "1" for bit in bits.row(map(str, values), name)]])
        bits.report_the_rest(name)
    try:
        return Board.from_costs(mask) if costs else Board.from_mask(mask)
    except ChessrouteError as error:
        if holds_numbers and not costs:
            raise InputError(f"{name} holds more than 0 and 1", READ_AS_COSTS, *NAME_THE_WALLS) from None
        raise error.about(name) from None
