"""Joins arrays where they lie, with their own library, so that a simulator's state need not leave the GPU."""

import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ._checks import Floats
from ._given_arrays import host_array, is_on_gpu

# An index into the joined array, and what goes there.
Part: TypeAlias = tuple[tuple[int | slice, ...], Any]


def _assigned(joined: Any, parts: Sequence[Part]) -> Any:
    for index, part in parts:
        joined[index] = part
    return joined


def _join_in_numpy(template: Any, parts: Sequence[Part]) -> Any:
    return _assigned(template.copy(), parts)


def _join_in_torch(template: Any, parts: Sequence[Part]) -> Any:
    return _assigned(template.clone(), parts)


def _to_cupy(template: Floats, like: Any) -> Any:
    with like.device:
        return sys.modules["cupy"].asarray(template, like.dtype)


def _join_in_cupy(template: Any, parts: Sequence[Part]) -> Any:
    with template.device:
        return _join_in_numpy(template, parts)


def _join_in_jax(template: Any, parts: Sequence[Part]) -> Any:
    for index, part in parts:
        template = template.at[index].set(part)
    return template


def _join_in_warp(template: Any, parts: Sequence[Part]) -> Any:
    warp = sys.modules["warp"]
    joined = warp.clone(template)
    for index, part in parts:
        warp.copy(joined[index], part)
    return joined


class _Library(NamedTuple):
    array_type: str
    upload: Callable[[Floats, Any], Any]  # gives a template the type and the device of an array
    join: Callable[[Any, Sequence[Part]], Any]


_LIBRARIES = {
    "numpy": _Library("ndarray", lambda template, _: template, _join_in_numpy),
    "torch": _Library("Tensor", lambda template, like: like.new_tensor(template), _join_in_torch),
    "cupy": _Library("ndarray", _to_cupy, _join_in_cupy),
    "jax": _Library("Array", lambda template, like: sys.modules["jax"].device_put(template, like.device), _join_in_jax),
    "warp": _Library(
        "array",
        lambda template, like: sys.modules["warp"].array(template, dtype=like.dtype, device=like.device),
        _join_in_warp,
    ),
}


def _library_of(array: Any) -> str | None:
    for name, library in _LIBRARIES.items():
        if isinstance(array, getattr(sys.modules.get(name), library.array_type, ())):
            return name
    return None


def joinable(value: Any, name: str) -> Any:
    """Returns a view that `Template.filled` takes: NumPy's on the host, and one of plain numbers on the GPU."""
    if not is_on_gpu(value, name):
        return host_array(value, name, is_real=True)
    library = _library_of(value)
    if library == "warp":  # whose elements may be vectors or matrices
        return value.view(getattr(value.dtype, "_wp_scalar_type_", value.dtype))
    if library is not None:
        return value
    for module in ("torch", "cupy", "jax.dlpack"):
        if module in sys.modules:
            return sys.modules[module].from_dlpack(value)
    raise TypeError(f"{name} is a {type(value).__name__} on the GPU; import PyTorch, CuPy or JAX to join such arrays")


class Template:
    """An array of constants, into copies of which other arrays are set. It is sent to a GPU only once."""

    def __init__(self, values: Floats) -> None:
        self._values = values
        self._uploads: dict[tuple[str, ...], Any] = {}

    def filled(self, parts: Sequence[Part]) -> Any:
        """The parts must all be of one library, on one device."""
        first = parts[0][1]
        name = _library_of(first) or "numpy"
        key = name, str(getattr(first, "device", "")), str(first.dtype)
        if key not in self._uploads:
            self._uploads[key] = _LIBRARIES[name].upload(self._values, first)
        return _LIBRARIES[name].join(self._uploads[key], parts)
