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
from scenes import ALL, PLAIN, SHADED, SUN, Environments, RoomCameras, parser_for, room, slowest_passes

import oriel

FULL = oriel.Settings({"antialiasing.samples": 1, "lighting.mode": "direct", "shadows.method": "maps"})


@dataclass
class Case:
    """`pose` gives a step's cameras, and moves what moves. It is timed too."""

    name: str
    scenes: oriel.Scene | list[oriel.Scene]
    pose: Callable[[int], oriel.Camera]
    settings: oriel.Settings
    outputs: tuple[Any, ...] = ALL
    to: Any = "cuda"


def circling_eye(step: int, size: tuple[int, int] = (1920, 1080)) -> oriel.Camera:
    return oriel.Camera.look_at((6 + np.cos(step / 9), 8, 13 + np.sin(step / 9)), (-3, 5, -5), size, fov_degrees=60)


def room_cases(data: Path, count: int) -> Iterator[Case]:
    scene, pose = room(data), RoomCameras(count)
    yield Case("batch", scene, pose, PLAIN)
    yield Case("batch-labels", scene, pose, PLAIN, ("depth", "ids"))
    yield Case("batch-numpy", scene, pose, PLAIN, to="numpy")
    yield Case("batch-shaded", scene, pose, SHADED)
    yield Case("batch-16-samples", scene, pose, oriel.Settings(PLAIN, antialiasing={"samples": 16}))
    yield Case("room", scene, circling_eye, FULL, ("color", "depth"), "numpy")


def environment_cases(data: Path, count: int) -> Iterator[Case]:
    environments = Environments(data, count)
    scenes = [environments.scene.copy() for _ in range(count)]
    movers = oriel.EntityArray(entity for scene in scenes for entity in scene.roots if entity.name == "mover")

    def pose(step: int) -> oriel.Camera:
        movers.set_poses(environments.states[step % len(environments.states)].reshape(-1, 7))
        return environments.cameras(step)

    yield Case("environments", scenes, pose, PLAIN)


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
        profile = renderer.render_batch(case.scenes, cameras, outputs=case.outputs, settings=timed, to=to).statistics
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
        "passes": slowest_passes(profile),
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
    parser = parser_for(__doc__)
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
