"""The Trossen arm of MuJoCo Menagerie, and its states, for the benchmark of robots."""

from pathlib import Path

import mujoco
import numpy as np
from numpy.typing import NDArray

import oriel


def with_cameras(file: Path) -> mujoco.MjModel:
    """Loads the arm's scene, and adds a fixed camera and one on the wrist."""
    spec = mujoco.MjSpec.from_file(str(file))
    for body, eye, target, degrees in [
        (spec.worldbody, (0.9, -0.7, 0.7), (0.2, 0, 0.3), 60),
        (spec.body("gripper_link"), (0.02, 0, 0.08), (0.25, 0, -0.03), 70),
    ]:
        axes = oriel.Camera.look_at(eye, target, up=(0, 0, 1)).pose("opengl")[:3].T
        body.add_camera(pos=eye, xyaxes=axes[:2].ravel(), fovy=degrees)
    return spec.compile()


def random_states(
    model: mujoco.MjModel, random: np.random.Generator, shape: tuple[int, ...]
) -> dict[str, NDArray[np.float64]]:
    """Returns the arrays that MuJoCo Warp would have, with each joint within the middle half of its range."""
    data = mujoco.MjData(model)
    names = "xpos", "xquat", "light_xpos", "light_xdir"
    states = {name: np.empty(shape + getattr(data, name).shape) for name in names}
    low, high = model.jnt_range.T
    for index in np.ndindex(shape):
        data.qpos = low + (high - low) * random.uniform(0.25, 0.75, model.nq)
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_camlight):
            stage(model, data)
        for name, array in states.items():
            array[index] = getattr(data, name)
    return states
