"""The labels that a dataset's records hold beside its pictures."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from . import _coco, _keypoints
from ._checks import Floats
from ._keypoints import Keypoint, KeypointTable
from ._survey import Sighting, Survey

_METRE_DIGITS = 9
_PIXEL_DIGITS = 3


@dataclass(frozen=True)
class LabelOptions:
    """The arguments of `write_dataset` that have these names, once they are checked."""

    mask_format: str = "rle"
    instances: bool = False
    keypoints: KeypointTable = field(default_factory=dict)
    min_visible_share: float = 0

    def describe(self) -> dict[str, Any]:
        """Returns them for dataset.json. Keypoints are lists there, since their order matters."""
        return asdict(self) | {"keypoints": {key: list(points.items()) for key, points in self.keypoints.items()}}


def to_lists(values: Floats, digits: int = _METRE_DIGITS) -> Any:
    """Rounds away what depends on the order of a sum. NaN becomes None, which JSON can hold."""
    rounded = values.round(digits) + 0.0
    is_known = np.isfinite(rounded)
    return (rounded if is_known.all() else np.where(is_known, rounded, np.array(None))).tolist()


def instances_json(survey: Survey, view: int, sightings: Sequence[Sighting], mask_format: str) -> str:
    """Returns the list that a view's record has under "instances"."""
    segmentations: dict[int, str] = {}
    for masks in dict.fromkeys(seen.amodal_masks for seen in sightings):
        segmentations |= _coco.segmentations(masks, masks.extents, mask_format)
    poses, corners = to_lists(survey.poses_in_view[view]), to_lists(survey.corners[view], _PIXEL_DIGITS)
    scales, boxes = to_lists(survey.scales), to_lists(survey.boxes)
    entries = []
    for place, (instance, seen) in enumerate(zip(survey.instances, sightings, strict=True)):
        entry = {
            "instance": seen.number,
            "class_id": instance.class_id,
            "entity": instance.name,
            "node": instance.node,
            "copy": instance.copy,
            "pose": poses[place],
            "scale": scales[place],
            "box_3d": boxes[place],
            "corners": corners[place],
            "keypoints": {name: _describe_keypoint(point) for name, point in seen.keypoints.items()},
            "visible_share": seen.visible_share,
            "amodal_area": seen.amodal.area if seen.amodal else 0,
            "amodal_bbox": seen.amodal.box if seen.amodal else None,
        }
        entries.append(
            f'{_coco.compact_json(entry)[:-1]},"amodal_segmentation":{segmentations.get(place + 1, "null")}}}'
        )
    return f"[{','.join(entries)}]"


def annotation_keys(seen: Sighting) -> str:
    """Returns what an instance's COCO annotation has beside the usual keys, as JSON that begins with a comma."""
    box = f"[{','.join(map(str, seen.amodal.box))}]" if seen.amodal else "null"
    text = f',"visible_share":{seen.visible_share},"amodal_bbox":{box}'
    if seen.keypoints:
        inside = [point for point in seen.keypoints.values() if point.visibility != _keypoints.OUTSIDE]
        numbers = [number for point in seen.keypoints.values() for number in _coco_keypoint(point)]
        text += f',"keypoints":{_coco.compact_json(numbers)},"num_keypoints":{len(inside)}'
    return text


def _describe_keypoint(point: Keypoint) -> dict[str, Any]:
    pixel = to_lists(point.pixel, _PIXEL_DIGITS)
    return {"position": to_lists(point.position), "pixel": pixel, "visibility": point.visibility}


def _coco_keypoint(point: Keypoint) -> list[float]:
    is_outside = point.visibility == _keypoints.OUTSIDE
    return [0, 0, 0] if is_outside else [*to_lists(point.pixel, _PIXEL_DIGITS), point.visibility]
