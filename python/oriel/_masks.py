"""The masks of the instances that one id picture shows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, _polygons
from ._checks import Floats


class Extent(NamedTuple):
    """How many pixels a mask has, and their left, top, width and height."""

    area: int
    box: tuple[int, int, int, int]

    def union(self, other: "Extent") -> "Extent":
        boxes = self.box, other.box
        left, top = (min(box[axis] for box in boxes) for axis in (0, 1))
        right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
        return Extent(self.area + other.area, (left, top, right - left, bottom - top))


class Masks:
    """An id picture, whose ids are gathered into instances.

    Args:
        instance_of: The instance of each id, or 0 for none.
        boxes: A row for each id in the picture, as in `Images.boxes`.
    """

    def __init__(self, ids: NDArray[np.uint32], instance_of: Sequence[int], boxes: Iterable[Sequence[int]]) -> None:
        self.ids = ids
        self.instance_of = instance_of
        extents: dict[int, Extent] = {}
        for id, area, left, top, width, height in boxes:
            if instance := instance_of[id]:
                extent = Extent(area, (left, top, width, height))
                extents[instance] = extents[instance].union(extent) if instance in extents else extent
        self.extents = dict(sorted(extents.items()))

    def cropped(self, instance: int) -> NDArray[np.bool_]:
        """Returns the part of an instance's mask that lies in its box."""
        left, top, width, height = self.extents[instance].box
        return np.asarray(np.equal(self.instance_of, instance)[self.ids[top : top + height, left : left + width]])

    def whole(self, instance: int) -> NDArray[np.bool_]:
        """Returns an instance's mask at the picture's size. It is empty if the picture does not show the instance."""
        mask = np.zeros(self.ids.shape, np.bool_)
        if instance in self.extents:
            left, top, width, height = self.extents[instance].box
            mask[top : top + height, left : left + width] = self.cropped(instance)
        return mask

    def polygons(self, instance: int) -> list[Floats]:
        return _polygons.outline(self.cropped(instance), *self.extents[instance].box[:2])

    def run_lengths(self, instances: Iterable[int]) -> dict[int, str]:
        """Returns COCO's run lengths of each instance, as JSON."""
        boxes = {instance: self.extents[instance].box for instance in sorted(instances)}
        return dict(zip(boxes, _core.run_lengths(self.ids, self.instance_of, boxes), strict=True))
