"""The baked models in stored/ hold a red square, a clip that moves it 2 m nearer, and a camera 5 m away.

From format 7, the red is that of a compressed texture. The model of format 8 has no up axis.
"""

from pathlib import Path

import pytest
from pytest import approx
from worlds import PLAIN

import oriel


@pytest.mark.parametrize(("version", "aspect_ratio"), [(3, None), (4, 2), (5, 2), (6, 2), (7, 2), (8, 2)])
def test_a_baked_model_opens_whole(renderer, version, aspect_ratio):
    scene = oriel.Scene.load(Path(__file__).with_name("stored") / f"baked-{version}.oriel")
    camera, wide = scene.camera("front", (9, 9)), scene.camera("front", (90, 9))
    # A picture that is narrower than the camera's frame has a shorter focal length, so that it shows all of it.
    assert wide.intrinsics[0, 0] / camera.intrinsics[0, 0] == approx(aspect_ratio or 1)
    scene.time = 0.5
    images = renderer.render(scene, camera, outputs=("linear", "depth"), settings=PLAIN)
    assert images.depth[4, 4] == approx(4)
    assert images.linear[4, 4] == approx([1, 0, 0, 1])
    assert renderer.cast_rays(scene, (0, 0, 5), (0, 0, -1)).distances == approx(4)
