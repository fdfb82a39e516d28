"""Labels follow the source triangles, and name all that has a class."""

import numpy as np
import pytest
from PIL import Image
from worlds import BOX, FLOOR, LABELS, PLAIN, assert_same, pixel_rays, unit

import oriel

ALL = ("color", *LABELS)
ABOVE = oriel.Camera.look_at((0, 10, 0), (0, 0, 0), (33, 33))


@pytest.fixture(scope="module")
def dense():
    """About 130,000 triangles."""
    return oriel.Mesh.sphere(1, 256)


def test_a_labelled_picture_follows_the_source_triangles_unless_the_user_allows_an_error(renderer, dense):
    scene = oriel.Scene()
    scene.add(mesh=dense, scale=3, class_id=1)

    def draw(error, outputs=ALL):
        return renderer.render(scene, ABOVE, outputs=outputs, settings={**PLAIN, "lod.error_pixels": error})

    default, exact, coarse = renderer.render(scene, ABOVE, outputs=ALL, settings=PLAIN), draw(0), draw(2)
    assert_same(default, exact, ALL)
    points = pixel_rays(ABOVE.intrinsics, ABOVE.size) * default.depth[..., None] - (0, 0, 10)
    np.testing.assert_allclose(np.linalg.norm(points[default.ids > 0], axis=1), 3, atol=1e-3)
    assert np.abs(coarse.depth - exact.depth).max() > 0.01
    assert [one.statistics.mesh_error_pixels for one in (default, coarse, draw(None, "color"))] == [0, 2, 1]
    assert [one.statistics.lod_error_pixels for one in (default, coarse)] == [0, 2]

    scene.settings.lod.error_pixels = 1
    assert renderer.render(scene, ABOVE, outputs="depth").statistics.mesh_error_pixels == 1
    assert_same(draw("auto"), exact, ALL)
    scene.settings.lod.error_pixels = None
    assert scene.settings.to_dict() == {}


def test_only_the_view_of_too_many_triangles_keeps_its_levels(renderer, dense):
    scene = oriel.Scene()
    scene.add("one", mesh=dense, scale=3)
    scene.add("crowd", mesh=dense, position=(1000, 0, 0), copies={"grid": {"count": (10, 1, 10), "spacing": (2, 2, 2)}})
    cameras = oriel.Camera.look_at([(0, 10, 0), (1009, 30, 9)], [(0, 0, 0), (1009, 0, 9)], (33, 33))
    batch = renderer.render_batch(scene, cameras, outputs=ALL, settings=PLAIN)
    errors = batch.statistics.mesh_error_pixels
    assert errors[0] == 0 < errors[1]
    for index, error in enumerate(errors):
        alone = renderer.render(scene, cameras[index], outputs=ALL, settings={**PLAIN, "lod.error_pixels": error})
        assert_same(batch, alone, ALL, index)


def test_a_class_reaches_the_descendants_that_have_none(renderer):
    scene = oriel.Scene()
    robot = scene.add(class_id=1)
    arm = scene.add(parent=robot, mesh=BOX, position=(-3, 0, 0))
    tool = scene.add(parent=arm, mesh=BOX, position=(2, 0, 0), class_id=2)
    scene.add(parent=tool, mesh=BOX, position=(2, 0, 0))
    stray = scene.add(mesh=BOX, position=(3, 0, 0))
    x, y = ABOVE.project([(x, 0.5, 0) for x in (-3, -1, 1, 3)]).round().astype(int).T

    def labels():
        images = renderer.render(scene, ABOVE, outputs=LABELS)
        objects = [scene.object(one) for one in images.ids[y, x]]
        assert [one.class_id for one in objects] == images.classes[y, x].tolist()
        return [(one.class_id, one.class_owner) for one in objects]

    assert labels() == [(1, robot), (2, tool), (2, tool), (0, stray)]
    robot.class_id, tool.class_id, stray.parent = 5, 0, robot
    assert labels() == [(5, robot)] * 4


def test_a_faint_surface_has_labels_if_it_has_a_class(renderer):
    scene = oriel.Scene()
    floor = scene.add(mesh=FLOOR)
    material = oriel.Material((1, 1, 1, 0.3), blending="alpha")
    veil = scene.add(mesh=oriel.Mesh.plane(2, 2), material=material, position=(0, 1, 0))
    for class_id, entity, depth in ((0, floor, 10), (4, veil, 9)):
        veil.class_id = class_id
        images = renderer.render(scene, ABOVE, outputs=ALL, settings=PLAIN)
        assert (scene.object(images.ids[16, 16]).entity, images.classes[16, 16]) == (entity, class_id)
        assert images.depth[16, 16] == pytest.approx(depth, abs=1e-4)


@pytest.mark.parametrize("distortion", [(0, 0, 0, 0, 0), (-0.1, 0.02, 0.002, 0, 0)])
def test_water_has_labels(renderer, distortion):
    scene = oriel.Scene()
    scene.add(mesh=FLOOR, scale=9, position=(0, -2, 0), class_id=1)
    sea = scene.add(water={"wind_speed": 0, "wave_scale": 0}, position=(0, 1, 0), class_id=2)
    camera, previous = (oriel.Camera.look_at((x, 6, 3), (x, 0, 0), (33, 33), distortion=distortion) for x in (0, 0.2))
    images = renderer.render(scene, camera, outputs=(*ALL, "motion"), settings=PLAIN, previous=previous)
    assert [scene.object(one).entity for one in np.unique(images.ids)] == [sea]
    assert (images.classes == 2).all()
    rays = pixel_rays(camera.intrinsics, camera.size, distortion) @ camera.pose("opencv")[:3, :3].T
    depth = -5 / rays[..., 1]
    np.testing.assert_allclose(images.depth, depth, atol=2e-3)
    np.testing.assert_allclose(images.normal, np.broadcast_to((0, 1, 0), rays.shape), atol=2e-3)
    points = (rays * depth[..., None] + (0, 6, 3)).reshape(-1, 3)
    np.testing.assert_allclose(
        images.motion.reshape(-1, 2), camera.project(points) - previous.project(points), atol=0.05
    )


def test_copies_that_are_set_again_have_moved(renderer):
    scene = oriel.Scene()
    row = scene.add(mesh=oriel.Mesh.plane(2, 2))
    before, after = np.array([(-2, 0, 0), (2, 0, 0)]), np.array([(-2, 0, 1), (2.5, 0, 0)])
    row.set_copies(before)
    scene.mark_previous()
    row.set_copies(after)
    motion = renderer.render(scene, ABOVE, outputs="motion").motion
    x, y = ABOVE.project(after).round().astype(int).T
    np.testing.assert_allclose(motion[y, x], ABOVE.project(after) - ABOVE.project(before), atol=0.01)


@pytest.mark.parametrize("way", ["alone", "with colour", "worlds"])
def test_material_labels_and_points_are_those_of_a_floor(renderer, way, tmp_path):
    scene = oriel.Scene()
    scene.add(
        mesh=oriel.Mesh.plane(3, 3),
        position=(100, 2, 0),
        material=oriel.Material((0.6, 0.3, 0.1), roughness=0.4, metallic=0.25),
    )
    camera = oriel.Camera.look_at((100, 5, 3), (100, 2, 0), (24, 18))
    outputs = ("albedo", "roughness", "metallic", "position", "camera_normal", "intensity")
    if way == "worlds":
        images = oriel.Worlds(scene, 2, camera, outputs=outputs, renderer=renderer).render()
    else:
        more = ("color",) if way == "with colour" else ()
        images = renderer.render(scene, camera, outputs=outputs + more, settings={**PLAIN, "gtao.enabled": True})
    index = (1, 0) if way == "worlds" else None
    found = {output: images[output][index or ...] for output in outputs}

    pose = camera.pose("opencv")
    rays = pixel_rays(camera.intrinsics, camera.size) @ pose[:3, :3].T
    points = pose[:3, 3] - rays * 3 / rays[..., 1:2]
    hit = (np.abs(points - (100, 2, 0)) < 1.5).all(axis=-1)
    assert 50 < hit.sum() < 400
    expected = {
        "albedo": (0.6, 0.3, 0.1),
        "roughness": 0.4,
        "metallic": 0.25,
        "position": points[hit],
        "camera_normal": pose[1, :3],
        "intensity": 0.3493 * -unit(rays)[hit, 1],
    }
    for output, values in expected.items():
        assert np.abs(found[output][hit] - values).max() < (0.004 if output in ("albedo", "intensity") else 5e-4), (
            output
        )
        assert not found[output][~hit].any()
    images.save(tmp_path / "roughness.png", "roughness", index)
    np.testing.assert_allclose(
        np.asarray(Image.open(tmp_path / "roughness.png")) / 65535, found["roughness"], atol=1e-5
    )
