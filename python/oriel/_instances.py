"""Poses, boxes, masks and keypoints of all classed instances, for one camera."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from . import _checks as checks
from ._amodal import draw_layers
from ._camera import Camera
from ._entity import Entity
from ._keypoints import Keypoint, KeypointsLike, checked_keypoints
from ._masks import Masks
from ._renderer import Renderer, shared_renderer
from ._scene import Scene
from ._settings import Settings, SettingsLike
from ._survey import Survey


@dataclass(frozen=True, eq=False)
class Instance:
    """One copy of a classed entity or node, with all that inherits its class, as one camera sees it.

    Attributes:
        node: The classed node of the entity's model, or "" if the class is the entity's.
        pose: (4, 4), rigid, from the instance's space to the camera's, with OpenCV's axes.
        scale: (3,), which applies to the entity's geometry before the pose.
        box_3d: (2, 3), the minimum and maximum corners in the instance's space, in metres.
        corners: (8, 2), the pixels of that box's corners. Z changes fastest, and X slowest.
        mask: (H, W), the pixels that show the instance.
        box: Their left, top, width and height; None if there are none.
        amodal_mask: (H, W), the pixels that would show it if it were alone.
        amodal_box: Their box, likewise.
        visible_share: The area of `mask` over that of `amodal_mask`; 0 if that is empty.
        keypoints: Those of its class, by name.
    """

    entity: Entity
    node: str
    copy: int
    class_id: int
    pose: checks.Floats = field(repr=False)
    scale: checks.Floats = field(repr=False)
    box_3d: checks.Floats = field(repr=False)
    corners: checks.Floats = field(repr=False)
    mask: NDArray[np.bool_] = field(repr=False)
    box: tuple[int, int, int, int] | None
    amodal_mask: NDArray[np.bool_] = field(repr=False)
    amodal_box: tuple[int, int, int, int] | None
    visible_share: float
    keypoints: dict[str, Keypoint] = field(repr=False)


def checked_share(share: float) -> float:
    if not 0 <= checks.number(share, "min_visible_share") <= 1:
        raise ValueError(f"min_visible_share must be from 0 to 1, not {share}")
    return float(share)


def label_instances(
    scene: Scene,
    camera: Camera,
    *,
    keypoints: KeypointsLike = None,
    min_visible_share: float = 0,
    settings: SettingsLike = None,
    device: str | int | Renderer | None = None,
) -> list[Instance]:
    """Describes every instance that has a class, seen or not, in the scene's order. It agrees with `render`'s labels.

    Terrain, scatter, water and entities whose `visible` is False are left out.

    Args:
        scene: The scene, which is not changed.
        camera: One camera.
        keypoints: For a class id, a dict from names to points in the entity's own space, or to nodes of its model.
        min_visible_share: Leaves out the instances of which less is visible.
        settings: Settings that override the scene's own.
        device: A `Renderer`, or the device to open one on.
    """
    native = checks.instance(scene, "scene", Scene)._native
    if len(checks.instance(camera, "camera", Camera)) > 1:
        raise ValueError(f"camera holds {len(camera)}; label each by itself")
    table, least_share = checked_keypoints(keypoints), checked_share(min_visible_share)
    effective = Settings(scene.settings._values | Settings(settings)._values)
    renderer = device if isinstance(device, Renderer) else shared_renderer(device)

    survey = Survey(native, camera, effective, table)
    images = renderer.render_batch(scene, camera, outputs=("ids", "depth"), settings=settings, boxes=True)
    # Ids need not be small or dense, so they are replaced by their ranks.
    ids, ranks = np.unique(np.append(images.ids, np.uint32(0)), return_inverse=True)
    places = [survey.place_of(native, id) for id in ids.tolist()]
    visible = Masks(
        ranks[:-1].reshape(camera.size[::-1]).astype(np.uint32),
        [0 if place is None else place + 1 for place in places],
        [(int(ids.searchsorted(id)), *rest) for id, *rest in images.boxes[0].tolist()],
    )
    layers = list(draw_layers(renderer, survey.layers, effective))
    sightings = survey.sightings(0, visible, range(1, len(survey.instances) + 1), layers, images.depth[0])
    return [
        Instance(
            Entity(scene, found.entity),
            found.node,
            found.copy,
            found.class_id,
            survey.poses_in_view[0, seen.place],
            survey.scales[seen.place],
            survey.boxes[seen.place],
            survey.corners[0, seen.place],
            visible.whole(seen.number),
            seen.visible.box if seen.visible else None,
            seen.amodal_masks.whole(seen.place + 1),
            seen.amodal.box if seen.amodal else None,
            seen.visible_share,
            seen.keypoints,
        )
        for found, seen in zip(survey.instances, sightings, strict=True)
        if seen.visible_share >= least_share
    ]
