"""The layout that Ultralytics' YOLO trains from: a text file for each picture, with a row for each instance."""

import functools
import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import _core, _polygons
from ._dataset_folder import DatasetFolder
from ._dataset_layout import LabelEncoder, LabelledView, Layout
from ._dataset_sample import MadeSample
from ._masks import Masks
from ._renderer import Renderer


class YoloLayout(Layout):
    """`name` is "yolo" for boxes, or "yolo-seg" for polygons. The last `validation_count` samples are set apart."""

    own_outputs = ("color",)

    def __init__(self, name: str, class_names: Mapping[int, str], count: int, validation_count: int) -> None:
        self._name = name
        self._class_names = {key: class_names[key] for key in sorted(class_names) if key}
        if not self._class_names:
            raise ValueError(f'layout="{name}" needs classes, since YOLO numbers them from 0 in the order of their ids')
        self._class_indices = {class_id: index for index, class_id in enumerate(self._class_names)}
        self._validation_count = validation_count
        self._training_count = count - validation_count

    def describe(self) -> dict[str, Any]:
        return {"layout": self._name, "validation_count": self._validation_count}

    def picture_stem(self, output: str, index: int, view: int) -> str:
        return f"images/{self._stem(index, view)}" if output == "color" else super().picture_stem(output, index, view)

    def prepare(self, sample: MadeSample, folder: DatasetFolder, renderer: Renderer) -> LabelEncoder:
        return functools.partial(self._label_files, sample.index)

    def final_files(self, folder: DatasetFolder) -> dict[str, str]:
        """YOLO insists on pictures to validate with. Without a `path`, it finds the folders beside this file."""
        validation = "val" if self._validation_count else "train"
        names = (json.dumps(name, ensure_ascii=False) for name in self._class_names.values())
        lines = "".join(f"  {index}: {name}\n" for index, name in enumerate(names))
        return {"data.yaml": f"train: images/train\nval: images/{validation}\nnames:\n{lines}"}

    def _stem(self, index: int, view: int) -> str:
        return f"{'train' if index < self._training_count else 'val'}/{index:06}_{view}"

    def _label_files(self, index: int, views: Sequence[LabelledView]) -> dict[str, bytes]:
        """A picture without instances has no file, which YOLO takes as background."""
        return {
            f"labels/{self._stem(index, place)}.txt": "".join(
                self._row(view.masks, instance, class_id) for instance, class_id in view.classes.items()
            ).encode()
            for place, view in enumerate(views)
            if view.classes
        }

    def _row(self, masks: Masks, instance: int, class_id: int) -> str:
        if class_id not in self._class_indices:
            raise _core.Error(f"classes has no name for the class {class_id}, and YOLO's layout needs one for each")
        if self._name == "yolo-seg":
            points = _polygons.join(masks.polygons(instance))
        else:
            left, top, width, height = masks.extents[instance].box
            points = np.array([[left + width / 2, top + height / 2], [width, height]])
        shares = (points / masks.ids.shape[::-1]).ravel().tolist()
        return f"{self._class_indices[class_id]}{' %.6f' * len(shares) % tuple(shares)}\n"
