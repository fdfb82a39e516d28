"""These need an NVIDIA GPU, PyTorch, CuPy and JAX."""

import gc
import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from worlds import LABELS, PLAIN, ring, yard

import oriel

ALL = ("color", "linear", *LABELS, "motion")
SPIN_CYCLES = 200_000_000


@pytest.fixture(scope="module")
def renderer():
    with oriel.Renderer(0, validation=True) as opened:
        yield opened


@pytest.mark.parametrize("working_bytes", [0, 8 << 20])
def test_pytorch_reads_every_output_as_numpy_does(renderer, working_bytes):
    scene, cameras = yard(0), ring(70, (61, 47))
    arguments = {"outputs": ALL, "settings": PLAIN, "previous": cameras[0]}
    expected = renderer.render_batch(scene, cameras, **arguments)
    found = renderer.render_batch(scene, cameras, to="cuda", working_bytes=working_bytes, **arguments)
    for output in ALL:
        tensor = torch.from_dlpack(getattr(found, output))
        assert tensor.device == torch.device("cuda:0")
        assert tensor.data_ptr() == torch.from_dlpack(getattr(found, output)).data_ptr()
        np.testing.assert_array_equal(tensor.cpu().numpy(), getattr(expected, output), err_msg=output)


@pytest.mark.parametrize("own_stream", [False, True])
def test_work_that_is_queued_when_a_tensor_is_dropped_still_reads_it(renderer, own_stream):
    scenes, cameras = [yard(seed) for seed in range(8)], ring(256, (64, 64))
    expected = [renderer.render_batch(scene, cameras, outputs="depth").depth for scene in scenes]
    load = torch.randn(4096, 4096, device="cuda")
    torch.cuda.synchronize()
    copies, overlaps = [], 0
    with torch.cuda.stream(torch.cuda.Stream() if own_stream else torch.cuda.default_stream()):
        for scene in scenes * 2:
            tensor = torch.from_dlpack(renderer.render_batch(scene, cameras, outputs="depth", to="cuda").depth)
            torch.cuda._sleep(SPIN_CYCLES)
            torch.mm(load, load)
            copies.append(tensor.clone())
            del tensor
            overlaps += not torch.cuda.current_stream().query()
    torch.cuda.synchronize()
    assert overlaps >= len(scenes), "the work was done before its tensors were dropped, so this shows nothing"
    for copy, wanted in zip(copies, expected * 2, strict=True):
        np.testing.assert_array_equal(copy.cpu().numpy(), wanted)


def test_a_tensor_lasts_through_later_batches_and_the_renderers_end():
    with oriel.Renderer("cuda:0", validation=True) as own:
        expected = own.render_batch(yard(0), ring(8), outputs="depth").depth
        kept = torch.from_dlpack(own.render_batch(yard(0), ring(8), outputs="depth", to="cuda").depth)
        for seed in range(1, 6):
            own.render_batch(yard(seed), ring(8), outputs="depth", to="cuda")
    gc.collect()
    np.testing.assert_array_equal(kept.cpu().numpy(), expected)


def test_cupy_and_jax_read_it_too(renderer, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    import cupy
    import jax

    arguments = {"scenes": yard(0), "cameras": ring(4), "settings": PLAIN}
    expected = renderer.render_batch(**arguments).color
    color = renderer.render_batch(**arguments, to="cuda").color
    np.testing.assert_array_equal(cupy.from_dlpack(color).get(), expected)
    np.testing.assert_array_equal(jax.dlpack.from_dlpack(color), expected)


def test_the_device_is_the_one_that_cuda_numbers_so(renderer):
    assert renderer.device.uuid.replace("-", "") == str(torch.cuda.get_device_properties(0).uuid).replace("-", "")
    ended = subprocess.run(
        [sys.executable, "-c", "import oriel; oriel.Renderer('gpu')"],
        env={**os.environ, "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
    )
    assert "CUDA_VISIBLE_DEVICES" in ended.stderr


def test_a_full_gpu_is_an_error_that_passes(renderer):
    scene, cameras = yard(0), ring(1024, (512, 512))
    ballast = torch.empty(torch.cuda.mem_get_info()[0] - (512 << 20), dtype=torch.uint8, device="cuda")
    with pytest.raises(oriel.Error, match="out of memory"):
        renderer.render_batch(scene, cameras, outputs="normal", to="cuda")
    del ballast
    torch.cuda.empty_cache()
    assert torch.from_dlpack(renderer.render_batch(scene, cameras, outputs="depth", to="cuda").depth)[-1].max() > 0


def test_pytorch_reads_the_hits_of_rays_as_numpy_does(renderer):
    scene, directions = yard(0), np.random.default_rng(0).normal(size=(300, 200, 3))
    expected = renderer.cast_rays(scene, (0, 3, 0), directions)
    found = renderer.cast_rays(scene, (0, 3, 0), directions, to="cuda")
    assert len(np.unique(expected.ids)) == 6
    for name in ("distances", "normals", "ids"):
        np.testing.assert_array_equal(torch.from_dlpack(getattr(found, name)).cpu().numpy(), getattr(expected, name))
