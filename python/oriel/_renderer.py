"""The renderer, and the functions that draw with a shared one."""

import os
import threading
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from . import _core, _devices
from ._camera import Camera, Sensor, checked_sensor
from ._images import LAYOUTS, CudaArray, Images, Output, statistics_of, wrap_array
from ._rays import RayHits, checked_rays
from ._scene import Scene
from ._settings import Settings, SettingsLike

if TYPE_CHECKING:
    from typing_extensions import Self

Outputs: TypeAlias = Output | Iterable[Output]


def checked_outputs(outputs: Outputs) -> list[str]:
    names = [outputs] if isinstance(outputs, str) or not isinstance(outputs, Iterable) else list(outputs)
    if not names:
        raise ValueError("outputs must name at least one")
    return list(dict.fromkeys(checks.choice(name, "each of outputs", LAYOUTS) for name in names))


def check_previous(previous: Camera | None, cameras: Sensor, count: tuple[int, ...]) -> None:
    if previous is not None and (
        len(checks.instance(previous, "previous", Camera)) not in (1, *count) or previous.size != cameras.size
    ):
        raise ValueError(f"previous is {previous}, which does not match {cameras}")


def checked_batch(scenes: Scene | Sequence[Scene], cameras: Sensor) -> tuple[list[Any], int]:
    """Returns the scenes as a list, and the number of pictures."""
    worlds = list(scenes) if isinstance(scenes, Iterable) and not isinstance(scenes, str) else [scenes]
    for index, scene in enumerate(worlds):
        if not isinstance(scene, Scene):
            checks.instance(scene, f"scenes[{index}]", Scene)
    count = max(len(worlds), len(checked_sensor(cameras, "cameras")))
    if {len(worlds), len(cameras)} - {1, count}:
        raise ValueError(f"scenes has {len(worlds)} and cameras {len(cameras)}; they must be as many, or one of them 1")
    return worlds, count


def batch_arguments(
    scenes: Sequence[Any],
    cameras: Sensor,
    count: tuple[int, ...],
    outputs: Outputs,
    settings: SettingsLike,
    previous: Camera | None,
    to: str,
    working_bytes: int,
    boxes: bool,
) -> tuple[Any, Any, Any, Any, _core.BatchOptions]:
    """Checks the arguments of a batch, and returns them as the engine takes them."""
    names = checked_outputs(outputs)
    for_cuda = checks.choice(to, "to", ("numpy", "cuda")) == "cuda"
    check_previous(previous, cameras, count)
    overrides = settings if isinstance(settings, Settings) else Settings(settings)
    return (
        [scene._native for scene in scenes],
        cameras._native,
        None if previous is None else previous._native,
        overrides._assignments(),
        _core.batch_options([_core.Output[name] for name in names], for_cuda, working_bytes, boxes),
    )


def batch_images(frame: _core.Frame, count: tuple[int, ...], size: tuple[int, int], *, boxes: bool) -> Images[Any]:
    arrays = {key.name: wrap_array(array, key.name, (*count, *size[::-1])) for key, array in frame.arrays().items()}
    description = statistics_of(frame, is_batch=bool(count))
    rows = [np.frombuffer(view, np.uint32).reshape(-1, 6) for view in frame.boxes()] if boxes else None
    return Images(arrays, count, lambda: description, rows)


class Renderer:
    """Draws scenes on one device, and keeps them uploaded between calls. Other Python threads run while it draws.

    Args:
        device: A number or "cuda:N" in CUDA's numbering, "gpu", "cpu" or a UUID. The default is CUDA's first device,
            or else any GPU, or else the CPU with a warning.
        validation: Runs Vulkan's validation layer, which is slow, and raises for any message.
    """

    def __init__(self, device: str | int | None = None, *, validation: bool = False) -> None:
        engine = _core.Engine()
        self._device = _devices.describe(engine.open(_devices.choose(device), bool(validation)))
        self._engine: _core.Engine | None = engine
        self._process = os.getpid()

    @property
    def device(self) -> _devices.Device:
        """The device that the renderer draws on."""
        return self._device

    def close(self) -> None:
        """Frees the renderer's resources on the device. Arrays that it has returned stay valid."""
        self._engine = None

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @overload
    def render(
        self,
        scene: Scene,
        camera: Sensor | None = ...,
        *,
        size: tuple[int, int] | None = ...,
        outputs: Outputs = ...,
        settings: SettingsLike = ...,
        previous: Camera | None = ...,
        to: Literal["numpy"] = ...,
    ) -> Images[NDArray[Any]]: ...
    @overload
    def render(
        self,
        scene: Scene,
        camera: Sensor | None = ...,
        *,
        size: tuple[int, int] | None = ...,
        outputs: Outputs = ...,
        settings: SettingsLike = ...,
        previous: Camera | None = ...,
        to: Literal["cuda"],
    ) -> Images[CudaArray]: ...
    def render(
        self,
        scene: Scene,
        camera: Sensor | None = None,
        *,
        size: tuple[int, int] | None = None,
        outputs: Outputs = "color",
        settings: SettingsLike = None,
        previous: Camera | None = None,
        to: str = "numpy",
    ) -> Images[Any]:
        """Draws one picture. On one device, the same arguments always give the same bytes.

        Args:
            scene: The scene to draw.
            camera: A `Camera` or a `Lidar`. The default is the scene's first camera, or else one that frames it.
            size: The picture's (width, height), only if no camera is given. The default is 1280x720.
            outputs: The names of the pictures to draw, such as "color", "depth" and "ids". `Images` lists them all.
            settings: Settings that override the scene's own.
            previous: The camera from which "motion" is measured.
            to: "numpy", or "cuda" for a `CudaArray`.
        """
        checks.instance(scene, "scene", Scene)
        if camera is None:
            camera = scene.camera() if size is None else scene.camera(size=size)
        elif size is not None and checks.size(size) != checked_sensor(camera, "camera").size:
            raise ValueError(f"size is {size}, but the camera's own is {camera.size}")
        if len(checked_sensor(camera, "camera")) > 1:
            raise ValueError(f"camera holds {len(camera)}; render_batch draws several")
        return self._draw([scene], camera, (), outputs, settings, previous, to, 0, False)

    @overload
    def render_batch(
        self,
        scenes: Scene | Sequence[Scene],
        cameras: Sensor,
        *,
        outputs: Outputs = ...,
        settings: SettingsLike = ...,
        previous: Camera | None = ...,
        to: Literal["numpy"] = ...,
        working_bytes: int = ...,
        boxes: bool = ...,
    ) -> Images[NDArray[Any]]: ...
    @overload
    def render_batch(
        self,
        scenes: Scene | Sequence[Scene],
        cameras: Sensor,
        *,
        outputs: Outputs = ...,
        settings: SettingsLike = ...,
        previous: Camera | None = ...,
        to: Literal["cuda"],
        working_bytes: int = ...,
        boxes: bool = ...,
    ) -> Images[CudaArray]: ...
    def render_batch(
        self,
        scenes: Scene | Sequence[Scene],
        cameras: Sensor,
        *,
        outputs: Outputs = "color",
        settings: SettingsLike = None,
        previous: Camera | None = None,
        to: str = "numpy",
        working_bytes: int = 0,
        boxes: bool = False,
    ) -> Images[Any]:
        """Draws N pictures at once, each equal to what `render` gives. Unlisted arguments are as for `render`.

        Args:
            scenes: One scene for all cameras, or one scene for each camera.
            cameras: A `Camera` of N, such as `Camera.stack` makes, or one camera for all scenes.
            working_bytes: Roughly how much device memory to draw with, not counting the scenes and the results. A
                larger batch is drawn in parts. The default is a quarter of the device's memory, up to 3 GiB.
            boxes: Counts each object's box and area on the device, for `Images.boxes`. It needs the output "ids".
        """
        worlds, count = checked_batch(scenes, cameras)
        working_bytes = checks.integer(working_bytes, "working_bytes", most=2**63)
        return self._draw(worlds, cameras, (count,), outputs, settings, previous, to, working_bytes, bool(boxes))

    def warm_up(
        self,
        scenes: Scene | Sequence[Scene],
        cameras: Sensor,
        *,
        outputs: Outputs = "color",
        settings: SettingsLike = None,
        previous: Camera | None = None,
        to: str = "numpy",
        boxes: bool = False,
    ) -> None:
        """Uploads scenes and compiles pipelines, for `render` or `render_batch` with these arguments.

        It draws nothing, and returns when all is ready.
        """
        worlds, count = checked_batch(scenes, cameras)
        engine = self._open_engine()
        engine.warm_up(*batch_arguments(worlds, cameras, (count,), outputs, settings, previous, to, 0, bool(boxes)))

    @overload
    def cast_rays(
        self,
        scene: Scene,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        lengths: ArrayLike | None = ...,
        viewpoint: ArrayLike | None = ...,
        to: Literal["numpy"] = ...,
    ) -> RayHits[NDArray[Any]]: ...
    @overload
    def cast_rays(
        self,
        scene: Scene,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        lengths: ArrayLike | None = ...,
        viewpoint: ArrayLike | None = ...,
        to: Literal["cuda"],
    ) -> RayHits[CudaArray]: ...
    def cast_rays(
        self,
        scene: Scene,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        lengths: ArrayLike | None = None,
        viewpoint: ArrayLike | None = None,
        to: str = "numpy",
    ) -> RayHits[Any]:
        """Traces rays on the device. They meet both sides of the triangles that "ids" can show, but not water.

        Args:
            scene: The scene to trace them through.
            origins: Points of the shape (..., 3). They broadcast with `directions` and `lengths`.
            directions: Vectors of the shape (..., 3), of any length but 0.
            lengths: How far each ray reaches, in metres. The default is no limit.
            viewpoint: The place that chooses the detail of terrain and the instances of scatter, as a camera's would.
                The default is the first origin.
            to: "numpy", or "cuda" for a `CudaArray`.
        """
        engine = self._open_engine()
        native = checks.instance(scene, "scene", Scene)._native
        for_cuda = checks.choice(to, "to", ("numpy", "cuda")) == "cuda"
        shape, starts, ways, ends = checked_rays(origins, directions, lengths)
        eye = None if viewpoint is None else checks.vector(viewpoint, "viewpoint")
        results = engine.cast_rays(native, starts, ways, ends, eye, for_cuda).get().arrays()
        return RayHits(*(wrap_array(results[_core.Output[name]], name, shape) for name in ("depth", "normal", "ids")))

    def _open_engine(self) -> _core.Engine:
        engine = self._engine
        if engine is None:
            raise _core.Error("the renderer is closed")
        if self._process != os.getpid():
            raise _core.Error('a renderer does not survive a fork; start processes with "spawn", and open one in each')
        return engine

    def _draw(
        self,
        scenes: Sequence[Any],
        cameras: Sensor,
        count: tuple[int, ...],
        outputs: Outputs,
        settings: SettingsLike,
        previous: Camera | None,
        to: str,
        working_bytes: int,
        boxes: bool,
    ) -> Images[Any]:
        engine = self._open_engine()
        arguments = batch_arguments(scenes, cameras, count, outputs, settings, previous, to, working_bytes, boxes)
        pending = engine.submit_batch(*arguments, True)
        return batch_images(pending.get(), count, cameras.size, boxes=boxes)


_shared: dict[str | int | None, Renderer] = {}
_opening = threading.Lock()


def _forget_shared_renderers() -> None:
    """Resets the shared renderers and their lock in a forked child.

    The child cannot use those renderers, and the thread that may hold the lock does not exist in it.
    """
    global _opening
    _opening = threading.Lock()
    _shared.clear()


os.register_at_fork(after_in_child=_forget_shared_renderers)


def shared_renderer(device: str | int | None) -> Renderer:
    with _opening:
        if device not in _shared:
            _shared[device] = Renderer(device)
        return _shared[device]


def render(
    scene: Scene,
    camera: Sensor | None = None,
    *,
    size: tuple[int, int] | None = None,
    outputs: Outputs = "color",
    settings: SettingsLike = None,
    previous: Camera | None = None,
    device: str | int | None = None,
) -> Images[NDArray[Any]]:
    """Calls `Renderer.render` on a shared renderer that is kept for each `device`. The arrays are NumPy's."""
    return shared_renderer(device).render(
        scene, camera, size=size, outputs=outputs, settings=settings, previous=previous
    )


def render_batch(
    scenes: Scene | Sequence[Scene],
    cameras: Sensor,
    *,
    outputs: Outputs = "color",
    settings: SettingsLike = None,
    previous: Camera | None = None,
    device: str | int | None = None,
) -> Images[NDArray[Any]]:
    """Calls `Renderer.render_batch` on a shared renderer that is kept for each `device`. The arrays are NumPy's."""
    return shared_renderer(device).render_batch(scenes, cameras, outputs=outputs, settings=settings, previous=previous)
