"""The results of drawing."""

import functools
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _checks as checks
from . import _core

Output: TypeAlias = Literal[
    "color",
    "linear",
    "depth",
    "normal",
    "ids",
    "classes",
    "motion",
    "albedo",
    "roughness",
    "metallic",
    "position",
    "camera_normal",
    "intensity",
    "object_position",
    "forward_motion",
    "forward_occlusion",
]


def _layout(output: _core.Output) -> tuple[np.dtype[Any], tuple[int, ...]]:
    number, channels = _core.layout_of(output)
    return np.dtype(number), (channels,) if channels > 1 else ()


# The type of each output's numbers, and its trailing axes.
LAYOUTS = {output.name: _layout(output) for output in _core.Output}

Array = TypeVar("Array")

DLPACK_CPU = 1
DLPACK_CUDA = 2
LEGACY_DEFAULT_STREAM = 1
_MOST_SHOWN = 64


def save(
    picture: NDArray[Any], output: str, file: checks.FilePath, *, has_alpha: bool = False, depth_unit: float = 0.001
) -> None:
    """Writes one picture. With `has_alpha`, a PNG has four channels even if every pixel is opaque."""
    _core.save_picture(
        np.ascontiguousarray(picture), _core.Output[output], checks.path(file, "file"), has_alpha, depth_unit
    )


class Picture(np.ndarray[Any, np.dtype[np.uint8]]):
    """An array of colours that displays itself in a notebook. Arithmetic on it gives a plain array."""

    def __array_wrap__(self, array: NDArray[Any], context: Any = None, return_scalar: bool = False, /) -> Any:
        return array[()] if array.ndim == 0 else array.view(np.ndarray)

    def _repr_png_(self) -> bytes | None:
        if self.dtype != np.uint8 or self.ndim not in (3, 4, 5) or self.shape[-1] not in (3, 4) or self.size == 0:
            return None
        tiles = np.asarray(self).reshape(-1, *self.shape[-3:])[:_MOST_SHOWN]
        count, height, width, channels = tiles.shape
        across = int(np.ceil(np.sqrt(count)))
        sheet = np.zeros((-(-count // across) * height, across * width, 4), np.uint8)
        for index, tile in enumerate(tiles):
            top, left = index // across * height, index % across * width
            sheet[top : top + height, left : left + width, 3] = 255
            sheet[top : top + height, left : left + width, :channels] = tile
        with tempfile.TemporaryDirectory() as folder:
            save(sheet, "color", Path(folder, "sheet.png"))
            return Path(folder, "sheet.png").read_bytes()


class CudaArray:
    """An array on the GPU, which the `from_dlpack` of PyTorch, JAX and CuPy takes without copying.

    Its memory stays valid while you hold the array or a tensor made from it, and after that until the work that was
    already queued has finished.
    """

    def __init__(self, native: _core.BatchArray, output: str, shape: tuple[int, ...]) -> None:
        self._native = native
        self._output = output
        self.shape = shape
        self.dtype = LAYOUTS[output][0]

    def __dlpack_device__(self) -> tuple[int, int]:
        return DLPACK_CUDA, self._native.cuda_device() or 0

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        output, own = _core.Output[self._output], self.__dlpack_device__()
        device = own if dl_device is None else tuple(dl_device)
        if device == (DLPACK_CPU, 0) and copy is not False:
            array = self._native.duplicate(False).to_numpy(output, self.shape)
            return array.__dlpack__() if max_version is None else array.__dlpack__(max_version=max_version)
        if device != own:
            raise BufferError(
                f"{self} is shared on its own device, or copied to the CPU, and not to dl_device {device}"
            )
        native = self._native.duplicate(True) if copy else self._native
        if stream != -1:
            native.hand_to_stream(stream or LEGACY_DEFAULT_STREAM)
        return native.to_capsule(output, self.shape)

    def __array__(self, *args: object, **keywords: object) -> NoReturn:
        raise TypeError('a CudaArray lies on the GPU; pass it to from_dlpack, or render with to="numpy"')

    def __repr__(self) -> str:
        return f"<oriel.CudaArray {self.shape} {self.dtype} on cuda:{self.__dlpack_device__()[1]}>"


def wrap_array(native: _core.BatchArray, output: str, pixels: tuple[int, ...]) -> Any:
    """Returns a `CudaArray` or a NumPy array, whose shape begins with `pixels`."""
    shape = (*pixels, *LAYOUTS[output][1])
    if native.cuda_device() is not None:
        return CudaArray(native, output, shape)
    array = native.to_numpy(_core.Output[output], shape)
    return array.view(Picture) if output == "color" else array


@dataclass(frozen=True)
class Statistics:
    """What a call cost, and what was chosen for its views.

    The milliseconds of each pass are 0 without the setting `debug.time_passes`. The exposure and the errors are
    numbers, or for a batch, (N,) arrays. For `Worlds` they are numbers, and the exposure is NaN if each view is
    metered.

    Attributes:
        exposure: What the linear picture was multiplied by before the tone curve.
        lod_error_pixels: The largest error that any geometry was allowed; 0 if all of it follows its source.
        mesh_error_pixels: The same for meshes alone, without terrain and scatter.
        invalid_poses: In a step of `Worlds`, the entities and cameras of all worlds whose pose or scale is not finite.
        refused_values: In such a step, the values from the GPU that were out of range, and were therefore skipped.
        pipelines_awaited: The pipelines that the call had to wait for, since they were not yet compiled.
    """

    gpu_ms: float
    cpu_ms: float
    gpu_memory_bytes: int
    triangles_rasterized: int
    passes: Mapping[str, float]
    exposure: float | NDArray[np.float32] = field(compare=False)
    lod_error_pixels: float | NDArray[np.float32] = field(compare=False)
    mesh_error_pixels: float | NDArray[np.float32] = field(compare=False)
    invalid_poses: int = 0
    refused_values: int = 0
    pipelines_awaited: int = 0


def statistics_of(frame: _core.Frame, *, is_batch: bool) -> tuple[Statistics, NDArray[np.float32]]:
    """Returns a frame's statistics, and whether each view has alpha."""
    gpu_ms, cpu_ms, memory_bytes, triangles, passes, views, *counts = frame.statistics()
    columns = np.frombuffer(views, np.float32).reshape(-1, 4).T
    exposure, lod_error, mesh_error = columns[:3] if is_batch else columns[:3, 0].tolist()
    costs = gpu_ms, cpu_ms, memory_bytes, triangles, passes
    return Statistics(*costs, exposure, lod_error, mesh_error, *counts), columns[3]


class Images(Generic[Array]):
    """The outputs that were asked for.

    Each has the shape (H, W, ...), or (N, H, W, ...) from a batch, or (worlds, cameras, H, W, ...) from `Worlds`.

    Only colour is anti-aliased. The other outputs come from one sample at each pixel's centre, and all except motion
    are 0 where nothing is hit.
    """

    def __init__(
        self,
        arrays: dict[str, Array],
        leading_shape: tuple[int, ...],
        describe: Callable[[], tuple[Statistics, NDArray[np.float32]]],
        boxes: list[NDArray[np.uint32]] | None = None,
    ) -> None:
        self._arrays = arrays
        self._leading_shape = leading_shape
        self._describe = describe
        self._boxes = boxes

    @functools.cached_property
    def _description(self) -> tuple[Statistics, NDArray[np.float32]]:
        return self._describe()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_description": self._description, "_describe": None}

    @property
    def statistics(self) -> Statistics:
        """What the pictures cost. After `Worlds.render(to="cuda")`, this waits until they are drawn."""
        return self._description[0]

    @property
    def boxes(self) -> list[NDArray[np.uint32]]:
        """For each view, a row (id, area, left, top, width, height) for each object that it shows, in pixels."""
        if self._boxes is None:
            raise AttributeError("boxes are only counted by render_batch with boxes=True")
        return self._boxes

    def _get(self, output: str) -> Array:
        if output not in self._arrays:
            raise AttributeError(f"{output!r} was not among the outputs, which were {list(self._arrays)}")
        return self._arrays[output]

    def __getitem__(self, output: Output) -> Array:
        """Any output, by its name."""
        return self._get(checks.choice(output, "output", LAYOUTS))

    @property
    def color(self) -> Array:
        """Tone-mapped sRGB with straight alpha, as 4 uint8 for each pixel."""
        return self._get("color")

    @property
    def linear(self) -> Array:
        """Premultiplied radiance before exposure and tone mapping, as 4 float32 for each pixel."""
        return self._get("linear")

    @property
    def depth(self) -> Array:
        """Metres along the camera's axis, as float32. For a fisheye, a panorama or a lidar, metres along the ray."""
        return self._get("depth")

    @property
    def normal(self) -> Array:
        """The unit normal in world space, as 3 float32 for each pixel."""
        return self._get("normal")

    @property
    def ids(self) -> Array:
        """The id of each pixel's object, as uint32. `Scene.object` looks it up."""
        return self._get("ids")

    @property
    def classes(self) -> Array:
        """The `SceneObject.class_id` of each pixel's object, as uint32."""
        return self._get("classes")

    @property
    def motion(self) -> Array:
        """The pixels that each point has moved right and down, as 2 float32 for each pixel.

        Motion is measured from `Scene.mark_previous` and from the `previous` camera.
        """
        return self._get("motion")

    @property
    def albedo(self) -> Array:
        """The material's linear base colour, as 3 float32 for each pixel."""
        return self._get("albedo")

    @property
    def roughness(self) -> Array:
        """The material's roughness, as float32."""
        return self._get("roughness")

    @property
    def metallic(self) -> Array:
        """How metallic the material is, as float32."""
        return self._get("metallic")

    @property
    def position(self) -> Array:
        """The point in world space, as 3 float32 for each pixel."""
        return self._get("position")

    @property
    def camera_normal(self) -> Array:
        """The unit normal with X right, Y down and Z ahead, as 3 float32 for each pixel."""
        return self._get("camera_normal")

    @property
    def intensity(self) -> Array:
        """What a lidar measures: the albedo's luminance times the cosine of incidence, as float32."""
        return self._get("intensity")

    @property
    def object_position(self) -> Array:
        """The point in the space of its object, in metres, as 3 float32 for each pixel.

        That is the space of the copy or the node that has its class, without its scale, as in `Instance.pose`.
        """
        return self._get("object_position")

    @property
    def forward_motion(self) -> Array:
        """For each pixel of the *previous* picture, the pixels that its point has since moved right and down."""
        return self._get("forward_motion")

    @property
    def forward_occlusion(self) -> Array:
        """For each pixel of the previous picture, 1 if its point is now hidden or outside the picture, as uint32."""
        return self._get("forward_occlusion")

    def save(
        self,
        file: checks.FilePath,
        output: Output = "color",
        index: int | tuple[int, int] | None = None,
        *,
        depth_unit: float = 0.001,
    ) -> None:
        """Writes colour as .png or .jpg, or another output as .npy or .exr.

        A JPEG has no alpha, so its picture lies over black. An output of a single channel can be a 16-bit .png too.

        `index` chooses a picture of a batch, or a (world, camera) of `Worlds`. `depth_unit` is the metres of one level
        of a PNG.
        """
        array = self._get(checks.choice(output, "output", LAYOUTS))
        if not isinstance(array, np.ndarray):
            raise TypeError('only what is rendered with to="numpy" can be saved')
        given = () if index is None else index if isinstance(index, tuple) else (index,)
        if len(given) != len(self._leading_shape):
            raise ValueError("index must be given for a batch, as (world, camera) for worlds, and only for those")
        place = tuple(checks.integer(i, "index", -n, n - 1) for i, n in zip(given, self._leading_shape, strict=True))
        has_alpha = bool(self._description[1][place[0] if len(place) == 1 else 0])
        save(array[place], output, file, has_alpha=has_alpha, depth_unit=checks.positive(depth_unit, "depth_unit"))

    def _repr_png_(self) -> bytes | None:
        color = self._arrays.get("color")
        return color._repr_png_() if isinstance(color, Picture) else None

    def __repr__(self) -> str:
        shapes = ", ".join(f"{name} {getattr(array, 'shape', '')}" for name, array in self._arrays.items())
        return f"<oriel.Images: {shapes}>"
