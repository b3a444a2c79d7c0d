"""Powers of a polynomial modulo any number, prime or not, by fast Fourier transforms.

A polynomial is the array of its coefficients, lowest first. A base is the list of the exponents in it.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_COUNT_TERMS
from chessroute.progress import report

Polynomial: TypeAlias = NDArray[Any]

# Coefficients are cut into parts of 10 bits, from -512 to 511. By Percival's bound, a transform of n such
# parts errs by under 13 n log2(n) 2^(18 - 53): within `MAX_COUNT_TERMS`, too little to spoil the rounding.
_PART_BITS = 10
_LARGEST_MACHINE_MOD = 2**61
_SLOWDOWN_PAST_IT = 3


def power(base: Sequence[int], exponent: int, mod: int, terms: int, *, cyclic: bool = False) -> Polynomial:
    """The first `terms` coefficients at most. With `cyclic`, the later ones go round and add to those."""
    digits = range(exponent.bit_length())
    sizes = [2 * min(max(base) * (exponent >> digit + 1) + 1, terms) for digit in digits]
    fits = mod <= _LARGEST_MACHINE_MOD
    work = sum(sizes) * _parts_in(mod) * (1 if fits else _SLOWDOWN_PAST_IT)
    if work > MAX_COUNT_TERMS:
        raise LimitError(f"their formula takes {work:,} terms, past the limit of {MAX_COUNT_TERMS:,}")
    result = np.array([1 % mod], np.int64 if fits else object)
    for digit in reversed(digits):
        report("counting", sum(sizes[digit + 1 :]), sum(sizes))
        result = _squared(result, mod)
        if exponent >> digit & 1:
            result = times(result, base, mod)
        if cyclic and len(result) > terms:
            rounds = np.concatenate([result, np.zeros(-len(result) % terms, result.dtype)])
            result = rounds.reshape(-1, terms).sum(axis=0) % mod
        result = result[:terms]
    return result


def times(polynomial: Polynomial, base: Sequence[int], mod: int) -> Polynomial:
    product = np.zeros(len(polynomial) + max(base), polynomial.dtype)
    for shift in base:
        product[shift : shift + len(polynomial)] += polynomial
        product = np.where(product < mod, product, product - mod)
    return product


def coefficient(polynomial: Polynomial, index: int) -> int:
    return int(polynomial[index]) if 0 <= index < len(polynomial) else 0


def _parts_in(mod: int) -> int:
    return -(-mod.bit_length() // _PART_BITS)


def _squared(polynomial: Polynomial, mod: int) -> Polynomial:
    terms, half = 2 * len(polynomial) - 1, 2 ** (_PART_BITS - 1)
    size = min(odd << ((terms - 1) // odd).bit_length() for odd in (1, 3, 5))
    rest, spectra = np.where(polynomial > mod // 2, polynomial - mod, polynomial), []
    for _ in range(_parts_in(mod) - 1):
        higher = rest + half >> _PART_BITS
        spectra.append(np.fft.rfft((rest - (higher << _PART_BITS)).astype(float), size))
        rest = higher
    spectra.append(np.fft.rfft(rest.astype(float), size))
    square, last = np.zeros(terms, polynomial.dtype), len(spectra) - 1
    for place in range(2 * last, -1, -1):
        pairs = range(max(place - last, 0), min(place, last) + 1)
        sums = np.fft.irfft(sum(spectra[i] * spectra[place - i] for i in pairs), size)
        # The shift may overflow, but then so does this multiple of the modulus, and their difference fits.
        multiple = 0 if square.dtype == object else (square * (2**_PART_BITS / mod)).astype(np.int64) * mod
        square = ((square << _PART_BITS) - multiple + np.rint(sums[:terms]).astype(np.int64)) % mod
    return square
