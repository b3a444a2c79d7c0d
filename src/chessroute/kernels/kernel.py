"""The one way to write a kernel: a plain function, marked `@kernel`, that `choice.runnable` may compile.

Marking loads nothing, and the function still runs as plain Python. A kernel takes numbers, arrays and
tuples of them. It may call any other kernel, and allocates nothing: its caller hands it room to work in.
"""

from collections.abc import Callable
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])

COMPILED_FORMS: dict[Callable[..., Any], Callable[..., Any]] = {}
"""Every kernel, with the function that Numba is given for it."""


def kernel(function: _Function) -> _Function:
    COMPILED_FORMS[function] = function
    return function


def compiled_form_of(plain: Callable[..., Any]) -> Callable[[_Function], _Function]:
    """Marks what Numba is to compile in place of a kernel whose plain form it cannot take."""

    def mark(form: _Function) -> _Function:
        COMPILED_FORMS[plain] = form
        return form

    return mark


@kernel
def unsigned(index: int) -> int:
    """An index that is not negative. Told so, compiled code does not check whether to count from the end."""
    return index
