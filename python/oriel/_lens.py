"""The models of lenses: their coefficients, and where they show a point."""

import math
from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as checks
from . import _core

LensModel: TypeAlias = Literal["pinhole", "rational", "thin_prism", "fisheye", "equirectangular"]

# The count of each model's coefficients. The first three models each extend the one before.
COEFFICIENTS = {"pinhole": 5, "rational": 8, "thin_prism": 12, "fisheye": 4, "equirectangular": 0}
PINHOLES = ("pinhole", "rational", "thin_prism")


def native_model(model: str) -> _core.LensModel:
    return _core.LensModel["pinhole" if model in PINHOLES else model]


def padded(coefficients: checks.Floats, count: int) -> checks.Floats:
    """Returns exactly `count` coefficients, with zeros for those that are missing."""
    result = np.zeros((*coefficients.shape[:-1], count))
    result[..., : coefficients.shape[-1]] = coefficients[..., :count]
    return result


def checked_lens(model: object, distortion: ArrayLike | None) -> tuple[str, checks.Floats]:
    """Returns a model and all its coefficients. Those may have any of the shapes that OpenCV's calibration returns."""
    named = None if model is None else checks.choice(model, "model", COEFFICIENTS)
    if distortion is None:
        return named or "pinhole", np.zeros(COEFFICIENTS[named or "pinhole"])
    if named == "equirectangular":
        raise ValueError("an equirectangular camera has no distortion")
    lengths = (4,) if named == "fisheye" else (4, 5, 8, 12, 14)
    given = checks.array(distortion, "distortion", *(shape for n in lengths for shape in [(n,), (None, n), (n, 1)]))
    if given.shape == (4, 1) and named is None:
        raise ValueError(
            'distortion has the shape (4, 1) of OpenCV\'s fisheye model; give model="fisheye", '
            "or if it is k1, k2, p1 and p2, give it as a flat list"
        )
    if given.shape[-1] == 1:
        given = given[:, 0]
    for name in PINHOLES if named is None else (named,):
        if not given[..., COEFFICIENTS[name] :].any():
            return name, padded(given, COEFFICIENTS[name])
    raise ValueError(
        f"distortion can have only {COEFFICIENTS[name]} coefficients in the model {name!r}; any further ones must be 0"
    )


def _series(square: checks.Floats, coefficients: checks.Floats) -> checks.Floats:
    """Returns k1 * square + k2 * square ** 2, and so on. The first axis of `coefficients` counts the k."""
    return np.asarray(sum(k * square**power for power, k in enumerate(coefficients, 1)))


def _fisheye_radius(angle: checks.Floats, coefficients: checks.Floats) -> checks.Floats:
    return angle * (1 + _series(angle * angle, coefficients))


def _radial_factor(square: checks.Floats, coefficients: checks.Floats) -> checks.Floats:
    return (1 + _series(square, coefficients[[0, 1, 4]])) / (1 + _series(square, coefficients[5:8]))


def _pinhole_radius(angle: checks.Floats, coefficients: checks.Floats) -> checks.Floats:
    return np.asarray(np.tan(angle) * _radial_factor(np.tan(angle) ** 2, coefficients))


def intrinsics_for(
    fov_degrees: ArrayLike, size: tuple[int, int], model: str = "pinhole", distortion: ArrayLike = ()
) -> checks.Floats:
    """Returns a camera matrix with the principal point at the centre. A panorama's shows the whole sphere."""
    degrees = checks.array(fov_degrees, "fov_degrees", (), (None,))
    width, height = size
    if model == "equirectangular":
        return np.array([[width / math.tau, 0, (width - 1) / 2], [0, height / math.pi, (height - 1) / 2], [0, 0, 1]])
    widest = 180 if model in PINHOLES else 360
    if not ((degrees > 0) & (degrees < widest)).all():
        raise ValueError(f"fov_degrees must lie between 0 and {widest}, not {degrees}")
    half = degrees * (math.pi / 360)
    top = np.tan(half)
    if model == "fisheye":
        rim = _turning_point(np.transpose(distortion)[..., None], _fisheye_radius, math.pi)[..., 0]
        if (half > rim).any():
            raise ValueError(f"fov_degrees is {degrees}, but this fisheye sees only {np.degrees(2 * rim).round(1)}")
        top = _fisheye_radius(half, np.transpose(distortion))
    matrix = np.zeros((*top.shape, 3, 3))
    matrix[..., 0, 0] = matrix[..., 1, 1] = height / 2 / top
    matrix[..., 2] = (width - 1) / 2, (height - 1) / 2, 1
    return matrix


def shown_at(model: str, distortion: checks.Floats, points: checks.Floats) -> tuple[checks.Floats, checks.Floats]:
    """Returns where a lens shows points of its own space, (..., P, 3), in focal lengths from the principal point.

    What it cannot show gives NaN.
    """
    x, y, z = np.moveaxis(points, -1, 0)
    if model == "equirectangular":
        return np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))
    k = np.moveaxis(padded(distortion, 12)[..., None, :], -1, 0)
    if model == "fisheye":
        angle, around = np.arctan2(np.hypot(x, y), z), np.arctan2(y, x)
        radius = np.where(
            angle <= _turning_point(k[:4], _fisheye_radius, math.pi), _fisheye_radius(angle, k[:4]), np.nan
        )
        return radius * np.cos(around), radius * np.sin(around)
    if not distortion.any():
        depth = np.where(z > 0, z, np.nan)
        return x / depth, y / depth
    is_shown = (z > 0) & (np.arctan2(np.hypot(x, y), z) <= _turning_point(k, _pinhole_radius, math.pi / 2))
    x, y = np.array([x, y]) / np.where(is_shown, z, np.nan)
    square, p1, p2 = x * x + y * y, k[2], k[3]
    factor = _radial_factor(square, k) + 2 * (p2 * x + p1 * y)
    return x * factor + p2 * square + _series(square, k[8:10]), y * factor + p1 * square + _series(square, k[10:])


def _turning_point(
    coefficients: checks.Floats, radius_at: Callable[[checks.Floats, checks.Floats], checks.Floats], widest: float
) -> checks.Floats:
    """Returns the angle from the axis at which a lens's polynomial turns back into the picture, or else `widest`."""
    angles = np.linspace(0, widest, 721)
    rises = np.diff(radius_at(angles, coefficients)) > 0
    return np.asarray(angles[np.cumprod(rises, axis=-1).sum(axis=-1, keepdims=True)])
