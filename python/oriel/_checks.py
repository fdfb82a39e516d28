"""Turns arguments into what the native module takes, with errors that name them."""

import inspect
import json
import operator
import os
import warnings
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from types import EllipsisType
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core

Floats: TypeAlias = NDArray[np.float64]
FilePath: TypeAlias = str | os.PathLike[str]
Folders: TypeAlias = FilePath | Iterable[FilePath]
Shape: TypeAlias = tuple[int | EllipsisType | None, ...]

T = TypeVar("T")

MAX_SIDE = 16384


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warns at the first line of the call stack that lies outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)


def _numbers(value: ArrayLike, name: str) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except (ValueError, TypeError, RuntimeError) as error:
        raise TypeError(f"{name} must be an array of numbers in the host's memory: {error}") from None


def array(
    value: ArrayLike, name: str, *shapes: Shape, dtype: DTypeLike = np.float64, may_be_infinite: bool = False
) -> NDArray[Any]:
    """Checks for numbers in one of the given shapes.

    In a shape, None stands for any length, and a leading `...` for any axes. The result may be a view of it.
    """
    given = _numbers(value, name)
    is_whole = np.dtype(dtype).kind == "u"
    if given.dtype.kind not in ("iu" if is_whole else "fiu"):
        kind = given.dtype if isinstance(value, np.ndarray) or given.dtype.kind in "fbc" else type(value).__name__
        raise TypeError(f"{name} must hold {'integers' if is_whole else 'numbers'}, not {kind}")
    if not any(_fits(given.shape, shape) for shape in shapes):
        wanted = " or ".join(str(shape).replace("None", "N").replace("Ellipsis", "...") for shape in shapes)
        raise ValueError(f"{name} must have the shape {wanted}, not {given.shape}")
    with np.errstate(over="ignore"):
        result = np.asarray(given, dtype=dtype, order="C")
    good = result == given if is_whole else ~np.isnan(result) if may_be_infinite else np.isfinite(result)
    if not good.all():
        place = np.argwhere(~good)[0].tolist()
        fault = (
            f"is outside the range of {result.dtype}"
            if is_whole
            else "must be a number"
            if may_be_infinite
            else "must be finite"
        )
        raise ValueError(f"{name}{place or ''} is {given[tuple(place)]}, which {fault}")
    return result


def pixels(value: ArrayLike, name: str) -> NDArray[Any]:
    """Checks for an image of one to four channels. Returns (H, W, C) float32 for floats, and uint8 for integers."""
    shapes = [(None, None), *((None, None, channels) for channels in range(1, 5))]
    holds_integers = _numbers(value, name).dtype.kind in "iu"
    return np.atleast_3d(array(value, name, *shapes, dtype=np.uint8 if holds_integers else np.float32))


def _fits(actual: tuple[int, ...], shape: Shape) -> bool:
    if shape[:1] == (...,):
        shape = (None,) * (len(actual) - len(shape) + 1) + shape[1:]
    return len(actual) == len(shape) and all(want in (None, have) for have, want in zip(actual, shape, strict=True))


def vector(value: ArrayLike, name: str, length: int = 3) -> list[float]:
    return list(array(value, name, (length,)).tolist())


def number(value: float, name: str) -> float:
    return float(array(value, name, ()))


def positive(value: float, name: str) -> float:
    if not number(value, name) > 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return float(value)


def integer(value: int, name: str, least: int = 0, most: int = 2**32 - 1) -> int:
    try:
        result = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= result <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {result}")
    return result


def size(value: tuple[int, int]) -> tuple[int, int]:
    width, height = array(value, "size", (2,), dtype=np.uint32).tolist()
    return integer(width, "the width in size", 1, MAX_SIDE), integer(height, "the height in size", 1, MAX_SIDE)


def instance(value: object, name: str, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


def choice(value: object, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def path(value: FilePath, name: str) -> str:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} must be a path, not {type(value).__name__}")
    return expand_home(os.fsdecode(value))


def expand_home(text: str) -> str:
    """Expands a leading "~". Unlike `Path.expanduser`, it leaves an empty path or "~draft.glb" unchanged."""
    return os.path.expanduser(text)  # noqa: PTH111


def _folder(value: FilePath, name: str) -> Path:
    """Returns an absolute path, because a scene keeps it while the current folder may change."""
    if not (text := path(value, name)):
        raise ValueError(f"{name} must name a folder, but is empty")
    return Path(text).absolute()


def scene_options(confine_to: FilePath | None, allow: Folders | None, up: str = "y") -> _core.SceneOptions:
    several = [] if allow is None else allow
    folders = [several] if isinstance(several, str | bytes) or not isinstance(several, Iterable) else several
    options = _core.scene_options(
        None if confine_to is None else _folder(confine_to, "confine_to"),
        [_folder(folder, "allow") for folder in folders],
    )
    options.up = _core.UpAxis[choice(up, "up", ("y", "z"))]
    return options


def poses(value: ArrayLike, count: int | None) -> Floats:
    """Checks poses, and returns a row of 3, 7 or 16 numbers for each."""
    given = array(value, "poses", (count, 3), (count, 7), (count, 4, 4))
    return given.reshape(len(given), 16 if given.ndim == 3 else given.shape[1])


def frozen(values: ArrayLike) -> Floats:
    """Returns a read-only copy, because a change in place would never reach the library."""
    result = np.array(values, dtype=np.float64)
    result.flags.writeable = False
    return result


def plain(value: Any, name: str) -> Any:
    """Converts a value to the types that JSON can hold."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(item, f"{name}.{key}".lstrip(".")) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, f"{name}[{index}]") for index, item in enumerate(value)]
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, float):
        return number(value, name)
    if value is None or isinstance(value, str | int):
        return value
    raise TypeError(f"{name} cannot be of type {type(value).__name__}")


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Merges JSON values. Objects are merged key by key, and None removes a key."""
    result = dict(base)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        else:
            inner = result.get(key)
            result[key] = merged(inner if isinstance(inner, dict) else {}, value) if isinstance(value, dict) else value
    return result


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
