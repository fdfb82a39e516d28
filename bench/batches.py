"""Times camera batches from Python, by the wall clock. See docs/reference/performance.md."""

import argparse
import itertools
import json
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import oriel

SIZE = (128, 128)
SUN = np.array([1, 2, 1.5])
PLAIN = oriel.Settings(
    {
        "antialiasing": {"samples": 1, "mode": "none"},
        "shadows.enabled": False,
        "gtao.enabled": False,
        "ssr.enabled": False,
    }
)
SHADED = oriel.Settings(
    PLAIN, shadows={"enabled": True, "fit": "scene", "scene_resolution": 256}, gtao={"enabled": True}
)
FULL = oriel.Settings({"antialiasing.samples": 1})
ALL: tuple[Any, ...] = ("color", "depth", "ids")


@dataclass
class Case:
    """`pose` gives a step's cameras, and moves what moves. It is timed too."""

    name: str
    scenes: oriel.Scene | list[oriel.Scene]
    pose: Callable[[int], oriel.Camera]
    settings: oriel.Settings
    outputs: tuple[Any, ...] = ALL
    to: Any = "cuda"


def lit(scene: oriel.Scene, data: Path) -> oriel.Scene:
    scene.set_environment(data / "env/noon_grass_512.hdr")
    scene.add("sun", light={"type": "directional", "intensity": 2}, position=SUN, look_at=(0, 0, 0))
    return scene


def circling_eye(step: int, size: tuple[int, int] = (1920, 1080)) -> oriel.Camera:
    return oriel.Camera.look_at((6 + np.cos(step / 9), 8, 13 + np.sin(step / 9)), (-3, 5, -5), size, fov_degrees=60)


def room_cases(data: Path, count: int) -> Iterator[Case]:
    room = lit(oriel.Scene.load(data / "scenes/room.glb"), data)
    random = np.random.default_rng(1)
    eyes = random.uniform((-6, 4, -5), (6, 10, 13), (count, 3))
    # The room has no wall towards +Z, and a view of the sky alone would cost little.
    bearings = random.uniform(0.6 * np.pi, 1.4 * np.pi, count)

    def pose(step: int) -> oriel.Camera:
        turned = bearings + 0.3 * np.sin(step / 3)
        ahead = np.stack([np.sin(turned), np.full(count, -0.25), np.cos(turned)], axis=1)
        return oriel.Camera.look_at(eyes + ahead, eyes + 2 * ahead, SIZE, fov_degrees=60)

    yield Case("batch", room, pose, PLAIN)
    yield Case("batch-labels", room, pose, PLAIN, ("depth", "ids"))
    yield Case("batch-numpy", room, pose, PLAIN, to="numpy")
    yield Case("batch-shaded", room, pose, oriel.Settings(SHADED, shadows={"scene_resolution": 2048}))
    yield Case("room", room, circling_eye, FULL, ("color", "depth"), "numpy")


def environment_cases(data: Path, count: int) -> Iterator[Case]:
    """A floor with 20 boxes, spheres and cylinders, which all slide and tumble."""
    random = np.random.default_rng(2)
    first = lit(oriel.Scene(), data)
    first.add(mesh=oriel.Mesh.plane(12, 12))
    shapes = [oriel.Mesh.box(), oriel.Mesh.sphere(segments=32), oriel.Mesh.cylinder(segments=32)]
    for number in range(20):
        first.add("mover", mesh=shapes[number % 3], material=oriel.Material(random.uniform(0.1, 0.9, 3)))
    scenes = [first.copy() for _ in range(count)]
    movers = oriel.EntityArray(entity for scene in scenes for entity in scene.roots if entity.name == "mover")
    states = np.concatenate(
        [random.uniform((-4, 0.5, -4), (4, 2, 4), (8, len(movers), 3)), random.normal(size=(8, len(movers), 4))],
        axis=-1,
    )
    states[..., 3:] /= np.linalg.norm(states[..., 3:], axis=-1, keepdims=True)
    bearings = random.uniform(0, 2 * np.pi, count)

    def pose(step: int) -> oriel.Camera:
        movers.set_poses(states[step % len(states)])
        eyes = np.stack([7 * np.sin(bearings + step / 9), np.full(count, 5), 7 * np.cos(bearings + step / 9)], axis=1)
        return oriel.Camera.look_at(eyes, (0, 0, 0), SIZE, fov_degrees=60)

    yield Case("environments", scenes, pose, PLAIN)
    yield Case("environments-shaded", scenes, pose, SHADED)


def median_ms(run: Callable[[int], object], steps: int) -> float:
    """After a warm-up of half as many steps."""
    times = []
    for step in range(-steps // 2, steps):
        start = time.perf_counter()
        run(step)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[-steps:])


def measure(case: Case, arguments: argparse.Namespace) -> dict[str, Any]:
    costs = []
    with oriel.Renderer(arguments.device) as renderer:
        to: Any = "numpy" if renderer.device.is_cpu else case.to
        if to == "cuda":
            import torch

        def draw(step: int) -> None:
            images = renderer.render_batch(
                case.scenes, case.pose(step), outputs=case.outputs, settings=case.settings, to=to
            )
            if to == "cuda":
                tensors = [torch.from_dlpack(getattr(images, output)) for output in case.outputs]
                torch.cuda.synchronize(tensors[0].device)
            costs.append(images.statistics)

        wall_ms = median_ms(draw, arguments.steps)
        cameras = case.pose(0)
        timed = oriel.Settings(case.settings, debug={"time_passes": True})
        passes = renderer.render_batch(
            case.scenes, cameras, outputs=case.outputs, settings=timed, to=to
        ).statistics.passes
        if arguments.save and "color" in case.outputs:
            color: Any = renderer.render_batch(case.scenes, cameras, settings=case.settings).color
            (arguments.save / f"{case.name}.png").write_bytes(color._repr_png_())
    return {
        "name": case.name,
        "views_a_second": round(1000 * len(cameras) / wall_ms),
        "wall_ms": round(wall_ms, 2),
        "posing_ms": round(median_ms(case.pose, arguments.steps), 2),
        "gpu_ms": round(statistics.median(cost.gpu_ms for cost in costs), 2),
        "cpu_ms": round(statistics.median(cost.cpu_ms for cost in costs), 2),
        "memory_mib": costs[-1].gpu_memory_bytes >> 20,
        "passes": {name: round(ms, 2) for name, ms in sorted(passes.items(), key=lambda item: -item[1]) if ms >= 0.02},
    }


def measure_pyrender(arguments: argparse.Namespace) -> dict[str, Any]:
    """The same room, eye and shadowed sun. An even ambient light stands for the environment."""
    import pyrender
    import trimesh

    scene = pyrender.Scene.from_trimesh_scene(
        trimesh.load(arguments.data / "scenes/room.glb"), ambient_light=np.full(3, 0.3)
    )
    scene.add(pyrender.DirectionalLight(intensity=2.0), pose=oriel.Camera.look_at(SUN, (0, 0, 0)).pose("opengl"))
    eye = scene.add(pyrender.PerspectiveCamera(np.radians(60)))
    renderer = pyrender.OffscreenRenderer(1920, 1080)

    def draw(step: int) -> Any:
        scene.set_pose(eye, circling_eye(step).pose("opengl"))
        return renderer.render(scene, pyrender.RenderFlags.SHADOWS_DIRECTIONAL)

    wall_ms = median_ms(draw, arguments.steps)
    if arguments.save:
        from PIL import Image

        Image.fromarray(draw(0)[0]).save(arguments.save / "pyrender.png")
    return {"name": "pyrender", "wall_ms": round(wall_ms, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds scenes/room.glb and env/noon_grass_512.hdr")
    parser.add_argument("names", nargs="*", help="of the cases to run; by default all")
    parser.add_argument("--device")
    parser.add_argument("--views", type=int, default=1024)
    parser.add_argument("--steps", type=int, default=40)
    parser.add_argument("--save", type=Path, help="a folder for a picture of each case")
    parser.add_argument("--pyrender", action="store_true", help="time it on the room too; set PYOPENGL_PLATFORM=egl")
    arguments = parser.parse_args()
    for case in itertools.chain(
        room_cases(arguments.data, arguments.views), environment_cases(arguments.data, arguments.views)
    ):
        if case.name in arguments.names or not arguments.names:
            print(json.dumps(measure(case, arguments)), flush=True)
    if arguments.pyrender:
        print(json.dumps(measure_pyrender(arguments)))


if __name__ == "__main__":
    main()
