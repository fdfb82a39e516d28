"""Many copies of one scene, whose differences live on the device."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as checks
from . import _core
from ._assets import Mesh, Texture
from ._camera import Convention
from ._entity import Entity
from ._given_arrays import ArrayIntake, is_on_gpu
from ._images import LAYOUTS, Images, statistics_of, wrap_array
from ._model import Model
from ._renderer import Outputs, Renderer, checked_outputs, shared_renderer
from ._scene import Scene
from ._settings import Settings, SettingsLike
from ._world_cameras import CameraList, MountList, camera_groups

_Shape: TypeAlias = tuple[int, ...]

_PROPERTIES = {**_core.WorldProperty.__members__, "K": _core.WorldProperty.intrinsics}
_WHOLE_NUMBERS = ("visible", "texture", "mesh", "choice")


def _listed(values: Any, name: str, *kinds: type) -> list[Any]:
    """Returns the native handles of one thing or several."""
    items = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    for index, item in enumerate(items):
        if not isinstance(item, kinds):
            checks.instance(item, f"{name}[{index}]", kinds[0])
    return [item._native for item in items]


class Selection:
    """Some entities of a scene, in every one of its `Worlds`. `Worlds.select` makes it."""

    def __init__(self, worlds: "Worlds", native: _core.WorldSelection, count: int) -> None:
        self._worlds = worlds
        self._native = native
        self._count = count

    def set(
        self,
        *,
        pose: Any = None,
        rotation: Any = None,
        direction: Any = None,
        scale: Any = None,
        visible: Any = None,
        tint: Any = None,
        emission: Any = None,
        data: Any = None,
        base_color: Any = None,
        roughness: Any = None,
        metallic: Any = None,
        texture: Any = None,
        mesh: Any = None,
        light_color: Any = None,
        light_intensity: Any = None,
        light_range: Any = None,
        joints: Any = None,
        joint_names: Iterable[str] = (),
        worlds: Any = None,
        quaternions: Literal["xyzw", "wxyz"] = "xyzw",
        teleport: bool = False,
    ) -> None:
        """Changes the properties that are given. If one is refused, nothing changes.

        An array has the shape (worlds, entities), followed by that of one value. Either of the two axes may have the
        length 1. Both may be left out, and so may the second if there is one entity. The arrays may be changed as soon
        as the call returns.

        Args:
            pose: In the parent's space: a position (3,), a position and a quaternion (7,), or a matrix (4, 4). A pose
                that is not finite hides its entity, and is counted in `Statistics.invalid_poses`.
            rotation: Replaces the rotation of the pose: a quaternion (4,), or a matrix (3, 3).
            direction: Likewise, so that -Z points along a vector, (3,), and X is level.
            scale: One number, or (3,). It applies before the pose.
            visible: A bool, for an entity and its descendants.
            tint: Multiplies the base colour, (3,), or the alpha too, (4,). From 0 to 1.
            emission: Is added to the emitted light: (3,), in nits.
            data: What material graphs read as `instance_data`: (4,).
            base_color: Replaces the factor of each of an entity's materials: (3,).
            roughness: Likewise, one number.
            metallic: Likewise, one number.
            texture: Replaces their base colour texture: an index into the selection's `textures`, or -1 for their own.
            mesh: Replaces the geometry: an index into the selection's `meshes`, or -1 for the entity's own.
            light_color: Of an entity's own light: (3,).
            light_intensity: Likewise, one number in lux or candela.
            light_range: Likewise, one number in metres, where 0 is unlimited.
            joints: Of a robot: a position for each of its `Model.robot_joints`, in radians or metres. One that is not
                finite hides its link, and is counted in `Statistics.invalid_poses`.
            joint_names: The joint of each of those positions, if they are fewer or in another order.
            worlds: The worlds to change, if not all: indices, one for each row of the arrays, or a mask of bools, for
                arrays that have a row for every world.
            quaternions: The order of a quaternion's numbers. MuJoCo and Isaac Lab have "wxyz".
            teleport: Makes the change a jump, as when an episode begins, which gives no motion and no motion blur.
        """
        values = {"pose": pose, "scale": scale, "visible": visible, "tint": tint, "emission": emission, "data": data}
        values |= {"base_color": base_color, "roughness": roughness, "metallic": metallic, "texture": texture}
        values |= {"mesh": mesh, "light_color": light_color, "light_intensity": light_intensity}
        values |= {"light_range": light_range, "joints": joints, "rotation": rotation, "direction": direction}
        if isinstance(joint_names, str):
            raise TypeError("joint_names must be a list of names, not one str")
        names = [checks.instance(name, "each of joint_names", str) for name in joint_names]
        update = self._worlds._update(values, worlds, quaternions, joint_names=names, teleport=teleport)
        self._worlds._change(self._worlds._native.set, self._native, update)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<oriel.Selection of {self._count} entities in {len(self._worlds)} worlds>"


class Worlds:
    """One scene, repeated, for a simulator that draws many worlds in each step.

    The worlds begin as the scene stands, and do not follow later changes to its entities. Their state is set from the
    arrays of NumPy, or of PyTorch, JAX, CuPy or Warp on the GPU. No world shares light or shadow with another.

    Args:
        scene: What every world shows at first.
        count: The number of worlds.
        cameras: The cameras that every world has: a `Camera` of one or several, or a list of them with one size. A dict
            of those gives named groups, whose sizes may differ.
        mounts: The entity that the cameras ride on, or a list with an entity or None for each, or a dict of those by
            group. The pose of a camera that rides is in its entity's space.
        outputs: The pictures to draw, as for `Renderer.render`.
        settings: Settings that override the scene's own. A pixel has one sample, unless these give more.
        renderer: The renderer to draw with. The default is the shared one of `oriel.render`.
        environments: The .hdr or .exr files among which `set_environment` chooses.
        meter_each_view: If False, an automatic exposure is metered once and then holds for every picture.
        working_bytes: Roughly how much device memory to draw with. The default is 1 GiB.
    """

    def __init__(
        self,
        scene: Scene,
        count: int,
        cameras: CameraList | Mapping[str, CameraList],
        *,
        mounts: MountList | Mapping[str, MountList] = None,
        outputs: Outputs = "color",
        settings: SettingsLike = None,
        renderer: Renderer | None = None,
        environments: Iterable[checks.FilePath] = (),
        meter_each_view: bool = False,
        working_bytes: int = 0,
    ) -> None:
        checks.instance(scene, "scene", Scene)
        self._count = checks.integer(count, "count", 1, 65535)
        self._groups = camera_groups(cameras, mounts)
        self._outputs = {name: _core.Output[name] for name in checked_outputs(outputs)}
        self._group_outputs = {
            key: list(filter(group.gives, self._outputs.values())) for key, group in self._groups.items()
        }
        self._renderer = shared_renderer(None) if renderer is None else checks.instance(renderer, "renderer", Renderer)
        if isinstance(environments, str) or not isinstance(environments, Iterable):
            raise TypeError(f"environments must be a list of paths, not {type(environments).__name__}")
        options = _core.worlds_options(
            self._count,
            [(group.cameras, group.mounts) for group in self._groups.values()],
            list(self._outputs.values()),
            bool(meter_each_view),
            [checks.path(file, "each of environments") for file in environments],
            checks.integer(working_bytes, "working_bytes", most=2**63),
        )
        assignments = Settings(settings)._assignments()
        self._native = _core.Worlds.create(self._renderer._open_engine(), scene._native, options, assignments)
        self._intake = ArrayIntake()
        self._cuda_device: int | None = None  # once a step has gone there

    @property
    def exposure(self) -> float | None:
        """What every linear picture is multiplied by before the tone curve; None if each view is metered."""
        return self._native.exposure()

    def select(
        self,
        entities: Entity | Iterable[Entity],
        *,
        meshes: Iterable[Mesh | Model] = (),
        textures: Iterable[Texture] = (),
    ) -> Selection:
        """Lets entities of the scene differ between worlds. Their descendants follow them.

        Args:
            entities: Entities that have nothing but geometry, a light and a camera. The same goes for descendants.
            meshes: What they may show in place of their own geometry. A mesh takes its entity's material, and a model
                brings its own.
            textures: The base colour textures that they may choose among.
        """
        natives = _listed(entities, "entities", Entity)
        choices = _listed(meshes, "meshes", Mesh, Model), _listed(textures, "textures", Texture)
        return Selection(self, self._native.select(self._renderer._open_engine(), natives, *choices), len(natives))

    def set_cameras(
        self,
        *,
        pose: Any = None,
        rotation: Any = None,
        K: Any = None,
        group: str | None = None,
        worlds: Any = None,
        quaternions: Literal["xyzw", "wxyz"] = "xyzw",
        convention: Convention = "opengl",
        teleport: bool = False,
    ) -> None:
        """Changes cameras. The arrays have the shape (worlds, cameras, ...), and are otherwise as for `Selection.set`.

        Args:
            pose: From the camera's space to the world's, or to its mount's: (3,), (7,) or (4, 4).
            rotation: Replaces the rotation of the pose: (4,) or (3, 3).
            K: OpenCV's camera matrix, (3, 3).
            group: The key of the cameras, if they were given as a dict.
            convention: The camera's axes. "opengl" is X right, Y up, Z back; "opencv" is X right, Y down, Z ahead.
        """
        if group not in self._groups:
            raise ValueError(f"group must be one of {list(self._groups)}, not {group!r}")
        update = self._update(
            {"pose": pose, "rotation": rotation, "K": K}, worlds, quaternions, convention, teleport=teleport
        )
        self._change(self._native.set_cameras, update, list(self._groups).index(group))

    def set_environment(
        self,
        *,
        choice: Any = None,
        intensity: Any = None,
        rotation_degrees: Any = None,
        rotation_radians: Any = None,
        worlds: Any = None,
    ) -> None:
        """Changes the environment. Each argument is one number, or has one for each world.

        Args:
            choice: An index into the worlds' `environments`, or -1 for the scene's own.
            intensity: Multiplies its light.
            rotation_degrees: About the up axis. `rotation_radians` may be given in its place.
            worlds: As for `Selection.set`.
        """
        values = {"choice": choice, "intensity": intensity}
        values |= {"rotation_degrees": rotation_degrees, "rotation_radians": rotation_radians}
        self._change(self._native.set_environment, self._update(values, worlds))

    def set_time(self, seconds: float) -> None:
        """Sets the clock of animations, water and particles, which all worlds share."""
        self._change(self._native.set_time, checks.number(seconds, "seconds"))

    def set_viewpoints(self, points: ArrayLike) -> None:
        """Chooses the places, (N, 3), around which terrain has its detail and scatter is made, for all worlds.

        At first, they are where the cameras began.
        """
        self._change(self._native.set_viewpoints, checks.array(points, "points", (None, 3)).tolist())

    def render(self, *, to: Literal["numpy", "cuda"] | None = None, out: Mapping[str, Any] | None = None) -> Any:
        """Draws every camera of every world. Motion is measured from the call before.

        It returns `Images` of the shape (worlds, cameras, H, W, ...), or for groups of cameras, a dict of those.

        Args:
            to: "numpy", or "cuda", which returns without waiting. The default is where `out` lies, or else "numpy".
            out: Contiguous arrays that are to receive some outputs, by the outputs' names; for groups, a dict of such
                dicts. Later work on their library's current stream follows the drawing. A tensor that was made from an
                earlier result is drawn into, and any other is copied to.
        """
        targets = self._targets(out)
        on_gpu = {name: is_on_gpu(array, f"out[{name!r}]") for group in targets for name, array in group.items()}
        for_cuda = any(on_gpu.values()) if to is None else checks.choice(to, "to", ("numpy", "cuda")) == "cuda"
        for name, is_there in on_gpu.items():
            if is_there != for_cuda:
                raise ValueError(
                    f"out[{name!r}] is on the wrong device: the pictures go to the {'GPU' if for_cuda else 'CPU'}"
                )
        shapes: list[_Shape] = [(self._count, len(group.mounts), *group.size[::-1]) for group in self._groups.values()]
        images = self._render_to_cuda(shapes, targets) if for_cuda else self._render_to_host(shapes, targets)
        return images[0] if None in self._groups else dict(zip(self._groups, images, strict=True))

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> NoReturn:
        raise TypeError("Worlds cannot be copied, or sent to another process; make them there")

    def __repr__(self) -> str:
        cameras = sum(len(group.mounts) for group in self._groups.values())
        return f"<oriel.Worlds: {self._count}, with {cameras} cameras each>"

    def _update(
        self,
        values: Mapping[str, Any],
        worlds: Any,
        quaternions: str = "xyzw",
        convention: str = "opengl",
        joint_names: Iterable[str] = (),
        *,
        teleport: bool = False,
    ) -> _core.WorldUpdate:
        arrays = {
            _PROPERTIES[name]: self._intake.source(value, name, is_real=name not in _WHOLE_NUMBERS)
            for name, value in values.items()
            if value is not None
        }
        if isinstance(worlds, slice):
            worlds = np.arange(self._count)[worlds]
        return _core.world_update(
            arrays,
            None if worlds is None else self._intake.source(worlds, "worlds", is_real=False),
            checks.choice(quaternions, "quaternions", ("xyzw", "wxyz")) == "wxyz",
            checks.choice(convention, "convention", ("opencv", "opengl")) == "opencv",
            list(joint_names),
            bool(teleport),
        )

    def _change(self, function: Callable[..., None], *arguments: object) -> None:
        try:
            function(self._renderer._open_engine(), *arguments)
        except BaseException:
            self._intake.forget_stream()
            raise

    def _step(
        self, shapes: list[_Shape], targets: list[dict[_core.Output, _core.GivenArray]], *, for_cuda: bool
    ) -> tuple[_core.PendingFrame, list[dict[str, Any]]]:
        _stream, handle = self._intake.take_stream(self._cuda_device)
        outputs = list(self._group_outputs.values())
        pending, drawn = self._native.render(self._renderer._open_engine(), for_cuda, outputs, targets, handle)
        self._intake.end_step(pending)
        if for_cuda:
            self._cuda_device = drawn[0][outputs[0][0]].cuda_device()
        return pending, [
            {output.name: wrap_array(native, output.name, shape) for output, native in natives.items()}
            for natives, shape in zip(drawn, shapes, strict=True)
        ]

    def _render_to_cuda(self, shapes: list[_Shape], targets: list[dict[str, Any]]) -> list[Images[Any]]:
        given = [
            {self._outputs[name]: self._intake.target(array, f"out[{name!r}]") for name, array in group.items()}
            for group in targets
        ]
        pending, drawn = self._step(shapes, given, for_cuda=True)
        return [
            Images(arrays | own, shape[:2], lambda: statistics_of(pending.get(), is_batch=False))
            for arrays, own, shape in zip(drawn, targets, shapes, strict=True)
        ]

    def _render_to_host(self, shapes: list[_Shape], targets: list[dict[str, Any]]) -> list[Images[Any]]:
        views = [
            {name: _host_target(array, name, shape) for name, array in group.items()}
            for group, shape in zip(targets, shapes, strict=True)
        ]
        pending, drawn = self._step(shapes, [{}] * len(shapes), for_cuda=False)
        for group, arrays in zip(views, drawn, strict=True):
            for name, view in group.items():
                view[...] = arrays[name]
        description = statistics_of(pending.get(), is_batch=False)
        return [
            Images(arrays | own, shape[:2], lambda: description)
            for arrays, own, shape in zip(drawn, targets, shapes, strict=True)
        ]

    def _targets(self, out: Mapping[str, Any] | None) -> list[dict[str, Any]]:
        """Returns the arrays of each group."""
        if out is None:
            return [{}] * len(self._groups)
        groups: Any = {None: out} if None in self._groups else out
        if not isinstance(groups, Mapping) or not all(isinstance(arrays, Mapping) for arrays in groups.values()):
            raise TypeError("out must be a dict from outputs to arrays, or for groups of cameras, a dict of those")
        for key, arrays in groups.items():
            if key is not None:
                checks.choice(key, "each key of out", self._groups)
            for name in arrays:
                checks.choice(name, "each output in out", [output.name for output in self._group_outputs[key]])
        return [dict(groups.get(key, {})) for key in self._groups]


def _host_target(array: Any, output: str, pixels: tuple[int, ...]) -> Any:
    """Returns a NumPy array that shares the memory of a caller's."""
    name, (dtype, channels) = f"out[{output!r}]", LAYOUTS[output]
    view = np.asarray(array) if hasattr(array, "__array__") or hasattr(array, "__array_interface__") else None
    if view is None or not view.flags.writeable:
        raise TypeError(f"{name} must be an array that can be written")
    if view.shape != pixels + channels:
        raise ValueError(f"{name} has the shape {view.shape}, but must have {pixels + channels}")
    if view.dtype != dtype and not (view.dtype == np.int32 and dtype == np.uint32):
        raise TypeError(f"{name} has the wrong type: it must hold {dtype}")
    return view
