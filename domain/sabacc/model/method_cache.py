"""Remembering what one object's method returns."""

import weakref
from collections.abc import Callable
from functools import lru_cache
from types import MethodType
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def cached_method(method: Method, size: int | None = None) -> Method:
    """A cache for the method's object to keep, and for nothing else to.

    A plain cache would refer back to the object. Both would then outlive their use, until one of
    the server's rare full garbage collections.
    """
    bound = cast(MethodType, method)
    function, owner = bound.__func__, weakref.ref(bound.__self__)
    return cast(Method, lru_cache(size)(lambda *arguments: function(owner(), *arguments)))
