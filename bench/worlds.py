"""Times `oriel.Worlds` by the wall clock, with its state in GPU tensors. See docs/reference/performance.md."""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scenes import (
    ALL,
    CACHED,
    MOVERS,
    PLAIN,
    SHADED,
    SIZE,
    SUN,
    Environments,
    RoomCameras,
    parser_for,
    room,
    slowest_passes,
)

import oriel

STATES = 8


@dataclass
class Bench:
    """What the cases are made with. On a CPU, the arrays are NumPy's."""

    renderer: oriel.Renderer
    data: Path
    count: int
    outputs: tuple[Any, ...] = ALL

    def states(self, arrays: Any) -> list[Any]:
        """Returns the array of each step."""
        if self.renderer.device.is_cpu:
            return list(np.asarray(arrays, np.float32))
        import torch

        return list(torch.tensor(np.asarray(arrays, np.float32), device="cuda"))

    def camera_states(self, cameras: Callable[[int], oriel.Camera]) -> list[Any]:
        return self.states([cameras(step).pose("opengl").reshape(-1, 1, 4, 4) for step in range(STATES)])

    def worlds(self, scene: oriel.Scene, cameras: Any, settings: Any, **options: Any) -> oriel.Worlds:
        return oriel.Worlds(
            scene, self.count, cameras, outputs=self.outputs, settings=settings, renderer=self.renderer, **options
        )


# Some worlds, and the function that sets their state for a step.
Made = tuple[oriel.Worlds, Callable[[int], None]]


def environments(bench: Bench, settings: Any, *, is_randomized: bool = False) -> Made:
    source = Environments(bench.data, bench.count)
    worlds = bench.worlds(source.scene, source.cameras(0)[0], settings)
    movers = worlds.select(source.movers)
    poses, eyes = bench.states(source.states), bench.camera_states(source.cameras)

    def move(step: int) -> None:
        movers.set(pose=poses[step])
        worlds.set_cameras(pose=eyes[step])

    if not is_randomized:
        return worlds, move
    random = np.random.default_rng(3)
    sun = worlds.select(source.scene.find("sun"))
    tints = bench.states(random.uniform(0.2, 1, (STATES, bench.count, MOVERS, 3)))
    suns = bench.camera_states(lambda _: oriel.Camera.look_at(SUN + random.uniform(-1, 1, (bench.count, 3)), (0, 0, 0)))
    strengths = bench.states(random.uniform(1, 3, (STATES, bench.count, 1)))

    def randomize(step: int) -> None:
        movers.set(pose=poses[step], tint=tints[step])
        sun.set(pose=suns[step], light_intensity=strengths[step])
        worlds.set_cameras(pose=eyes[step])

    return worlds, randomize


def batch(bench: Bench, settings: Any) -> Made:
    cameras = RoomCameras(bench.count)
    worlds, eyes = bench.worlds(room(bench.data), cameras(0)[0], settings), bench.camera_states(cameras)
    return worlds, lambda step: worlds.set_cameras(pose=eyes[step])


def robots(bench: Bench, settings: Any) -> Made:
    import robot_arm  # only these cases need MuJoCo

    model = robot_arm.with_cameras(bench.data / "robots/trossen_vx300s/scene.xml")
    options = {"outputs": bench.outputs, "settings": settings, "renderer": bench.renderer}
    bridge = oriel.mujoco.Bridge(model, bench.count, size=SIZE, **options)
    fields = robot_arm.random_states(model, np.random.default_rng(4), (STATES, bench.count))
    states = {name: bench.states(arrays) for name, arrays in fields.items()}
    return bridge.worlds, lambda step: bridge.update({name: arrays[step] for name, arrays in states.items()})


@dataclass
class Case:
    name: str
    make: Callable[[Bench, Any], Made]
    settings: oriel.Settings
    count: int


def cases(count: int) -> Iterator[Case]:
    yield Case("environments", environments, PLAIN, count)
    yield Case("environments-shaded", environments, SHADED, count)
    yield Case("environments-cached", environments, CACHED, count)
    yield Case("randomized", lambda *given: environments(*given, is_randomized=True), PLAIN, count)
    yield Case("batch", batch, PLAIN, count)
    yield Case("batch-shaded", batch, SHADED, count)
    yield Case("batch-cached", batch, CACHED, count)
    yield Case("robots", robots, SHADED, count)
    yield Case("robots-defaults", robots, oriel.Settings(), count)
    yield Case("environments-16", environments, PLAIN, 16)
    yield Case("environments-4096", environments, PLAIN, 4096)
    yield Case("one-view", batch, PLAIN, 1)


def levels_from_paths(case: Case, bench: Bench) -> float:
    """Returns how many levels the pictures of a few worlds are from path-traced ones."""

    def blocks(settings: oriel.Settings) -> Any:
        worlds, move = case.make(Bench(bench.renderer, bench.data, min(bench.count, 64), ("linear",)), settings)
        move(0)
        linear = np.asarray(worlds.render().linear, np.float64)[..., :3]
        return linear.reshape(-1, SIZE[1] // 4, 4, SIZE[0] // 4, 4, 3).mean((2, 4))

    truth = blocks(oriel.Settings(case.settings, lighting={"mode": "paths"}, antialiasing={"samples": 32}))
    gains = 0.18 / np.median(truth.mean(-1), (1, 2)).reshape(-1, 1, 1, 1)
    ours, true = (255 * (gains * light / (1 + gains * light)) ** (1 / 2.2) for light in (blocks(case.settings), truth))
    return float(np.abs(ours - true).mean())


def measure(case: Case, bench: Bench, arguments: argparse.Namespace) -> dict[str, Any]:
    is_cpu = bench.renderer.device.is_cpu
    if not is_cpu:
        import torch
    worlds, move = case.make(bench, case.settings)

    def step(number: int) -> Any:
        move(number % STATES)
        images = worlds.render(to="numpy" if is_cpu else "cuda")
        return images, [images[output] if is_cpu else torch.from_dlpack(images[output]) for output in ALL]

    def run(steps: int) -> tuple[float, float, Any]:
        """Returns the milliseconds of a step until its call returns and until it is drawn, and the last images."""
        start = time.perf_counter()
        for number in range(steps):
            images, _tensors = step(number)
        queued = time.perf_counter()
        if not is_cpu:
            torch.cuda.synchronize()
        return 1000 * (queued - start) / steps, 1000 * (time.perf_counter() - start) / steps, images

    run(arguments.steps)
    _, wall_ms, images = run(arguments.steps)
    host_ms = statistics.median(run(min(arguments.steps, 8))[0] for _ in range(arguments.steps // 20 + 1))
    latency_ms = statistics.median(run(1)[1] for _ in range(arguments.steps // 4 + 1))
    if arguments.save:
        (arguments.save / f"worlds-{case.name}.png").write_bytes(worlds.render().color._repr_png_())

    worlds, move = case.make(bench, oriel.Settings(case.settings, debug={"time_passes": True}))
    return {
        "name": case.name,
        "views_a_second": round(1000 * images.depth.shape[0] * images.depth.shape[1] / wall_ms),
        "wall_ms": round(wall_ms, 3),
        "host_ms": round(host_ms, 3),
        "latency_ms": round(latency_ms, 3),
        "gpu_ms": round(images.statistics.gpu_ms, 3),
        "cpu_ms": round(images.statistics.cpu_ms, 3),
        "memory_mib": images.statistics.gpu_memory_bytes >> 20,
        "passes": slowest_passes(run(arguments.steps // 4 + 1)[2].statistics),
    } | ({"levels_from_paths": round(levels_from_paths(case, bench), 2)} if arguments.compare else {})


def main() -> None:
    parser = parser_for(__doc__, "robots/, ")
    parser.add_argument("--worlds", type=int, default=1024)
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--save", type=Path, help="a folder for a picture of each case")
    parser.add_argument("--compare", action="store_true", help="measure how far the pictures are from path-traced ones")
    arguments = parser.parse_args()
    for case in cases(arguments.worlds):
        if case.name in arguments.names or not arguments.names:
            with oriel.Renderer(arguments.device) as renderer:
                print(json.dumps(measure(case, Bench(renderer, arguments.data, case.count), arguments)), flush=True)


if __name__ == "__main__":
    main()
