"""Loads and draws each kind of input at a usual size and at ten times that. See docs/reference/limits.md."""

import argparse
import json
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np


def scene(folder: Path, *entities: Any) -> Path:
    (folder / "scene.json").write_text(json.dumps({"entities": entities}))
    return folder / "scene.json"


def places(count: int) -> Any:
    return np.random.default_rng(1).uniform(-1, 1, (count, 3)) * count ** (1 / 3)


def entities(folder: Path, count: int) -> Path:
    return scene(
        folder, *({"name": f"box {i}", "shape": {}, "position": at} for i, at in enumerate(places(count).tolist()))
    )


def materials(folder: Path, count: int) -> Path:
    rows = enumerate(places(count).tolist())
    return scene(folder, *({"shape": {}, "material": {"roughness": i / count}, "position": at} for i, at in rows))


def copies(folder: Path, count: int) -> Path:
    np.savetxt(folder / "copies.csv", places(count), "%.3f")
    return scene(folder, {"shape": {}, "copies": {"file": "copies.csv"}})


def lights(folder: Path, count: int) -> Path:
    return scene(folder, {"shape": {}}, *({"light": {"range": 1}, "position": at} for at in places(count).tolist()))


def heights(folder: Path, count: int) -> Path:
    waves = np.sin(np.linspace(0, 20, math.isqrt(count)))
    (32767 + 32767 * np.outer(waves, waves)).astype("<u2").tofile(folder / "heights.r16")
    return scene(folder, {"terrain": {"heightmap": "heights.r16", "layers": [{"name": "plain", "color": [0.3] * 3}]}})


def model(folder: Path, side: int, nodes: list[Any]) -> Path:
    """Every node shows one wavy sheet of side x side vertices."""
    x, z = np.meshgrid(*[np.linspace(0, 1, side)] * 2)
    points = np.stack([x, np.sin(9 * x) * np.sin(9 * z) / 9, z], axis=-1).astype("<f4")
    corners = np.arange(side * side).reshape(side, side)[:-1, :-1, None]
    indices = (corners + np.array([0, side, 1, 1, side, side + 1])).astype("<u4")
    (folder / "model.bin").write_bytes(points.tobytes() + indices.tobytes())
    content = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": side * side},
            {
                "bufferView": 0,
                "byteOffset": points.nbytes,
                "componentType": 5125,
                "type": "SCALAR",
                "count": indices.size,
            },
        ],
        "bufferViews": [{"buffer": 0, "byteLength": points.nbytes + indices.nbytes}],
        "buffers": [{"uri": "model.bin", "byteLength": points.nbytes + indices.nbytes}],
    }
    (folder / "model.gltf").write_text(json.dumps(content))
    return folder / "model.gltf"


def triangles(folder: Path, count: int) -> Path:
    return model(folder, math.isqrt(count // 2) + 1, [{"mesh": 0}])


def nodes(folder: Path, count: int) -> Path:
    return model(folder, 2, [{"mesh": 0, "translation": at} for at in places(count).tolist()])


USUAL_COUNTS: dict[Callable[[Path, int], Path], int] = {
    entities: 20_000,
    materials: 5_000,
    copies: 200_000,
    lights: 10_000,
    heights: 2048**2,
    triangles: 200_000,
    nodes: 20_000,
}


def cost(program: str, write: Callable[[Path, int], Path], count: int) -> tuple[float, int]:
    """Seconds and peak MiB. Only ids are drawn, at a small size, so that the input decides both."""
    with tempfile.TemporaryDirectory() as name:
        # A child's peak starts at its parent's, so another process makes the input.
        with ProcessPoolExecutor(1) as writer:
            file = writer.submit(write, Path(name), count).result()
        command = [program, "render", file, "--size=64x64", f"--ids={name}/ids.npy"]
        start = time.perf_counter()
        run = subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | {"XDG_CACHE_HOME": name})
        _, status, usage = os.wait4(run.pid, 0)
        if status != 0:
            raise SystemExit(f"{write.__name__}, {count}: oriel failed")
        return time.perf_counter() - start, usage.ru_maxrss >> 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of oriel")
    program = parser.parse_args().program
    cost(program, entities, 5000)  # fills the driver's cache
    for write, count in USUAL_COUNTS.items():
        (usual_seconds, usual_mib), (seconds, mib) = cost(program, write, count), cost(program, write, 10 * count)
        print(
            f"| {write.__name__} | {count:,} | {usual_seconds:.1f}, {seconds:.1f} | {usual_mib:,}, {mib:,} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
