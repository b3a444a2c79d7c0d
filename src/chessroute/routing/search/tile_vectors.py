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
        data = context.make_array(cells)(context, builder, array).data
        to_sign_bit = ir.Constant(ir.VectorType(_INT32, 32), list(range(31, -1, -1)))
        for half in (0, 32):
            place = _vector_at(builder, data, builder.add(first, first.type(half)), 32)
            bits = _repeated(builder, builder.trunc(builder.lshr(word, word.type(half)), _INT32))
            # A `select` would become a masked store, which AMD's processors are slow at under AVX2.
            kept = builder.not_(builder.ashr(builder.shl(bits, to_sign_bit), _repeated(builder, _INT32(31))))
            values = builder.or_(_repeated(builder, value), kept)
            builder.store(builder.and_(builder.load(place, align=4), values), place, align=4)

    return types.void(cells, types.int64, types.uint64, types.int32), build


@intrinsic  # type: ignore[untyped-decorator]
def copy_eight(typing: Any, source: Any, first: Any, destination: Any, at: Any) -> Any:
    """`destination[at : at + 8] = source[first : first + 8]`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        origin, place = (
            _vector_at(builder, context.make_array(kind)(context, builder, array).data, index, 8)
            for kind, array, index in ((source, *arguments[:2]), (destination, *arguments[2:]))
        )
        builder.store(builder.load(origin, align=4), place, align=4)

    return types.void(source, types.int64, destination, types.int64), build


@intrinsic  # type: ignore[untyped-decorator]
def bit_count(typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, words: builder.ctpop(*words)


def _vector_at(builder: Any, data: Any, index: Any, length: int) -> Any:
    return builder.bitcast(builder.gep(data, [index]), ir.VectorType(_INT32, length).as_pointer())


def _repeated(builder: Any, number: Any) -> Any:
    zeros = ir.Constant(ir.VectorType(_INT32, 32), None)
    return builder.shuffle_vector(builder.insert_element(zeros, number, _INT32(0)), zeros, zeros)
