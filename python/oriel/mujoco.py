"""Draws the models of MuJoCo, which this module imports. See docs/reference/mujoco.md.

bridge = oriel.mujoco.Bridge(model, count=1024, size=(128, 128))
images = bridge.render(data)
"""

import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

try:
    import mujoco
except ModuleNotFoundError as error:
    if error.name != "mujoco":
        raise
    raise ModuleNotFoundError("oriel.mujoco needs MuJoCo: pip install mujoco", name="mujoco") from None

from . import _checks as checks
from ._camera import Camera
from ._entity import Entity
from ._mujoco_cameras import BodyChoice, CameraChoice, Size, mounted_cameras
from ._mujoco_scene import ModelScene
from ._mujoco_state import State
from ._scene import Scene
from ._worlds import Worlds

__all__ = ["Bridge"]


class Bridge:
    """`Worlds` made from a MuJoCo model, which are posed from its data.

    In the pictures, `ids` is the index of a geom plus 1, and `classes` is that of its body plus 1. The model is read
    once, so later changes to it do not show.

    Args:
        model: A `mujoco.MjModel`.
        count: The number of worlds.
        cameras: The name or the index of one of the model's cameras, or a `Camera` or a `Lidar`, or a list of those
            with one size. A dict of those gives named groups. The default is all of the model's cameras, or if it has
            none, the view with which MuJoCo's viewer opens.
        size: (width, height) for the model's cameras, or a dict of those by group. The default is a camera's own
            `resolution`, or else the model's offscreen size.
        mounts: The name or the index of the body that a `Camera` or a `Lidar` rides on, or a list with one or None
            for each entry of `cameras`, or a dict of those by group.
        groups: The groups of geoms to draw, from 0 to 5.
        prepare: Is called with the scene before it is repeated, to change it or to add to it.
        options: The other arguments of `Worlds`, such as `outputs`, `settings` and `renderer`.

    Attributes:
        worlds: The worlds, whose `select` takes the entities below.
        scene: What every world shows at first. It has MuJoCo's axes, with +Z up.
        bodies: The entity of each body. The first is the scene's root.
        geoms: The entity of each geom, or None for one that is not drawn.
        lights: The entity of each light, or None for one that is off.
    """

    def __init__(
        self,
        model: mujoco.MjModel,
        count: int = 1,
        cameras: CameraChoice | Mapping[str, CameraChoice] | None = None,
        *,
        size: Size | Mapping[str, Size] | None = None,
        mounts: BodyChoice | Mapping[str, BodyChoice] = None,
        groups: Iterable[int] = (0, 1, 2),
        prepare: Callable[[Scene], object] | None = None,
        **options: Any,
    ) -> None:
        checks.instance(model, "model", mujoco.MjModel)
        if not isinstance(groups, Iterable):
            raise TypeError(f"groups must be a list of integers, not {type(groups).__name__}")
        source = ModelScene(
            model, {checks.integer(group, "each of groups", 0, mujoco.mjNGROUP - 1) for group in groups}
        )
        self.scene: Scene = source.scene
        self.bodies: list[Entity] = source.bodies
        self.geoms: list[Entity | None] = source.geoms
        self.lights: list[Entity | None] = source.lights

        mounted = mounted_cameras(source, cameras, mounts, size)
        for sensor, mount in itertools.chain(*mounted.values()):
            if isinstance(sensor, Camera):
                source.add_headlight(mount, sensor.pose("opengl").reshape(-1, 4, 4)[0])
                break
        if prepare is not None:
            prepare(self.scene)
        source.release_hidden_ids()
        sensors: Any = {key: [sensor for sensor, _ in group] for key, group in mounted.items()}
        riders: Any = {
            key: [mount for sensor, mount in group for _ in range(len(sensor))] for key, group in mounted.items()
        }
        self.worlds = Worlds(self.scene, count, sensors.get(None, sensors), mounts=riders.get(None, riders), **options)
        self._state = State(source, self.worlds)

    def update(self, data: Any, *, reset: Any = None) -> None:
        """Poses every world as `render` does, but draws nothing."""
        self._state.set(data, reset)

    def render(
        self,
        data: Any,
        *,
        reset: Any = None,
        to: Literal["numpy", "cuda"] | None = None,
        out: Mapping[str, Any] | None = None,
    ) -> Any:
        """Poses every world, and returns what `Worlds.render` returns.

        Args:
            data: An `MjData` for all worlds, a list with one for each, the data of MuJoCo Warp or MJX, or a dict of
                arrays with the same names. Its poses must be up to date, as they are after `mj_forward`.
            reset: A bool for each world, which is True if its episode has just begun. It then shows no motion.
            to: "numpy" or "cuda". The default is where `out` lies, or else where `data` does.
            out: As for `Worlds.render`.
        """
        is_on_gpu = self._state.set(data, reset)
        return self.worlds.render(to="cuda" if is_on_gpu and to is None and not out else to, out=out)

    def __repr__(self) -> str:
        return f"<oriel.mujoco.Bridge of {len(self.bodies)} bodies in {len(self.worlds)} worlds>"
