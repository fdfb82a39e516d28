"""A MuJoCo model as a scene."""

from typing import Any

import mujoco
import numpy as np

from . import _checks as checks
from . import _mujoco_lights as lights
from ._assets import Mesh
from ._entity import Entity
from ._mujoco_geoms import Shape, shape_of, surface_of
from ._mujoco_materials import Materials, color_of
from ._scene import Scene

_FIXED = mujoco.mjtCamLight.mjCAMLIGHT_FIXED


def _placed(position: checks.Floats, wxyz: checks.Floats) -> dict[str, Any]:
    return {"position": position, "rotation": np.roll(wxyz, -1)}


def _facing(direction: checks.Floats) -> checks.Floats:
    """Returns a quaternion that turns -Z, along which a light shines, toward a direction."""
    quaternion = np.empty(4)
    mujoco.mju_quatZ2Vec(quaternion, -direction)
    return quaternion


class ModelScene:
    """The entities of a model, in its initial pose.

    The world body is the root. MuJoCo gives every pose in the world's space, so the other bodies all are children of
    the root. So are the *frames*, which take the poses that MuJoCo computes for the cameras and lights that track or
    target a body. Fixed ones ride on their bodies, and need no arrays of their own.
    """

    def __init__(self, model: mujoco.MjModel, groups: set[int]) -> None:
        self.model = model
        self.start = mujoco.MjData(model)
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_camlight):
            stage(model, self.start)
        self.scene = Scene(up="z")
        self.scene.settings.tonemap.operator = "linear"  # a model's colours were chosen without a tone curve
        self.root = self.scene.add(model.body(0).name, class_id=1)
        self.bodies = [self.root, *map(self._add_body, range(1, model.nbody))]
        # An empty entity takes the world body's row, so that what stands still is stored once for all worlds.
        self.body_frames = [self.scene.add(parent=self.root), *self.bodies[1:]]
        self._placeholders: list[Entity] = []
        self.geoms = self._add_geoms(groups)
        # Each list stays empty, or has a frame for every row of MuJoCo's arrays.
        self.camera_frames: list[Entity] = []
        self.light_frames: list[Entity] = []
        self.lights = [self._add_light(light) for light in range(model.nlight)]
        lights.set_environment(self.scene, model)
        if model.nflex or model.nskin:
            checks.warn(f"the model's flexes ({model.nflex}) and skins ({model.nskin}) are not drawn")

    def add_camera(self, camera: int) -> Entity:
        """Returns an entity that has the pose of one of the model's cameras."""
        model = self.model
        if model.cam_mode[camera] == _FIXED:
            pose = _placed(model.cam_pos[camera], model.cam_quat[camera])
            return self.scene.add(parent=self.bodies[model.cam_bodyid[camera]], **pose)
        if not self.camera_frames:
            for position, matrix in zip(self.start.cam_xpos, self.start.cam_xmat, strict=True):
                self.camera_frames.append(self.add_frame(self.root, position, matrix))
        return self.camera_frames[camera]

    def add_frame(self, parent: Entity, position: checks.Floats, matrix: checks.Floats) -> Entity:
        quaternion = np.empty(4)
        mujoco.mju_mat2Quat(quaternion, matrix.ravel())
        return self.scene.add(parent=parent, **_placed(position, quaternion))

    def add_headlight(self, mount: Entity, pose: checks.Floats) -> None:
        """Adds the model's headlight, if it is on, to a camera that has a pose, (4, 4), on its mount."""
        if keys := lights.headlight_keys(self.model):
            self.add_frame(mount, pose[:3, 3], pose[:3, :3]).update(name="headlight", light=keys)

    def release_hidden_ids(self) -> None:
        """Call it once all geometry is in the scene, since later geometry would take those ids."""
        for placeholder in self._placeholders:
            placeholder.destroy()

    def _add_body(self, body: int) -> Entity:
        pose = _placed(self.start.xpos[body], self.start.xquat[body])
        return self.scene.add(self.model.body(body).name, parent=self.root, class_id=body + 1, **pose)

    def _add_geoms(self, groups: set[int]) -> list[Entity | None]:
        """Objects are numbered as they are added, so a placeholder takes the id of each geom that is not drawn."""
        model, materials = self.model, Materials(self.model)
        meshes: dict[Shape, Mesh] = {}
        placeholder = Mesh.box()
        geoms: list[Entity | None] = []
        for geom, group in enumerate(np.clip(model.geom_group, 0, mujoco.mjNGROUP - 1)):
            if group not in groups or color_of(model, geom)[3] <= 0:
                self._placeholders.append(self.scene.add(mesh=placeholder, visible=False))
                geoms.append(None)
                continue
            shape = shape_of(model, geom, materials.projection_of(geom))
            if shape not in meshes:
                meshes[shape] = surface_of(model, shape).to_mesh()
            keys = _placed(model.geom_pos[geom], model.geom_quat[geom])
            keys |= {"mesh": meshes[shape], "material": materials.material_of(geom)}
            body = model.geom_bodyid[geom]
            geoms.append(self.scene.add(model.geom(geom).name, parent=self.bodies[body], class_id=body + 1, **keys))
        return geoms

    def _add_light(self, light: int) -> Entity | None:
        model, name = self.model, self.model.light(light).name
        if not model.light_active[light]:
            return None
        if model.light_type[light] == mujoco.mjtLightType.mjLIGHT_IMAGE:
            checks.warn(f"the light {name or light!r} is an image, and is left out; give the scene an environment")
            return None
        keys = lights.light_keys(model, light, self.start.light_xpos[light])
        if model.light_mode[light] == _FIXED:
            pose = _placed(model.light_pos[light], _facing(model.light_dir[light]))
            return self.scene.add(name, parent=self.bodies[model.light_bodyid[light]], light=keys, **pose)
        if not self.light_frames:
            for position, direction in zip(self.start.light_xpos, self.start.light_xdir, strict=True):
                self.light_frames.append(self.scene.add(parent=self.root, **_placed(position, _facing(direction))))
        return self.scene.add(name, parent=self.light_frames[light], light=keys)
