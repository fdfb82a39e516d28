"""Cameras in the terms of computer vision: a pose, intrinsics and distortion."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from . import _core, _lens
from ._lens import LensModel, intrinsics_for
from ._lidar import Lidar

if TYPE_CHECKING:
    from typing_extensions import Self

Convention: TypeAlias = Literal["opencv", "opengl"]

_NEXT, _PREVIOUS = np.array([1, 2, 0]), np.array([2, 0, 1])
ALL_LAYERS = 2**24 - 1
_FLIP_Y_AND_Z = np.array([1.0, -1.0, -1.0, 1.0])


def _common_count(**counts: tuple[int, ...]) -> tuple[int, ...]:
    lengths = {name: shape[0] for name, shape in counts.items() if shape}
    if len(set(lengths.values())) > 1 or 0 in lengths.values():
        raise ValueError(f"the arguments must be for the same number of cameras, at least one, not {lengths}")
    return tuple(set(lengths.values()))


class Camera:
    """An immutable camera, or N cameras if an argument has a leading axis of length N.

    Args:
        pose: (4, 4), from the camera's space to the world's: the inverse of an extrinsic matrix.
        intrinsics: OpenCV's (3, 3) matrix. The centre of the top left pixel is (0, 0).
        size: (width, height), in pixels.
        convention: The axes of `pose`. "opencv" is X right, Y down, Z ahead; "opengl" is X right, Y up, Z back.
        model: "pinhole", "rational", "thin_prism", "fisheye" or "equirectangular". The default is the first of the
            first three that has room for `distortion`. A panorama's `intrinsics` may be None, for the whole sphere.
        distortion: The model's coefficients in OpenCV's order, such as (k1, k2, p1, p2) or (k1, k2, p1, p2, k3).
        near: Metres to the near plane. By default it is fitted to the scene.
        far: Metres to the far plane. By default there is none.
        orthographic_height: In metres. It makes the camera orthographic, and then `intrinsics` is None.
        visibility_mask: A bit for each of the entities' `visibility_layers` that the camera shows. By default, all.
        post_materials: Post materials beside those of the settings, as dicts like those of `post.materials`.
    """

    def __init__(
        self,
        pose: ArrayLike,
        intrinsics: ArrayLike | None,
        size: tuple[int, int],
        *,
        convention: Convention,
        model: LensModel | None = None,
        distortion: ArrayLike | None = None,
        near: float | None = None,
        far: float | None = None,
        orthographic_height: float | None = None,
        visibility_mask: int = ALL_LAYERS,
        post_materials: Sequence[Mapping[str, Any]] = (),
    ) -> None:
        checks.choice(convention, "convention", ("opencv", "opengl"))
        self._size = checks.size(size)
        self._model, given = _lens.checked_lens(model, distortion)
        if intrinsics is None and self._model == "equirectangular":
            intrinsics = intrinsics_for(180, self._size, self._model)
        if (intrinsics is None) == (orthographic_height is None):
            raise ValueError("give one of intrinsics and orthographic_height")
        if intrinsics is None and (distortion is not None or self._model != "pinhole"):
            raise ValueError("distortion needs intrinsics")
        self._convention = convention
        poses = checks.array(pose, "pose", (4, 4), (None, 4, 4))
        matrices = np.eye(3) if intrinsics is None else _checked_intrinsics(intrinsics)
        if given.shape[:-1] == (1,) and poses.shape[:-2] != (1,):
            given = given[0]  # as calibrateCamera returns it
        self._count = _common_count(pose=poses.shape[:-2], intrinsics=matrices.shape[:-2], distortion=given.shape[:-1])
        self._lengths = [
            None if metres is None else checks.positive(metres, name)
            for name, metres in [("orthographic_height", orthographic_height), ("near", near), ("far", far)]
        ]

        self._mask = checks.integer(visibility_mask, "visibility_mask", 0, ALL_LAYERS)
        materials = checks.plain(post_materials, "post_materials")
        self._materials = checks.to_json(materials) if materials else ""

        lenses = np.zeros((*self._count, 4 + given.shape[-1]))
        lenses[..., :4] = matrices[..., [0, 1, 0, 1], [0, 1, 2, 2]]
        lenses[..., 4:] = given
        self._pose = checks.frozen(np.broadcast_to(poses, (*self._count, 4, 4)))
        self._intrinsics = (
            None if intrinsics is None else np.broadcast_to(checks.frozen(matrices), (*self._count, 3, 3))
        )
        self._distortion = checks.frozen(lenses[..., 4:])
        height, near, far = self._lengths
        self._native = _core.make_cameras(
            np.ascontiguousarray(self._pose.reshape(-1, 4, 4)),
            convention == "opencv",
            _lens.native_model(self._model),
            lenses.reshape(-1, lenses.shape[-1]),
            *self._size,
            height,
            near,
            far,
            self._mask,
            self._materials,
        )

    @classmethod
    def look_at(
        cls,
        eye: ArrayLike,
        target: ArrayLike,
        size: tuple[int, int] = (1280, 720),
        *,
        up: ArrayLike | Literal["y", "z"] = (0, 1, 0),
        fov_degrees: ArrayLike = 45,
        intrinsics: ArrayLike | None = None,
        model: LensModel | None = None,
        distortion: ArrayLike | None = None,
        near: float | None = None,
        far: float | None = None,
        visibility_mask: int = ALL_LAYERS,
        post_materials: Sequence[Mapping[str, Any]] = (),
    ) -> "Self":
        """Makes a camera at `eye` that faces `target`. Both are (3,) or (N, 3), as is `up` unless it names an axis.

        `fov_degrees` is the vertical field of view, and `intrinsics` replaces it if given. If the camera looks straight
        along `up`, -Z is at the top of the picture. A fisheye's field of view may be over 180 degrees, and an
        equirectangular camera ignores it.
        """
        if isinstance(up, str):
            up = np.eye(3)["xyz".index(checks.choice(up, "up", ("y", "z")))]
        points = {
            name: checks.array(value, name, (3,), (None, 3))
            for name, value in [("eye", eye), ("target", target), ("up", up)]
        }
        count = _common_count(**{name: value.shape[:-1] for name, value in points.items()})
        ahead = _unit(points["target"] - points["eye"], "eye and target must differ")
        right = _cross(ahead, _unit(points["up"], "up must not be zero"))
        for other_up in ((0, 0, -1), (0, 1, 0)):
            is_undecided = np.linalg.norm(right, axis=-1, keepdims=True) < 1e-9
            if is_undecided.any():
                right = np.where(is_undecided, np.cross(ahead, other_up), right)
        right /= np.linalg.norm(right, axis=-1, keepdims=True)
        pose = np.zeros((*count, 4, 4))
        for column, values in enumerate([right, _cross(ahead, right), ahead, points["eye"]]):
            pose[..., :3, column] = values
        pose[..., 3, 3] = 1
        if intrinsics is None:
            name, coefficients = _lens.checked_lens(model, distortion)
            shared = coefficients[0] if coefficients.shape[:-1] == (1,) else coefficients
            intrinsics = intrinsics_for(fov_degrees, checks.size(size), name, shared)
        return cls(
            pose,
            intrinsics,
            size,
            convention="opencv",
            model=model,
            distortion=distortion,
            near=near,
            far=far,
            visibility_mask=visibility_mask,
            post_materials=post_materials,
        )

    @classmethod
    def stack(cls, cameras: Iterable["Camera"]) -> "Self":
        """Joins cameras into one `Camera` of N. They may differ only in pose, intrinsics and distortion."""
        parts = [checks.instance(camera, f"cameras[{index}]", Camera) for index, camera in enumerate(cameras)]
        if len({(part._size, *part._lengths) for part in parts}) != 1:
            raise ValueError("cameras must hold at least one, all with the same size, planes and orthographic_height")
        if len({(part._mask, part._materials) for part in parts}) != 1:
            raise ValueError("cameras must all have the same visibility_mask and post_materials")
        if len({_lens.native_model(part._model) for part in parts}) != 1:
            raise ValueError("cameras must be all fisheye, all equirectangular, or none of those")
        arguments = max(parts, key=lambda part: _lens.COEFFICIENTS[part._model]).__getstate__()
        arguments["convention"] = parts[0]._convention
        arguments["pose"] = np.concatenate([part.pose(parts[0]._convention).reshape(-1, 4, 4) for part in parts])
        if arguments["intrinsics"] is not None:
            arguments["intrinsics"] = np.concatenate(
                [np.reshape(part.__getstate__()["intrinsics"], (-1, 3, 3)) for part in parts]
            )
        if arguments["distortion"] is not None:
            count = _lens.COEFFICIENTS[arguments["model"]]
            arguments["distortion"] = np.vstack([_lens.padded(part.distortion, count) for part in parts])
        return cls(**arguments)

    @property
    def size(self) -> tuple[int, int]:
        """The picture's (width, height), in pixels."""
        return self._size

    @property
    def intrinsics(self) -> checks.Floats | None:
        """OpenCV's camera matrix, (3, 3) or (N, 3, 3); None for an orthographic camera."""
        return self._intrinsics

    @property
    def model(self) -> str:
        """The name of the lens's model."""
        return self._model

    @property
    def distortion(self) -> checks.Floats:
        """All the model's coefficients in OpenCV's order. A pinhole's are (k1, k2, p1, p2, k3), as (5,) or (N, 5)."""
        return self._distortion

    @property
    def orthographic_height(self) -> float | None:
        """The height of an orthographic view in metres; None for a perspective camera."""
        return self._lengths[0]

    def pose(self, convention: Convention) -> checks.Floats:
        """Returns the camera-to-world matrix, (4, 4) or (N, 4, 4), with the camera's axes in this convention."""
        is_own = checks.choice(convention, "convention", ("opencv", "opengl")) == self._convention
        return self._pose if is_own else self._pose * _FLIP_Y_AND_Z + 0.0

    def project(self, points: ArrayLike) -> checks.Floats:
        """Projects world-space points, (P, 3), to pixels (x, y), as (P, 2) or (N, P, 2).

        A point behind a pinhole camera gives NaN, as does one beyond the angle at which a lens's polynomial turns back.
        """
        pose = self.pose("opencv")
        seen = (checks.array(points, "points", (None, 3)) - pose[..., None, :3, 3]) @ pose[..., :3, :3]
        if self._intrinsics is None:
            scale = self._size[1] / (self.orthographic_height or 1)
            return np.asarray(seen[..., :2] * scale + (np.array(self._size) - 1) / 2)
        x, y = _lens.shown_at(self._model, self._distortion, seen)
        bent = np.stack([x, y, np.ones_like(x)], axis=-1)
        return np.asarray(bent @ np.swapaxes(self._intrinsics, -1, -2))[..., :2]

    def __len__(self) -> int:
        return math.prod(self._count)

    def __getitem__(self, index: int | slice | NDArray[np.integer[Any]]) -> "Camera":
        """Selects one or several of the N cameras."""
        arguments = self.__getstate__()
        for name, shape in (("pose", (4, 4)), ("intrinsics", (3, 3)), ("distortion", self._distortion.shape[-1:])):
            if arguments[name] is not None:
                arguments[name] = arguments[name].reshape(-1, *shape)[index]
        return Camera(**arguments)

    def __getstate__(self) -> dict[str, Any]:
        height, near, far = self._lengths
        return {
            "pose": self._pose,
            "intrinsics": self._intrinsics,
            "size": self._size,
            "convention": self._convention,
            "model": self._model,
            "distortion": None if height or not self._distortion.size else self._distortion,
            "near": near,
            "far": far,
            "orthographic_height": height,
            "visibility_mask": self._mask,
            "post_materials": json.loads(self._materials or "[]"),
        }

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        Camera.__init__(self, **arguments)

    def __repr__(self) -> str:
        return f"<{len(self)} oriel.Camera of {self._size[0]}x{self._size[1]}>"


Sensor: TypeAlias = Camera | Lidar


def checked_sensor(value: object, name: str) -> Sensor:
    return value if isinstance(value, Lidar) else checks.instance(value, name, Camera)


def _cross(first: checks.Floats, second: checks.Floats) -> checks.Floats:
    """As `np.cross`, which takes ten times as long for one camera."""
    return first[..., _NEXT] * second[..., _PREVIOUS] - first[..., _PREVIOUS] * second[..., _NEXT]


def _unit(vectors: checks.Floats, fault: str) -> checks.Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    if not lengths.all():
        raise ValueError(fault)
    return np.asarray(vectors / lengths)


def _checked_intrinsics(value: ArrayLike) -> checks.Floats:
    matrices = checks.array(value, "intrinsics", (3, 3), (None, 3, 3))
    has_form = (matrices[..., [0, 1, 2, 2, 2], [1, 0, 0, 1, 2]] == (0, 0, 0, 0, 1)).all()
    if not has_form or not (matrices[..., [0, 1], [0, 1]] > 0).all():
        raise ValueError("intrinsics must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with fx and fy above 0")
    return matrices
