"""The baked models in stored/ hold a red square, a clip that moves it 2 m nearer, and a camera 5 m away."""

from pathlib import Path

import pytest
from pytest import approx
from worlds import PLAIN

import oriel


@pytest.mark.parametrize(("version", "aspect_ratio"), [(3, None), (4, 2)])
def test_a_baked_model_opens_whole(renderer, version, aspect_ratio):
    scene = oriel.Scene.load(Path(__file__).with_name("stored") / f"baked-{version}.oriel")
    camera = scene.camera("front")
    assert camera.aspect_ratio == aspect_ratio
    scene.time = 0.5
    images = renderer.render(scene, camera, size=(9, 9), outputs=("linear", "depth"), settings=PLAIN)
    assert images.depth[4, 4] == approx(4)
    assert images.linear[4, 4] == approx([1, 0, 0, 1])
