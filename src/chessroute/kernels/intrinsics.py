"""The compiled forms of the kernels in `words`. Importing this module loads Numba.

Numba would do them a bit or a cell at a time. As LLVM vectors they take a few instructions on any processor.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from chessroute.kernels import kernel, words
from chessroute.kernels.kernel import compiled_form_of

_INT32 = ir.IntType(32)


@intrinsic  # type: ignore[untyped-decorator]
def _fill_cells(typing: Any, cells: Any, first: Any, word: Any, value: Any) -> Any:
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
def _copy_eight(typing: Any, source: Any, first: Any, destination: Any, at: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        origin, place = (
            _vector_at(builder, context.make_array(kind)(context, builder, array).data, index, 8)
            for kind, array, index in ((source, *arguments[:2]), (destination, *arguments[2:]))
        )
        builder.store(builder.load(origin, align=4), place, align=4)

    return types.void(source, types.int64, destination, types.int64), build


@intrinsic  # type: ignore[untyped-decorator]
def _bit_count(typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, given: builder.ctpop(*given)


@intrinsic  # type: ignore[untyped-decorator]
def _lowest_bit(typing: Any, word: Any) -> Any:
    never_zero = ir.IntType(1)(1)
    return types.int64(types.uint64), lambda _, builder, signature, given: builder.cttz(*given, never_zero)


def _vector_at(builder: Any, data: Any, index: Any, length: int) -> Any:
    return builder.bitcast(builder.gep(data, [index]), ir.VectorType(_INT32, length).as_pointer())


def _repeated(builder: Any, number: Any) -> Any:
    zeros = ir.Constant(ir.VectorType(_INT32, 32), None)
    return builder.shuffle_vector(builder.insert_element(zeros, number, _INT32(0)), zeros, zeros)


@compiled_form_of(words.fill_cells)
def fill_cells(cells: Any, first: Any, word: Any, value: Any) -> Any:
    return _fill_cells(cells, first, word, value)


@compiled_form_of(words.copy_eight)
def copy_eight(source: Any, first: Any, destination: Any, at: Any) -> Any:
    return _copy_eight(source, first, destination, at)


@compiled_form_of(words.bit_count)
def bit_count(word: Any) -> Any:
    return _bit_count(word)


@compiled_form_of(words.lowest_bit)
def lowest_bit(word: Any) -> Any:
    return _lowest_bit(word)


@compiled_form_of(kernel.unsigned)
def unsigned(index: Any) -> Any:
    return types.uint64(index)
