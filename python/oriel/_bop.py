"""The layout of BOP, the benchmark for 6D object pose estimation. A sample is one of its scenes, and a class an object.

The format is described at https://github.com/thodan/bop_toolkit/blob/master/docs/bop_datasets_format.md.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks as checks
from . import _core
from ._amodal import draw_layers
from ._bop_models import MILLIMETRES, ModelFolder, models_info
from ._camera import Camera
from ._dataset_folder import DatasetFolder
from ._dataset_labels import to_lists
from ._dataset_layout import LabelEncoder, LabelledView, Layout
from ._dataset_sample import MadeSample
from ._masks import Extent
from ._renderer import Renderer
from ._settings import Settings
from ._survey import Sighting, Survey, invert_poses

_PICTURE_FOLDERS = {"color": "rgb", "depth": "depth"}
# BOP measures a silhouette in a picture that is three times as wide and as high, with the real one in its middle.
_CANVAS_SCALE = 3


def _scene_folder(index: int) -> str:
    return f"train_pbr/{index:06}"


class BopLayout(Layout):
    own_outputs = tuple(_PICTURE_FOLDERS)

    def __init__(self, model_up: str, depth_unit: float) -> None:
        self._model_up = model_up
        self._models = ModelFolder(model_up)
        self._depth_scale = round(depth_unit * MILLIMETRES, 12)

    def describe(self) -> dict[str, Any]:
        return {"layout": "bop", "model_up": self._model_up}

    def picture_stem(self, output: str, index: int, view: int) -> str:
        if output not in _PICTURE_FOLDERS:
            return super().picture_stem(output, index, view)
        return f"{_scene_folder(index)}/{_PICTURE_FOLDERS[output]}/{view:06}"

    def prepare(self, sample: MadeSample, folder: DatasetFolder, renderer: Renderer) -> LabelEncoder:
        survey = sample.survey
        assert survey is not None
        cameras = {str(view): self._describe_camera(camera) for view, camera in enumerate(survey.cameras)}
        models = [self._models.add(survey, place, folder) for place in range(len(survey.instances))]
        poses = survey.poses_in_view @ np.reshape([model.matrix for model in models], (-1, 4, 4))
        uncut = [_uncut_extents(survey, view, renderer, sample.settings) for view in range(len(cameras))]
        class_ids = [instance.class_id for instance in survey.instances]

        def encode(views: Sequence[LabelledView]) -> dict[str, bytes | None]:
            truth, info = {}, {}
            files: dict[str, bytes] = {}
            for number, view in enumerate(views):
                truth[str(number)] = [
                    {"obj_id": class_ids[seen.place], **_describe_pose(poses[number, seen.place], "m2c")}
                    for seen in view.sightings
                ]
                info[str(number)] = [_describe_masks(view, seen, uncut[number]) for seen in view.sightings]
                files |= _mask_files(view, number)
            tables = {"scene_camera.json": cameras, "scene_gt.json": truth, "scene_gt_info.json": info}
            files |= {name: json.dumps(table).encode() for name, table in tables.items()}
            own = {f"{_scene_folder(sample.index)}/{name}": content for name, content in files.items()}
            return {**own, **dict.fromkeys(sorted(model.name for model in models))}

        return encode

    def final_files(self, folder: DatasetFolder) -> dict[str, str]:
        files: dict[str, Any] = {"models/models_info.json": models_info(folder.path)}
        if (record := folder.finished_record(0)) is not None:
            view = record["views"][0]
            (fx, _, cx), (_, fy, cy), _ = view["intrinsics"]
            size = dict(zip(("width", "height"), view["size"], strict=True))
            files["camera.json"] = {"fx": fx, "fy": fy, "cx": cx, "cy": cy, **size, "depth_scale": self._depth_scale}
        return {name: json.dumps(content, indent=2) for name, content in files.items()}

    def _describe_camera(self, camera: Camera) -> dict[str, Any]:
        world_to_camera = invert_poses(camera.pose("opencv").reshape(4, 4))
        matrix = _pinhole_matrix(camera).ravel().tolist()
        return {"cam_K": matrix, "depth_scale": self._depth_scale, **_describe_pose(world_to_camera, "w2c")}


def _pinhole_matrix(camera: Camera) -> checks.Floats:
    """Returns a camera's matrix, if that alone says where it shows the corners of its picture."""
    if camera.intrinsics is not None:
        matrix, pose = camera.intrinsics.reshape(3, 3), camera.pose("opencv").reshape(4, 4)
        pixels = np.array([(x, y, 1) for x in (0, camera.size[0]) for y in (0, camera.size[1])])
        points = pixels @ np.linalg.inv(matrix).T @ pose[:3, :3].T + pose[:3, 3]
        if np.allclose(camera.project(points), pixels[:, :2], rtol=0, atol=0.01):
            if max(camera.size) * _CANVAS_SCALE > checks.MAX_SIDE:
                raise _core.Error(
                    f"a picture in BOP's layout has at most {checks.MAX_SIDE // _CANVAS_SCALE} pixels a side"
                )
            return matrix
    raise _core.Error("BOP's layout has only pinhole cameras, without distortion; use another camera or layout")


def _describe_pose(pose: checks.Floats, suffix: str) -> dict[str, Any]:
    return {
        f"cam_R_{suffix}": to_lists(pose[:3, :3].ravel()),
        f"cam_t_{suffix}": to_lists(pose[:3, 3] * MILLIMETRES, 6),
    }


def _uncut_extents(survey: Survey, view: int, renderer: Renderer, settings: Settings) -> dict[int, Extent]:
    """Measures the silhouettes that may reach beyond a view's picture. Returns them by the instances' places."""
    camera, corners = survey.cameras[view], survey.corners[view]
    width, height = camera.size
    is_within = ((corners >= 0) & (corners <= (width - 1, height - 1))).all(axis=(1, 2))
    may_be_cut = ~is_within & ~np.isnan(corners).all(axis=(1, 2))
    matrix = _pinhole_matrix(camera) + np.array([[0, 0, width], [0, 0, height], [0, 0, 0]])
    wide = Camera(
        **camera.__getstate__() | {"intrinsics": matrix, "size": (width * _CANVAS_SCALE, height * _CANVAS_SCALE)}
    )
    groups = [[place for place in group if may_be_cut[place]] for group in survey.groups[view]]
    return {
        number - 1: Extent(area, (left - width, top - height, across, down))
        for masks in draw_layers(renderer, [survey.layer(group, wide) for group in groups if group], settings)
        for number, (area, (left, top, across, down)) in masks.extents.items()
    }


def _describe_masks(view: LabelledView, seen: Sighting, uncut: Mapping[int, Extent]) -> dict[str, Any]:
    assert view.depths is not None
    whole = uncut.get(seen.place, seen.amodal)
    areas = [extent.area if extent else 0 for extent in (seen.visible, seen.amodal, whole)]
    return {
        "bbox_obj": _describe_box(whole if seen.visible else None),
        "bbox_visib": _describe_box(seen.visible),
        "px_count_all": max(areas),
        "px_count_valid": int(np.count_nonzero(view.depths[seen.amodal_masks.whole(seen.place + 1)])),
        "px_count_visib": areas[0],
        "visib_fract": areas[0] / max(*areas, 1),
    }


def _describe_box(extent: Extent | None) -> list[int]:
    """As BOP's toolkit does, it measures from the centre of the first pixel to that of the last."""
    if extent is None:
        return [-1] * 4
    left, top, width, height = extent.box
    return [left, top, width - 1, height - 1]


def _mask_files(view: LabelledView, number: int) -> dict[str, bytes]:
    files = {}
    for row, seen in enumerate(view.sightings):
        files[f"mask/{number:06}_{row:06}.png"] = _encode_mask(seen.amodal_masks.whole(seen.place + 1))
        files[f"mask_visib/{number:06}_{row:06}.png"] = _encode_mask(view.masks.whole(seen.number))
    return files


def _encode_mask(mask: NDArray[np.bool_]) -> bytes:
    return _core.encode_grey_png(mask * np.uint8(255))
