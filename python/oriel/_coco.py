"""Annotations in COCO's format. They are kept as JSON text, since their run lengths are most of a dataset's numbers."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from ._masks import Masks

compact_json = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Image:
    """One view of a sample. Each annotation is a class id, and its text in the sample's record."""

    sample: int
    files: Mapping[str, str]
    size: Sequence[int]
    annotations: list[tuple[int, str]]


def images_of(record: Mapping[str, Any]) -> list[Image]:
    return [
        Image(
            record["index"],
            view["files"],
            view["size"],
            [(one["category_id"], compact_json(one)) for one in view["annotations"]],
        )
        for view in record["views"]
    ]


def segmentations(masks: Masks, instances: Iterable[int], mask_format: str) -> dict[int, str]:
    """Returns the mask of each instance, as JSON."""
    if mask_format == "polygons":
        return {one: compact_json([part.ravel().tolist() for part in masks.polygons(one)]) for one in instances}
    height, width = masks.ids.shape
    runs = masks.run_lengths(instances)
    return {instance: f'{{"size":[{height},{width}],"counts":{counts}}}' for instance, counts in runs.items()}


class Document:
    """A COCO file that is gathered sample by sample, in nameless files within a folder."""

    def __init__(self, folder: Path, *, is_format_1: bool) -> None:
        self.sample_count = 0
        self._is_format_1 = is_format_1
        self._lists = {
            key: tempfile.TemporaryFile("w+", encoding="utf-8", dir=folder, prefix=".")  # noqa: SIM115
            for key in ("images", "annotations")
        }
        self._counts = dict.fromkeys(self._lists, 0)
        self._class_ids: set[int] = set()

    def close(self) -> None:
        for stream in self._lists.values():
            stream.close()

    def offer(self, images: Sequence[Image]) -> None:
        """Adds the views of a sample, if that is the next."""
        if images[0].sample != self.sample_count:
            return
        crowd = '"iscrowd":0,' if self._is_format_1 else ""
        for image in images:
            name, (width, height) = image.files.get("color", next(iter(image.files.values()))), image.size
            self._append(
                "images", [compact_json({"file_name": name, "width": width, "height": height, "sample": image.sample})]
            )
            self._append(
                "annotations", (text for _, text in image.annotations), f'"image_id":{self._counts["images"]},{crowd}'
            )
            self._class_ids.update(class_id for class_id, _ in image.annotations)
        self.sample_count += 1

    def write(self, stream: IO[str], class_names: Mapping[int, str], keypoints: Mapping[int, Iterable[str]]) -> None:
        """Classes have no hierarchy, so each is its own supercategory."""
        categories = []
        for class_id in sorted((self._class_ids | class_names.keys()) - {0}):
            name = class_names.get(class_id, str(class_id))
            category: dict[str, Any] = {"id": class_id, "name": name} | (
                {} if self._is_format_1 else {"supercategory": name}
            )
            if class_id in keypoints:
                category |= {"keypoints": list(keypoints[class_id]), "skeleton": []}
            categories.append(f"\n{compact_json(category)}")
        stream.write(f'{{"info": {{"description": "Rendered by Oriel"}},\n"categories": [{",".join(categories)}]')
        for key, entries in self._lists.items():
            stream.write(f',\n"{key}": [')
            entries.seek(0)
            shutil.copyfileobj(entries, stream, 1 << 20)
            stream.write("]")
        stream.write("}\n")

    def _append(self, key: str, objects: Iterable[str], more_keys: str = "") -> None:
        """Gives each JSON object its id and some more keys."""
        lines = []
        for text in objects:
            self._counts[key] += 1
            lines.append(f'{"," * (self._counts[key] > 1)}\n{{"id":{self._counts[key]},{more_keys}{text[1:]}')
        self._lists[key].write("".join(lines))
