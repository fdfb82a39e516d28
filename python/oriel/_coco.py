"""Instance masks in COCO's format."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


def runs_of(flat: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Returns where each run of equal values starts, and where the next run starts."""
    starts = np.flatnonzero(np.concatenate([[True], flat[1:] != flat[:-1]]))
    return starts, np.append(starts[1:], flat.size)


def masks(instances: NDArray[np.uint32]) -> dict[int, dict[str, Any]]:
    """Returns the segmentation, area and box of each value except 0.

    As COCO requires, run lengths go down the columns and start with a run of background.
    """
    height, width = instances.shape
    flat = instances.ravel(order="F")
    starts, ends = runs_of(flat)
    order = np.argsort(flat[starts], kind="stable")
    values, firsts = np.unique(flat[starts][order], return_index=True)
    result = {}
    for value, runs in zip(values.tolist(), np.split(order, firsts[1:]), strict=True):
        if value == 0:
            continue
        first, last = starts[runs], ends[runs] - 1
        counts = np.diff(np.concatenate([[0], np.stack([first, last + 1], axis=1).ravel(), [flat.size]])).tolist()
        wraps = (first // height != last // height).any()
        top, bottom = (0, height - 1) if wraps else (int((first % height).min()), int((last % height).max()))
        left, right = int(first[0] // height), int(last[-1] // height)
        result[value] = {
            "segmentation": {"size": [height, width], "counts": counts if counts[-1] else counts[:-1]},
            "area": int((last - first + 1).sum()),
            "bbox": [left, top, right - left + 1, bottom - top + 1],
        }
    return result


def images(records: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    views = ((record["index"], view) for record in records for view in record["views"])
    for number, (index, view) in enumerate(views, 1):
        files = view["files"]
        width, height = view["size"]
        yield {
            "id": number,
            "file_name": files.get("color", next(iter(files.values()))),
            "width": width,
            "height": height,
            "sample": index,
        }


def annotations(records: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    views = enumerate((view for record in records for view in record["views"]), 1)
    for number, (image, annotation) in enumerate(
        ((image, one) for image, view in views for one in view["annotations"]), 1
    ):
        yield {"id": number, "image_id": image, "iscrowd": 0, **annotation}


def categories(
    records: Iterable[dict[str, Any]], names: Mapping[int, str], *, has_supercategory: bool
) -> Iterator[dict[str, Any]]:
    """Lists COCO's categories. Classes have no hierarchy, so each is its own supercategory."""
    seen = {annotation["category_id"] for annotation in annotations(records)}
    for class_id in sorted((seen | names.keys()) - {0}):
        name = names.get(class_id, str(class_id))
        yield {"id": class_id, "name": name} | ({"supercategory": name} if has_supercategory else {})
