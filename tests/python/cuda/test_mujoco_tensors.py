"""`oriel.mujoco.Bridge` with tensors. These need an NVIDIA GPU, PyTorch, CuPy, JAX and MuJoCo."""

import cupy
import jax.numpy
import numpy as np
import pytest
import torch
from test_mujoco import OnlyDLPack, posed, zoo
from worlds import PLAIN

import oriel

UPLOADS = {
    "torch": lambda array: torch.tensor(array, device="cuda"),
    "cupy": cupy.asarray,
    "jax": jax.numpy.asarray,
    "another": lambda array: OnlyDLPack(torch.tensor(array, device="cuda")),
}


@pytest.mark.parametrize("library", UPLOADS)
def test_tensors_give_the_pictures_of_a_list_of_data_on_the_gpu(library):
    model = zoo()
    with oriel.Renderer(0, validation=True) as renderer:
        bridge = oriel.mujoco.Bridge(model, 3, size=(64, 48), outputs="depth", settings=PLAIN, renderer=renderer)
        for step in range(2):
            states = [posed(model, 3 * step + world) for world in range(3)]
            tensors = {
                name: UPLOADS[library](np.array([getattr(data, name) for data in states], np.float32))
                for name in ("xpos", "xquat", "cam_xpos", "cam_xmat")
            }
            depth = torch.from_dlpack(bridge.render(tensors).depth)
            assert depth.is_cuda
            assert np.isclose(depth.cpu().numpy(), bridge.render(states).depth, rtol=1e-3).mean() > 0.999
