"""Checks that the folders of src/render include each other only in the order that its folders.txt gives."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path


def faults(render: Path) -> Iterator[str]:
    lines = [line.split() for line in (render / "folders.txt").read_text().splitlines() if not line.startswith("#")]
    ranks = {folder: rank for rank, folders in enumerate(lines) for folder in folders}
    for file in sorted(render.rglob("*")):
        own = file.relative_to(render).parts[0]
        if file.is_dir() or file.suffix == ".txt":
            continue
        if own not in ranks:
            yield f"{file}: lies in no folder that folders.txt lists"
            continue
        for other in re.findall(r'#include "render/(\w+)/', file.read_text()):
            if other != own and ranks.get(other, len(lines)) >= ranks[own]:
                yield f"{file}: includes from {other}/, which folders.txt does not list before {own}/"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
