"""Operations on many distances at once, for `tile_kernels`.

Numba would do them a square at a time. As LLVM vectors they take a few instructions on any processor.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_INT32 = ir.IntType(32)


@intrinsic  # type: ignore[untyped-decorator]
def fill_tile(typing: Any, cells: Any, first: Any, word: Any, value: Any) -> Any:
    """For each bit of the word that is set, change `cells[first + bit]` from -1 to the value."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        array, first, word, value = arguments
        size = cells.dtype.bitwidth
        lane = ir.IntType(size)
        to_sign_bit = ir.Constant(ir.VectorType(lane, size), list(reversed(range(size))))
        for part in range(0, 64, size):
            place = _vector_at(context, builder, cells, array, builder.add(first, first.type(part)), size)
            bits = _repeated(builder, builder.trunc(builder.lshr(word, word.type(part)), lane))
            # A `select` would become a masked store, which AMD's processors are slow at under AVX2.
            chosen = builder.ashr(builder.shl(bits, to_sign_bit), _repeated(builder, lane(size - 1)))
            values = builder.or_(_repeated(builder, value), builder.not_(chosen))
            builder.store(builder.and_(builder.load(place, align=1), values), place, align=1)

    return types.void(cells, types.int64, types.uint64, cells.dtype), build


@intrinsic  # type: ignore[untyped-decorator]
def copy_eight(typing: Any, source: Any, first: Any, destination: Any, at: Any) -> Any:
    """`destination[at : at + 8] = source[first : first + 8]`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        eight = builder.load(_vector_at(context, builder, source, *arguments[:2], 8), align=1)
        wide = ir.VectorType(ir.IntType(destination.dtype.bitwidth), 8)
        place = _vector_at(context, builder, destination, *arguments[2:], 8)
        builder.store(builder.sext(eight, wide), place, align=1)

    return types.void(source, types.int64, destination, types.int64), build


@intrinsic  # type: ignore[untyped-decorator]
def bit_count(typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, words: builder.ctpop(*words)


def _vector_at(context: Any, builder: Any, kind: Any, array: Any, index: Any, length: int) -> Any:
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [index])
    return builder.bitcast(first, ir.VectorType(ir.IntType(kind.dtype.bitwidth), length).as_pointer())


def _repeated(builder: Any, number: Any) -> Any:
    """A vector with as many copies of the number as it has bits."""
    empty, zeros = (
        ir.Constant(ir.VectorType(lane, number.type.width), None) for lane in (number.type, _INT32)
    )
    return builder.shuffle_vector(builder.insert_element(empty, number, _INT32(0)), empty, zeros)
