"""Turns the figures of `oriel bench --json` into the charts and table of limits of docs/reference/performance.md."""

import argparse
import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

BYTES_PER_MS = 3e9
BARE_TRIANGLES_PER_MS = 134_217_728 / 0.72
CASCADE_BYTES = 4 * 2048 * 2048 * 8  # each texel is cleared, and written once
# Visibility in ms on an H100, for the `spheres` cases.
BASELINES = {
    "Vulkan's graphics pipeline": (0.69, 2.06, 5.57, 84.3),
    "nvdiffrast": (0.20, 1.35, 4.04, None),
    "A bare compute rasterizer": (0.047, 0.037, 0.060, 0.72),
}


@dataclass(frozen=True)
class Group:
    name: str
    passes: str  # a pattern for the start of their names
    pixel_bytes: int  # that they must at least read and write
    color: str


GROUPS = (
    Group("Visibility", r"early|late|clear|pyramid|ties", 16, "#4477aa"),
    Group("Materials", r"classify|shade\.|decal", 32, "#66ccee"),
    Group("Fused shading", r"fused", 20, "#6655cc"),
    Group("Shadow mask", r"shadow\.mask", 16, "#999999"),
    Group("Shadow maps", r"shadow\.", 0, "#444455"),
    Group("Occlusion", r"gtao|coarsen", 24, "#228833"),
    Group("Reflections", r"ssr", 44, "#99cc77"),
    Group("Lighting", r"light|meter", 64, "#ccbb44"),
    Group("Translucency", r"layers|solid_layers", 32, "#aa3377"),
    Group("Air", r"media|sky|clouds|fog", 24, "#bbccee"),
    Group("Water", r"water", 24, "#009988"),
    Group("Particles", r"particles", 24, "#ee7733"),
    Group("Post", r"exposure|taa|bloom|tone_map|smaa", 12, "#ee6677"),
    Group("Overlays", r"overlay|outline", 16, "#882255"),
    Group("Output", r"read\.|depth|ids", 16, "#ddaa99"),
    Group("Updates", r"", 0, "#dddddd"),
)


@dataclass
class Bar:
    label: str
    parts: list[tuple[float, str]]  # lengths and colours
    note: str


def group_times(case: dict[str, Any]) -> dict[Group, float]:
    times = dict.fromkeys(GROUPS, 0.0)
    for one in case["passes"]:
        times[next(group for group in GROUPS if re.match(group.passes, one["name"]))] += one["gpu_ms"]
    return times


def limit_ms(group: Group, case: dict[str, Any], pixels: int) -> float:
    if group.name == "Shadow maps":
        return CASCADE_BYTES / BYTES_PER_MS
    moving = group.pixel_bytes * pixels / BYTES_PER_MS
    return max(moving, case["triangles_rasterized"] / BARE_TRIANGLES_PER_MS if group.name == "Visibility" else 0)


def print_limits(report: dict[str, Any]) -> None:
    for case in report["cases"]:
        costliest = sorted(group_times(case).items(), key=lambda item: -item[1])[:5]
        cells = [
            f"{group.name} {1000 * ms:,.0f}" + (f" ({1000 * limit:.0f})" if limit else "")
            for group, ms in costliest
            for limit in [limit_ms(group, case, math.prod(report["size"]))]
        ]
        print(f"| `{case['name']}` | {' | '.join(cells)} |")


def draw(file: Path, title: str, bars: list[Bar], legend: dict[str, str]) -> None:
    def text(x: float, y: float, words: str, anchor: str = "start") -> str:
        return f'<text x="{x:.0f}" y="{y + 13}" text-anchor="{anchor}">{escape(words)}</text>'

    def box(x: float, y: float, width: float, color: str) -> str:
        return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="16" fill="{color}"/>'

    scale = 520 / max(sum(length for length, _ in bar.parts) for bar in bars)
    shapes = [text(10, 8, title)]
    for row, bar in enumerate(bars):
        x, y = 170.0, 40 + 22 * row
        shapes.append(text(x - 8, y, bar.label, "end"))
        for length, color in bar.parts:
            shapes.append(box(x, y, length * scale, color))
            x += length * scale
        shapes.append(text(x + 6, y, bar.note))
    columns = 7 if len(legend) > 4 else 4
    for place, (name, color) in enumerate(legend.items()):
        x, y = 10 + 840 / columns * (place % columns), 52 + 22 * (len(bars) + place // columns)
        shapes += [box(x, y, 16, color), text(x + 22, y, name)]
    height = 60 + 22 * (len(bars) + math.ceil(len(legend) / columns))
    file.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{height}" font-family="sans-serif" '
        f'font-size="13"><rect width="860" height="{height}" fill="white"/>{"".join(shapes)}</svg>\n'
    )


def draw_frames(file: Path, report: dict[str, Any]) -> None:
    """A bar is as long as the frame, and is shared out as the passes' own times are."""
    bars = []
    for case in report["cases"]:
        times = group_times(case)
        scale = case["gpu_ms"] / sum(times.values())
        parts = [(ms * scale, group.color) for group, ms in times.items() if ms > 0]
        bars.append(Bar(case["name"], parts, f"{case['gpu_ms']:,.{2 if case['gpu_ms'] < 100 else 0}f}"))
    draw(file, f"Milliseconds a frame on {report['device']}", bars, {group.name: group.color for group in GROUPS})


def draw_baselines(file: Path, report: dict[str, Any]) -> None:
    spheres = [case for case in report["cases"] if case["name"].startswith("spheres")]
    series = {"Oriel": tuple(case["visibility_ms"] for case in spheres), **BASELINES}
    colors = dict(zip(series, ("#4477aa", "#ee6677", "#ccbb44", "#999999"), strict=True))
    bars = [
        Bar(case["name"] if name == "Oriel" else "", [(math.log(ms / 0.01), colors[name])], f"{ms:.3g}")
        for index, case in enumerate(spheres)
        for name, times in series.items()
        if (ms := times[index])
    ]
    draw(file, "Milliseconds of visibility, on a logarithmic scale from 0.01", bars, colors)


def draw_batches(file: Path, lines: Path) -> None:
    cases = [case for case in map(json.loads, lines.read_text().splitlines()) if "gpu_ms" in case]
    colors = {"Posing": "#ccbb44", "The GPU": "#4477aa", "The rest of the call": "#999999"}
    bars = []
    for case in cases:
        times = (case["posing_ms"], case["gpu_ms"], max(case["wall_ms"] - case["posing_ms"] - case["gpu_ms"], 0))
        bars.append(Bar(case["name"], list(zip(times, colors.values(), strict=True)), f"{case['wall_ms']:.1f}"))
    draw(file, "Milliseconds a step from Python", bars, colors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", type=Path, help="what `oriel bench --json` wrote on a GPU")
    parser.add_argument("--cpu", type=Path, help="and on a CPU")
    parser.add_argument("--batches", type=Path, help="what bench/batches.py printed")
    parser.add_argument("--charts", type=Path, default=Path(__file__).parent.parent / "docs/charts")
    arguments = parser.parse_args()
    arguments.charts.mkdir(parents=True, exist_ok=True)
    if arguments.gpu:
        report = json.loads(arguments.gpu.read_text())
        report["cases"] = [case for case in report["cases"] if case["name"] != "batch"]  # which is no frame
        print_limits(report)
        draw_frames(arguments.charts / "frames.svg", report)
        draw_baselines(arguments.charts / "baselines.svg", report)
    if arguments.cpu:
        draw_frames(arguments.charts / "cpu.svg", json.loads(arguments.cpu.read_text()))
    if arguments.batches:
        draw_batches(arguments.charts / "batches.svg", arguments.batches)


if __name__ == "__main__":
    main()
