"""The results of drawing."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _checks as checks
from . import _core

type Output = Literal["color", "linear", "depth", "normal", "ids", "classes", "motion"]


def _layout(output: _core.Output) -> tuple[np.dtype[Any], tuple[int, ...]]:
    number, channels = _core.layout_of(output)
    return np.dtype(number), (channels,) if channels > 1 else ()


# The type of each output's numbers, and its trailing axes.
LAYOUTS = {output.name: _layout(output) for output in _core.Output}

_DLPACK_CUDA = 2
_LEGACY_DEFAULT_STREAM = 1
_MOST_SHOWN = 64


def save(picture: NDArray[Any], output: str, file: checks.FilePath, *, has_alpha: bool = False) -> None:
    """Writes one picture. With `has_alpha`, a PNG has four channels even if every pixel is opaque."""
    _core.save_picture(np.ascontiguousarray(picture), _core.Output[output], checks.path(file, "file"), has_alpha)


class Picture(np.ndarray[Any, np.dtype[np.uint8]]):
    """An array of colours that displays itself in a notebook. Arithmetic on it gives a plain array."""

    def __array_wrap__(self, array: NDArray[Any], context: Any = None, return_scalar: bool = False, /) -> Any:
        return array[()] if array.ndim == 0 else array.view(np.ndarray)

    def _repr_png_(self) -> bytes | None:
        if self.dtype != np.uint8 or self.ndim not in (3, 4) or self.shape[-1] not in (3, 4) or self.size == 0:
            return None
        tiles = np.asarray(self)[:_MOST_SHOWN] if self.ndim == 4 else np.asarray(self)[None]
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
        return _DLPACK_CUDA, self._native.cuda_device() or 0

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        if copy or (dl_device is not None and tuple(dl_device) != self.__dlpack_device__()):
            raise BufferError("a CudaArray is only shared where it lies; copy the tensor that is made from it")
        if stream != -1:
            self._native.hand_to_stream(stream or _LEGACY_DEFAULT_STREAM)
        return self._native.to_capsule(_core.Output[self._output], self.shape)

    def __array__(self, *args: object, **keywords: object) -> NoReturn:
        raise TypeError('a CudaArray lies on the GPU; pass it to from_dlpack, or render with to="numpy"')

    def __repr__(self) -> str:
        return f"<oriel.CudaArray {self.shape} {self.dtype} on cuda:{self.__dlpack_device__()[1]}>"


@dataclass(frozen=True)
class Statistics:
    """What a call cost, and what was chosen for its views.

    The milliseconds of each pass are 0 without the setting `debug.time_passes`. The last three fields are numbers, or
    for a batch, (N,) arrays.

    Attributes:
        exposure: What the linear picture was multiplied by before the tone curve.
        lod_error_pixels: The largest error that any geometry was allowed; 0 if all of it follows its source.
        mesh_error_pixels: The same for meshes alone, without terrain and scatter.
    """

    gpu_ms: float
    cpu_ms: float
    gpu_memory_bytes: int
    triangles_rasterized: int
    passes: Mapping[str, float]
    exposure: float | NDArray[np.float32] = field(compare=False)
    lod_error_pixels: float | NDArray[np.float32] = field(compare=False)
    mesh_error_pixels: float | NDArray[np.float32] = field(compare=False)


class Images[Array]:
    """The outputs that were asked for. Each has the shape (H, W, ...), or (N, H, W, ...) from a batch.

    Only colour is anti-aliased. The other outputs come from one sample at each pixel's centre, and all except motion
    are 0 where nothing is hit.
    """

    def __init__(
        self, arrays: dict[str, Array], statistics: Statistics, *, is_batch: bool, has_alpha: NDArray[np.float32]
    ) -> None:
        self._arrays = arrays
        self._is_batch = is_batch
        self._has_alpha = has_alpha
        self.statistics = statistics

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
        """Metres along the camera's axis, as float32."""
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

    def save(self, file: checks.FilePath, output: Output = "color", index: int | None = None) -> None:
        """Writes colour as .png, or another output as .npy or .exr. `index` chooses a picture of a batch."""
        array = self._get(checks.choice(output, "output", LAYOUTS))
        if not isinstance(array, np.ndarray):
            raise TypeError('only what is rendered with to="numpy" can be saved')
        if self._is_batch != (index is not None):
            raise ValueError("index must be given for a batch, and only for one")
        view = 0 if index is None else checks.integer(index, "index", -len(array), len(array) - 1)
        save(array if index is None else array[view], output, file, has_alpha=bool(self._has_alpha[view]))

    def _repr_png_(self) -> bytes | None:
        color = self._arrays.get("color")
        return color._repr_png_() if isinstance(color, Picture) else None

    def __repr__(self) -> str:
        shapes = ", ".join(f"{name} {getattr(array, 'shape', '')}" for name, array in self._arrays.items())
        return f"<oriel.Images: {shapes}>"
