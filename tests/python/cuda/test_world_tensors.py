"""`oriel.Worlds` with tensors. These need an NVIDIA GPU, PyTorch, CuPy and JAX."""

import gc

import numpy as np
import pytest
import torch
from worlds import BOX, PLAIN, ring, yard

import oriel

COUNT = 64
AHEAD = oriel.Camera.look_at((0, 0, 0), (0, 0, -1), (16, 16))
SPIN_CYCLES = 50_000_000


@pytest.fixture(scope="module")
def renderer():
    with oriel.Renderer(0, validation=True) as opened:
        yield opened


def walls(renderer):
    """Worlds with a wall ahead, whose face lies at its position."""
    scene = oriel.Scene()
    wall = scene.add()
    scene.add(parent=wall, mesh=BOX, position=(0, 0, -0.5), scale=(99, 99, 1))
    worlds = oriel.Worlds(scene, COUNT, AHEAD, outputs="depth", renderer=renderer)
    return worlds, worlds.select(wall)


def positions_at(distances):
    return np.stack([0 * distances, 0 * distances, -distances], -1).astype(np.float32)


@pytest.mark.parametrize(("target", "steps"), [("new", 10_000), ("drawn into", 2000), ("copied to", 2000)])
def test_a_loop_without_synchronization_is_right_in_every_step_with_flat_memory(renderer, target, steps):
    worlds, wall = walls(renderer)
    with torch.cuda.stream(torch.cuda.Stream()):
        poses, wrong = torch.zeros(COUNT, 1, 3, device="cuda"), torch.zeros((), device="cuda")
        out = None if target == "new" else {"depth": torch.from_dlpack(worlds.render(to="cuda").depth)}
        out = {"depth": out["depth"].clone()} if target == "copied to" else out
        free = []
        for step in range(steps):
            distances = 1 + 9 * torch.rand(COUNT, device="cuda")
            if step % 250 == 0:
                torch.cuda._sleep(SPIN_CYCLES)
            poses[:, 0, 2] = -distances
            wall.set(pose=poses)
            poses.fill_(0)
            depth = torch.from_dlpack(worlds.render(to="cuda", out=out).depth)
            if step % 250 == 100:
                torch.cuda._sleep(SPIN_CYCLES)
            wrong += ((depth - distances[:, None, None, None]).abs() > 1e-3).sum()
            if step in (steps // 10, steps - 1):
                free.append(torch.cuda.mem_get_info()[0])
        assert wrong.item() == 0
    assert free[1] >= free[0] - (4 << 20)


def test_render_returns_before_its_state_exists(renderer):
    worlds, wall = walls(renderer)
    poses = torch.tensor(positions_at(np.arange(1, COUNT + 1)), device="cuda")
    for _ in range(4):
        wall.set(pose=poses)
        images = worlds.render(to="cuda")
    torch.cuda.synchronize()
    torch.cuda._sleep(10 * SPIN_CYCLES)
    wall.set(pose=2 * poses)
    images = worlds.render(to="cuda")
    depth = torch.from_dlpack(images.depth)
    assert not torch.cuda.current_stream().query()
    np.testing.assert_allclose(depth[:, 0, 8, 8].cpu(), 2 * np.arange(1, COUNT + 1), rtol=1e-5)


def test_cupy_jax_and_strided_tensors_set_the_state(renderer, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    import cupy
    import jax

    worlds, wall = walls(renderer)
    forms = [
        cupy.asarray,
        jax.numpy.asarray,
        lambda rows: torch.tensor(rows, device="cuda").double().repeat(1, 3)[:, 3:6],
    ]
    for number, form in enumerate(forms, 1):
        distances = np.linspace(number, 9, COUNT)
        wall.set(pose=form(positions_at(distances)))
        np.testing.assert_allclose(worlds.render().depth[:, 0, 8, 8], distances, rtol=1e-5)
    wall.set(pose=torch.tensor([[0, 0, -20.0]] * 2, device="cuda"), worlds=torch.tensor([5, COUNT], device="cuda"))
    wall.set(pose=(0, 0, -30), worlds=torch.arange(COUNT, device="cuda") == 7)
    distances[[5, 7]] = 20, 30
    images = worlds.render(to="cuda")
    np.testing.assert_allclose(cupy.from_dlpack(images.depth)[:, 0, 8, 8].get(), distances, rtol=1e-5)
    assert images.statistics.refused_values == 1
    with pytest.raises(TypeError, match="pose has the wrong type"):
        wall.set(pose=torch.zeros(COUNT, 3, dtype=torch.bfloat16, device="cuda"))


def test_every_output_reaches_pytorch_as_it_does_numpy(renderer):
    scene, outputs = yard(0), ("color", "linear", "depth", "normal", "ids", "classes", "motion")
    for settings in (PLAIN, {}, {"antialiasing.samples": 2}):
        worlds = oriel.Worlds(scene, 5, ring(3, (61, 47)), outputs=outputs, settings=settings, renderer=renderer)
        worlds.select(scene.find("box 1")).set(pose=torch.rand(5, 3, device="cuda"))
        found, expected = worlds.render(to="cuda"), worlds.render()
        for output in outputs:
            np.testing.assert_array_equal(torch.from_dlpack(found[output]).cpu().numpy(), expected[output], output)


def test_dlpack_copies_as_the_array_api_says(renderer):
    array = renderer.render(yard(0), ring(1), outputs="depth", to="cuda").depth
    shared, copied = (torch.from_dlpack(array.__dlpack__(copy=copy)) for copy in (False, True))
    assert shared.data_ptr() != copied.data_ptr() and torch.equal(shared, copied) and shared.max() > 0
    np.testing.assert_array_equal(torch.from_dlpack(array.__dlpack__(dl_device=(1, 0))).numpy(), shared.cpu())
    for arguments in ({"dl_device": (1, 0), "copy": False}, {"dl_device": (2, 7)}):
        with pytest.raises(BufferError):
            array.__dlpack__(**arguments)


def test_dropping_a_tensor_does_not_break_the_capture_of_a_graph(renderer):
    worlds, _ = walls(renderer)
    tensors = [torch.from_dlpack(worlds.render(to="cuda").depth)]
    with oriel.Renderer(0) as own:
        array = own.render(yard(0), ring(1), outputs="depth", to="cuda").depth
    tensors += [torch.from_dlpack(array), torch.from_dlpack(array.__dlpack__(copy=True))]
    del array
    total, graph = torch.zeros(4, device="cuda"), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        total += 1
        tensors.clear()
        gc.collect()
        total += 1
    graph.replay()
    assert total.tolist() == [2] * 4
