"""Textures and environments from arrays, compressed textures, and JPEG files."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx
from worlds import PLAIN

import oriel

STORED = Path(__file__).with_name("stored")
ABOVE = oriel.Camera.look_at((0, 1, 0), (0, 0, 0), (8, 8), up=(0, 0, -1), fov_degrees=90)
AHEAD = oriel.Camera.look_at((0, 0, 0), (0.3, 0.2, -1), (8, 8), fov_degrees=90)


def card(texture):
    """A scene in which each pixel of ABOVE sees the centre of one of 8x8 texels."""
    scene = oriel.Scene()
    material = oriel.Material((1, 1, 1), unlit=True, base_color_texture=texture)
    scene.add("card", mesh=oriel.Mesh.plane(2, 2), material=material)
    return scene


def seen(renderer, scene, camera=ABOVE):
    return renderer.render(scene, camera, outputs=("linear",), settings=PLAIN).linear[..., :3]


def linear_from_srgb(levels):
    values = levels / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def as_rgb(image):
    image = np.atleast_3d(image)
    return image[..., [0, 0, 0]] if image.shape[2] < 3 else image[..., :3]


@pytest.mark.parametrize("channels", [(), (1,), (2,), (3,), (4,)])
def test_a_texture_shows_integers_as_srgb_and_floats_as_they_are(renderer, channels):
    levels = np.random.default_rng(1).integers(0, 256, (8, 8, *channels))
    texture = oriel.Texture(levels / 255)
    scene = card(texture)
    assert seen(renderer, scene) == approx(as_rgb(levels) / 255, abs=0.01)
    texture.update(levels)
    assert seen(renderer, scene) == approx(linear_from_srgb(as_rgb(levels)), abs=0.01)


def test_a_texture_of_floats_keeps_its_range_also_when_saved(renderer, tmp_path):
    image = np.broadcast_to(np.float32([300, 0.001, 2]), (8, 8, 3))
    scene = oriel.Scene()
    material = oriel.Material((0, 0, 0), metallic=1, emissive=(1, 1, 1), emissive_texture=oriel.Texture(image))
    scene.add(mesh=oriel.Mesh.plane(2, 2), material=material)
    scene.set_environment(intensity=0)
    scene.save(tmp_path / "scene.json")
    for each in (scene, oriel.Scene.load(tmp_path / "scene.json")):
        assert seen(renderer, each) == approx(image, rel=0.02)


@pytest.mark.parametrize(
    ("image", "error", "message"),
    [
        (np.full((2, 3), -0.5), oriel.Error, "has the value -0.5 in row 0, column 0"),
        (np.full((2, 3, 4), 255.0), oriel.Error, "has the alpha 255"),
        (np.full((2, 3), np.nan), ValueError, "must be finite"),
        (np.full((2, 3), 256), ValueError, "outside the range of uint8"),
        (np.zeros((2, 3, 5)), ValueError, "must have the shape"),
        (np.zeros((0, 3)), oriel.Error, "the size is 3x0"),
    ],
)
def test_a_bad_array_is_refused(image, error, message):
    for take in (oriel.Texture, oriel.Scene().set_environment):
        with pytest.raises(error, match=message):
            take(image)


def test_an_environment_from_an_array_is_that_of_its_file(renderer, tmp_path):
    mantissas = np.random.default_rng(2).integers(128, 256, (4, 7, 3), np.uint8)
    rgbe = np.dstack([mantissas, np.full((4, 7), 131, np.uint8)])
    (tmp_path / "sky.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 7\n" + rgbe.tobytes())
    from_file, scene = oriel.Scene(), oriel.Scene()
    from_file.set_environment(tmp_path / "sky.hdr", intensity=2, rotation_degrees=40)
    expected = seen(renderer, from_file, AHEAD)

    scene.set_environment(mantissas / 32, rotation_degrees=40)
    scene.set_environment(intensity=2)
    scene.settings.gtao.enabled = False
    scene.save(tmp_path / "first.json")
    oriel.Scene.load(tmp_path / "first.json").save(tmp_path / "second.json")
    (saved,) = (tmp_path / "first.assets").iterdir()
    saved.unlink()
    for each in (scene, scene.copy(), oriel.Scene.load(tmp_path / "second.json")):
        assert seen(renderer, each, AHEAD) == approx(expected, rel=0.01)

    scene.set_environment(np.full((2, 4), 128))
    assert seen(renderer, scene, AHEAD) == approx(float(linear_from_srgb(128)), rel=0.01)
    scene.set_environment()
    assert np.array_equal(seen(renderer, scene, AHEAD), seen(renderer, oriel.Scene(), AHEAD))


def bake(source, target, *flags):
    subprocess.run(["oriel", "bake", source, "-o", target, *flags], check=True, capture_output=True)
    return target


def test_baking_compresses_textures_to_a_quarter_unless_told_not_to(renderer, tmp_path):
    rows, columns = np.mgrid[:256, :256]
    card(oriel.Texture(np.dstack([rows, columns, (rows + columns) // 2]))).save(tmp_path / "scene.json")
    source = max((tmp_path / "scene.assets").glob("*.oriel"), key=lambda file: file.stat().st_size)
    files = bake(source, tmp_path / "small.oriel"), bake(source, tmp_path / "whole.oriel", "--lossless")
    assert files[0].stat().st_size == approx(files[1].stat().st_size / 4, rel=0.03)
    camera = oriel.Camera.look_at((0, 0.5, 0), (0, 0, 0), (64, 64), up=(0, 0, -1), fov_degrees=90)
    small, whole = (seen(renderer, oriel.Scene.load(file), camera) for file in files)
    assert np.ptp(whole) > 0.9
    assert np.abs(small - whole).mean() < 0.01


def test_a_compressed_texture_can_be_painted(renderer):
    scene = oriel.Scene()
    square = scene.add(model=STORED / "baked-7.oriel")
    assert oriel.paint(square, (0, 0, 0), 0.3, (0, 1, 0), channels="g")
    picture = seen(renderer, scene, oriel.Camera.look_at((0, 0, 1), (0, 0, 0), (9, 9), fov_degrees=90))
    assert picture[4, 4, 1] > 0.5
    assert picture[1, 1] == approx([1, 0, 0], abs=0.01)


def test_a_jpeg_holds_the_picture_over_black(renderer, tmp_path):
    scene = card(oriel.Texture(np.full((1, 1, 3), (200, 120, 40))))
    camera = oriel.Camera.look_at((0, 2, 0), (0, 0, 0), (301, 203), up=(0, 0, -1), fov_degrees=90)
    images = renderer.render(scene, camera, settings={**PLAIN, "environment.background": False})
    expected = images.color[..., :3] * (images.color[..., 3:] / 255)
    for name in ("a.jpg", "é b.JPEG"):
        images.save(tmp_path / name)
        with Image.open(tmp_path / name) as file:
            assert file.format == "JPEG"
            assert np.abs(np.asarray(file) - expected).mean() < 1
    with pytest.raises(oriel.Error, match="the depth picture is saved as"):
        renderer.render(scene, camera, outputs=("depth",), settings=PLAIN).save(tmp_path / "depth.jpg", "depth")
