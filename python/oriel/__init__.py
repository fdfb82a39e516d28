"""Oriel, a compute renderer.

    import oriel
    scene = oriel.Scene.load("chair.glb")
    image = oriel.render(scene).color  # (720, 1280, 4) uint8

Space is right-handed, in metres, and by default has +Y up. Quaternions are (x, y, z, w). Sizes are
(width, height), and arrays are (height, width, ...) with row 0 at the top.
"""

import importlib
from typing import TYPE_CHECKING

from . import _core
from ._assets import Material, Mesh, Texture
from ._camera import Camera
from ._core import Error
from ._dataset import write_dataset
from ._dataset_sample import Sample
from ._devices import Device, devices
from ._entity import Entity, EntityArray
from ._images import CudaArray, Images, Statistics
from ._instances import Instance, label_instances
from ._keypoints import Keypoint
from ._lidar import Lidar
from ._model import Model, ModelNode, RobotJoint
from ._painting import paint
from ._passes import add_pass, remove_pass
from ._rays import RayHits
from ._renderer import Renderer, render, render_batch
from ._scene import RayHit, Scene, SceneObject
from ._settings import Settings
from ._terrain import Terrain
from ._video import save_video
from ._worlds import Selection, Worlds

__version__ = _core.version()

__all__ = [
    "Camera",
    "CudaArray",
    "Device",
    "Entity",
    "EntityArray",
    "Error",
    "Images",
    "Instance",
    "Keypoint",
    "Lidar",
    "Material",
    "Mesh",
    "Model",
    "ModelNode",
    "RayHit",
    "RayHits",
    "Renderer",
    "RobotJoint",
    "Sample",
    "Scene",
    "SceneObject",
    "Selection",
    "Settings",
    "Statistics",
    "Terrain",
    "Texture",
    "Worlds",
    "add_pass",
    "devices",
    "label_instances",
    "paint",
    "remove_pass",
    "render",
    "render_batch",
    "save_video",
    "write_dataset",
]

for _name in __all__:
    globals()[_name].__module__ = __name__

if TYPE_CHECKING:
    from . import mujoco as mujoco
else:

    def __getattr__(name):
        """Imports `oriel.mujoco` when it is first used, since it needs MuJoCo."""
        if name == "mujoco":
            return importlib.import_module(".mujoco", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
