"""Takes the arrays of NumPy, PyTorch, CuPy, Warp, JAX and any other library that speaks DLPack."""

import collections
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._images import DLPACK_CPU, DLPACK_CUDA, LEGACY_DEFAULT_STREAM

_DLPACK_PINNED = 3
_NO_SYNCHRONIZATION = -1
_NATIVE_TYPES = {np.dtype(name) for name in ("f2", "f4", "f8", "?", "i4", "u4", "i8")}


# Returns an array's DLPack capsule, its library's current stream, and that stream's handle.
_Exporter: TypeAlias = Callable[[Any], tuple[object, object, int]]


def _from_torch(tensor: Any) -> tuple[object, object, int]:
    torch = sys.modules["torch"]
    stream = torch.cuda.current_stream(tensor.get_device())
    return torch.utils.dlpack.to_dlpack(tensor.detach()), stream, stream.cuda_stream


def _from_cupy(array: Any) -> tuple[object, object, int]:
    with array.device:
        stream = sys.modules["cupy"].cuda.get_current_stream()
        return array.__dlpack__(stream=_NO_SYNCHRONIZATION), stream, stream.ptr


def _from_warp(array: Any) -> tuple[object, object, int]:
    stream = array.device.stream
    return array.__dlpack__(stream=_NO_SYNCHRONIZATION), stream, stream.cuda_stream or 0


# These libraries change their arrays in place. Such an array is read on the library's current stream, so that the next
# change follows the reading.
_WITH_STREAMS: dict[tuple[str, str], _Exporter] = {
    ("torch", "Tensor"): _from_torch,
    ("cupy", "ndarray"): _from_cupy,
    ("warp", "array"): _from_warp,
}


def _exporter_of(value: object) -> _Exporter | None:
    for (library, kind), export in _WITH_STREAMS.items():
        if isinstance(value, getattr(sys.modules.get(library), kind, ())):
            return export
    return None


def is_on_gpu(value: Any, name: str) -> bool:
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack_device__"):
        return False
    if getattr(value, "is_cuda", None) is True:  # PyTorch answers this much sooner
        return True
    kind, index = value.__dlpack_device__()
    if kind not in (DLPACK_CPU, DLPACK_CUDA, _DLPACK_PINNED):
        raise ValueError(
            f"{name} is on the device {index} of DLPack's type {int(kind)}, but must be on the CPU or in CUDA"
        )
    return bool(kind == DLPACK_CUDA)


def host_array(value: Any, name: str, *, is_real: bool) -> Any:
    is_tensor = _exporter_of(value) is _from_torch
    try:
        is_foreign = hasattr(value, "__dlpack__") and not hasattr(value, "__array__")
        array = np.from_dlpack(value) if is_foreign else np.asarray(value.detach() if is_tensor else value)
    except (ValueError, TypeError, RuntimeError, BufferError) as error:
        raise TypeError(f"{name} must be an array of numbers: {error}") from None
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} has the wrong type: it must hold numbers, not {array.dtype}")
    if not hasattr(value, "shape") and (array.dtype.kind in "iu" or array.size == 0):
        return array.astype(np.float64 if is_real else np.int64)
    if is_real and array.dtype.kind == "i":  # but unsigned bytes would be colours of 0 to 255
        return array.astype(np.float64)
    if array.dtype not in _NATIVE_TYPES or not array.flags.aligned:
        return array.astype(np.float64 if array.dtype.kind == "f" else np.int64)
    return array


class ArrayIntake:
    """Prepares the arrays of one `Worlds`, and keeps what the GPU may still use."""

    def __init__(self) -> None:
        self._stream: tuple[object, int] | None = None  # of the last array, and its handle
        self._held: list[object] = []
        self._held_by_steps: collections.deque[tuple[_core.PendingFrame, list[object]]] = collections.deque()

    def source(self, value: Any, name: str, *, is_real: bool) -> _core.GivenArray:
        """Prepares an array to be read. `is_real` says how a list of whole numbers is meant."""
        if isinstance(value, _core.GivenArray):
            return value
        if not is_on_gpu(value, name):
            return _core.given_array(host_array(value, name, is_real=is_real), 0, name)
        if (export := _exporter_of(value)) is not None:
            return self._on_own_stream(export, value, name)
        # Its library does not know when it has been read.
        given = _core.given_array(value.__dlpack__(stream=LEGACY_DEFAULT_STREAM), 0, name)
        self._held.append(given)
        self._stream = None, 0
        return given

    def target(self, value: Any, name: str) -> _core.GivenArray:
        """Prepares an array on the GPU to be written."""
        if (export := _exporter_of(value)) is None:
            raise TypeError(f"{name} must be an array of PyTorch, CuPy, Warp or NumPy, not {type(value).__name__}")
        return self._on_own_stream(export, value, name)

    def take_stream(self, device: int | None) -> tuple[object, int | None]:
        """Returns the stream that the caller seems to work on, and its handle. `device` is None until it is known."""
        stream, self._stream = self._stream, None
        torch = sys.modules.get("torch")
        if stream is None and device is not None and torch is not None and torch.cuda.is_initialized():
            return None, torch.cuda.current_stream(device).cuda_stream
        return stream or (None, None)

    def end_step(self, step: _core.PendingFrame) -> None:
        if self._held:
            self._held_by_steps.append((step, self._held))
            self._held = []
        while self._held_by_steps and self._held_by_steps[0][0].is_ready():
            self._held_by_steps.popleft()

    def forget_stream(self) -> None:
        """Call it when an array has been refused, since its stream may be of another device."""
        self._stream = None

    def _on_own_stream(self, export: _Exporter, value: Any, name: str) -> _core.GivenArray:
        capsule, stream, handle = export(value)
        self._stream = stream, handle
        return _core.given_array(capsule, handle, name)
