"""Checks that two devices draw the examples alike. See docs/internals/development.md."""

import argparse
import sys
from pathlib import Path

import numpy as np

import oriel

EXAMPLES = Path(__file__).parent.parent / "examples"
SIZE = (480, 270)
SETTINGS = {"antialiasing.samples": 4, "lighting.mode": "direct"}
# Vulkan leaves anisotropic filtering to the driver, and it decides the edges of leaves.
MEAN_LEVELS = 2.5  # of 255
FAR_LEVELS = 16
FAR_SHARE = 0.03  # of the pixels may differ by more than those
OTHER_ID_SHARE = 0.015


def draw(file: Path, device: str | None) -> None:
    arrays = {}
    with oriel.Renderer(device, validation=True) as renderer:
        for example in sorted(EXAMPLES.glob("*.json")):
            text = example.read_text()
            if '"entities"' not in text or "shared/data" in text:
                continue
            images = renderer.render(oriel.Scene.load(example), size=SIZE, outputs=("color", "ids"), settings=SETTINGS)
            arrays[f"{example.stem}.color"] = np.asarray(images.color)
            arrays[f"{example.stem}.ids"] = images.ids
    np.savez_compressed(file, allow_pickle=False, **arrays)


def agree(first: Path, second: Path) -> bool:
    one, other = np.load(first), np.load(second)
    all_agree = len(one.files) > 0 and one.files == other.files
    print(f"{'':20}{'mean levels':>12}{'far pixels':>12}{'other ids':>12}")
    for name in (key.removesuffix(".ids") for key in one.files if key.endswith(".ids") and key in other):
        levels = np.abs(one[f"{name}.color"].astype(int) - other[f"{name}.color"])
        mean, far = levels[..., :3].mean(), (levels.max(axis=-1) > FAR_LEVELS).mean()
        ids = (one[f"{name}.ids"] != other[f"{name}.ids"]).mean()
        agrees = mean <= MEAN_LEVELS and far <= FAR_SHARE and ids <= OTHER_ID_SHARE
        print(f"{name:20}{mean:12.3f}{far:12.3%}{ids:12.3%}{'' if agrees else '  DIFFERS'}")
        all_agree &= agrees
    return all_agree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="an .npz to draw the examples into")
    parser.add_argument("other", type=Path, nargs="?", help="with a second, it compares the two instead")
    parser.add_argument("--device")
    arguments = parser.parse_args()
    if arguments.other is None:
        draw(arguments.file, arguments.device)
    elif not agree(arguments.file, arguments.other):
        sys.exit("The devices disagree.")


if __name__ == "__main__":
    main()
