import gc
import os
import sys
import threading

import numpy as np
import pytest
from worlds import BOX, FLOOR, LABELS, PLAIN, assert_same, ring, two_cards, yard

import oriel

ALL = ("color", *LABELS, "motion")
FITTED = {
    **PLAIN,
    "shadows.enabled": True,
    "shadows.method": "maps",
    "shadows.fit": "scene",
    "shadows.scene_resolution": 256,
}
LOOKS = {
    "plain": PLAIN,
    "fitted shadows and occlusion": {**FITTED, "gtao.enabled": True},
    "defaults": {"antialiasing.samples": 2, "shadows.resolution": 256},
}


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("separate", [False, True])
def test_each_picture_equals_its_camera_drawn_alone(renderer, look, separate):
    scenes = [yard(seed) for seed in range(5)] if separate else [yard(0)] * 5
    cameras, previous = ring(5), ring(6)[1:]
    batch = renderer.render_batch(scenes, cameras, outputs=ALL, settings=LOOKS[look], previous=previous)
    assert batch.color.shape == (5, 40, 48, 4)
    assert len({picture.tobytes() for picture in batch.color}) == 5
    assert batch.motion.any()
    for index, scene in enumerate(scenes):
        alone = renderer.render(scene, cameras[index], outputs=ALL, settings=LOOKS[look], previous=previous[index])
        assert_same(batch, alone, ALL, index)


def test_each_camera_has_its_own_lens(renderer):
    scene = yard(1)
    cameras = ring(3, fov_degrees=(30, 50, 70), distortion=[(0.1, 0, 0, 0), (0, 0, 0, 0), (-0.05, 0, 0.01, 0)])
    batch = renderer.render_batch(scene, cameras, outputs=ALL, settings=PLAIN)
    for index in range(3):
        assert_same(batch, renderer.render(scene, cameras[index], outputs=ALL, settings=PLAIN), ALL, index)


def test_a_batch_too_large_for_its_memory_is_split_and_gives_the_same(renderer):
    scenes, cameras = [yard(seed) for seed in range(21)], ring(21, (160, 128))
    whole = renderer.render_batch(scenes, cameras, outputs=ALL, settings=FITTED)
    with oriel.Renderer(renderer.device.uuid, validation=True) as fresh:
        parts = fresh.render_batch(scenes, cameras, outputs=ALL, settings=FITTED, working_bytes=16 << 20)
    assert_same(whole, parts, ALL)
    assert parts.statistics.gpu_memory_bytes < whole.statistics.gpu_memory_bytes


def test_a_batch_may_have_more_cameras_than_a_frame(renderer):
    scene, cameras = yard(0), ring(5000, (4, 4))
    batch = renderer.render_batch(scene, cameras, outputs=LABELS)
    for index in (0, 2499, 2500, 4999):
        assert_same(batch, renderer.render(scene, cameras[index], outputs=LABELS), LABELS, index)


def test_environments_share_neither_things_nor_light_nor_shadows(renderer):
    first = yard(0)
    camera = ring(1)[0]
    before = renderer.render(first, camera, outputs=ALL, settings=FITTED)
    second = first.copy()
    second.add("roof", mesh=BOX, scale=(3, 0.1, 3), position=(0, 2, 0), class_id=9)
    second.add("lamp", light={"intensity": 50, "color": (1, 0, 0)}, position=(0, 1.5, 0))
    second.find("box 1").destroy()
    second.set_environment(intensity=3)
    batch = renderer.render_batch([second, first, second], camera, outputs=ALL, settings=FITTED)
    assert_same(batch, before, ALL, 1)
    assert 9 in batch.classes[0]
    assert 1 not in batch.classes[0]


def test_fitted_shadows_fall_where_the_sun_casts_them_in_each_environment(renderer):
    places = [(-2, -1), (1, 0.5)]
    scenes = [oriel.Scene() for _ in places]
    for scene, (x, z) in zip(scenes, places, strict=True):
        scene.set_environment(intensity=0)
        scene.add(mesh=FLOOR)
        scene.add(mesh=oriel.Mesh.plane(), position=(x, 3, z), material=oriel.Material(double_sided=True))
        scene.add(light={"type": "directional", "intensity": 3}, position=(-1, 3, 0), look_at=(0, 0, 0))
    camera = oriel.Camera.look_at((0, 2.5, 0), (0, 0, 0), (128, 128), fov_degrees=100)  # below what casts them
    light = renderer.render_batch(scenes, camera, outputs="linear", settings=FITTED).linear[..., 1]
    for picture, (x, z) in zip(light, places, strict=True):
        low, high = camera.project([(x + 0.5, 0, z - 0.5), (x + 1.5, 0, z + 0.5)])
        shadow = np.argwhere(picture < np.median(picture) / 2)[:, ::-1]
        np.testing.assert_allclose([shadow.min(axis=0), shadow.max(axis=0)], [low + 0.5, high - 0.5], atol=1.5)


def test_results_last_through_later_batches_and_the_renderers_end(renderer):
    with oriel.Renderer(renderer.device.uuid, validation=True) as own:
        kept = own.render_batch(yard(0), ring(3), outputs=LABELS).depth[1]
        expected = kept.copy()
        for seed in range(1, 5):
            own.render_batch(yard(seed), ring(3), outputs=LABELS)
    gc.collect()
    np.testing.assert_array_equal(kept, expected)
    with pytest.raises(oriel.Error, match="closed"):
        own.render(yard(0))


def test_other_threads_run_while_it_draws(renderer):
    scene, cameras = yard(0), ring(64)
    is_drawing, seen = False, []
    may_look = threading.Lock()
    may_look.acquire()
    looker = threading.Thread(target=lambda: seen.append(may_look.acquire() and is_drawing))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so the looker runs only where the GIL is given up
    try:
        looker.start()
        is_drawing = True
        may_look.release()
        renderer.render_batch(scene, cameras, outputs=LABELS)
        is_drawing = False
    finally:
        sys.setswitchinterval(interval)
    looker.join()
    assert seen == [True]


def test_threads_can_share_a_renderer(renderer):
    scenes, cameras = [yard(seed) for seed in range(4)], ring(2)
    found = {}

    def draw(index):
        for step in range(5):
            scenes[index].find("box 1").position = (step / 4, 1, 0)
            found[index] = renderer.render_batch(scenes[index], cameras, outputs=LABELS)

    threads = [threading.Thread(target=draw, args=(index,)) for index in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for index, scene in enumerate(scenes):
        assert_same(found[index], renderer.render_batch(scene, cameras, outputs=LABELS), LABELS)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("working_bytes", [0, 4 << 20])
def test_an_array_in_reused_memory_is_right_and_lasts_even_through_a_fork(working_bytes):
    scene, cameras = yard(0), ring(12, (61, 47))
    arguments = {"outputs": ("color", *LABELS), "settings": PLAIN, "working_bytes": working_bytes}
    with oriel.Renderer(os.environ.get("ORIEL_TEST_DEVICE", "cpu"), validation=True) as own:
        expected = own.render_batch(scene, cameras, **arguments)
        # The render thread may hold a dropped array a moment longer.
        addresses = set()
        for _ in range(10):
            addresses.add(own.render_batch(yard(1), cameras, **arguments).normal.ctypes.data)
            found = own.render_batch(scene, cameras, **arguments)
            if found.normal.ctypes.data in addresses:
                break
        assert found.normal.ctypes.data in addresses
        own.render_batch(yard(2), cameras, **arguments)
        if (child := os.fork()) == 0:
            os._exit(0 if np.array_equal(found.normal, expected.normal) else 1)
        assert os.waitpid(child, 0)[1] == 0
    for output in arguments["outputs"]:
        np.testing.assert_array_equal(getattr(found, output), getattr(expected, output), err_msg=output)


def assert_equals_single_pictures(renderer, scenes, cameras, settings):
    outputs = ("linear", *ALL)
    batch = renderer.render_batch(scenes, cameras, outputs=outputs, settings=settings)
    for index, scene in enumerate(scenes):
        alone = renderer.render(scene, cameras[index % len(cameras)], outputs=outputs, settings=settings)
        assert_same(batch, alone, outputs, index)
        assert batch.statistics.exposure[index] == alone.statistics.exposure
    return batch


def test_the_skies_of_other_scenes_do_not_tint_blended_layers(renderer):
    scenes, channels = [oriel.Scene() for _ in range(4)], (0, 1, 2, 0)
    veil = oriel.Material((1, 1, 1, 0.2), blending="alpha")
    for scene, channel in zip(scenes, channels, strict=True):
        scene.set_environment(gradient=dict.fromkeys(("zenith", "horizon", "ground"), np.eye(3)[channel]))
        for layer in range(13):
            scene.add(mesh=FLOOR, material=veil, position=(0, layer / 10, 0))
    # In pictures this small, the pixels of several scenes share a subgroup.
    batch = assert_equals_single_pictures(renderer, scenes, ring(1, (5, 5)), PLAIN)
    np.testing.assert_array_equal(batch.linear[..., :3].any(axis=(1, 2)), np.eye(3)[list(channels)])


@pytest.mark.parametrize("is_furnished", [False, True])
def test_a_near_camera_does_not_change_the_terrain_of_a_far_one(renderer, is_furnished):
    scene = oriel.Scene()
    land = scene.add(terrain={"size": (512, 512), "noise": {"resolution": 513}, "height_range": (0, 60)})
    scene.add(light={"type": "directional", "intensity": 3}, position=(3, 1, 1), look_at=(0, 0, 0))
    ground = land.terrain.height_at(0, 0)
    if is_furnished:
        scene.add(light={"intensity": 5000}, position=(5, ground + 15, 0))
        genus = {"shape": {}, "scale": 4, "distance": 600}
        scene.add(scatter={"size": (200, 200), "density": 0.01, "genera": [genus], "modifiers": [{"sample": {}}]})
    cameras = oriel.Camera.look_at([(0, 200, 300), (2, ground + 3, 2)], (0, ground, 0), (48, 40))
    settings = {"antialiasing.samples": 1, "shadows.resolution": 256}
    batch = assert_equals_single_pictures(renderer, [scene] * 2, cameras, settings)
    assert (batch.depth > 0).mean() > 0.5


def test_a_probe_has_the_light_of_the_scene_as_it_is_now(renderer):
    def room(color):
        scene = oriel.Scene()
        scene.add(mesh=BOX, material=oriel.Material(metallic=1, roughness=0.2))
        glow = oriel.Material(color, unlit=True, double_sided=True)
        scene.add("walls", mesh=BOX, scale=20, material=glow)
        scene.add(probe={"size": (20, 20, 20), "capture_offset": (0, 3, 0)})
        return scene, glow

    arguments = {"cameras": ring(2), "outputs": "linear", "settings": {**PLAIN, "probes.resolution": 16}}
    scene, glow = room((1, 0, 0))
    renderer.render_batch(scene, **arguments)
    glow.update(base_color=(0, 1, 0))
    green = renderer.render_batch(scene, **arguments)
    assert green.linear[..., 1].all()
    assert not green.linear[..., 0].any()
    assert_same(green, renderer.render_batch(room((0, 1, 0))[0], **arguments), ["linear"])

    scene.find("walls").update(material=oriel.Material((0, 0, 1), unlit=True, double_sided=True))
    assert_same(*(renderer.render_batch(one, **arguments) for one in (scene, room((0, 0, 1))[0])), ["linear"])


def test_reused_ids_do_not_decide_between_coincident_surfaces(renderer):
    used, fresh = two_cards(reuses_an_id=True), two_cards(reuses_an_id=False)
    images = renderer.render_batch([used, fresh], ring(1), outputs=("color", "classes"), settings=PLAIN)
    assert images.classes.any()
    np.testing.assert_array_equal(*images.classes)
    np.testing.assert_array_equal(*images.color)


def test_boxes_are_those_of_the_ids(renderer):
    images = renderer.render_batch(yard(0), ring(3, (61, 47)), outputs="ids", boxes=True)
    for ids, boxes in zip(images.ids, images.boxes, strict=True):
        assert boxes[:, 0].tolist() == [id for id in dict.fromkeys(ids.ravel().tolist()) if id]
        for id, *found in boxes:
            rows, columns = np.nonzero(ids == id)
            assert found == [len(rows), columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1]


def test_a_batch_waits_for_no_pipeline_after_its_warm_up(renderer):
    scene, cameras = yard(1), ring(2)
    with oriel.Renderer(os.environ.get("ORIEL_TEST_DEVICE", "cpu"), validation=True) as fresh:
        fresh.warm_up(scene, cameras, outputs="depth", settings=PLAIN)
        warm = fresh.render_batch(scene, cameras, outputs="depth", settings=PLAIN)
        assert warm.statistics.pipelines_awaited == 0
        assert fresh.render_batch(scene, cameras, outputs="normal", settings=PLAIN).statistics.pipelines_awaited > 0
    assert np.array_equal(warm.depth, renderer.render_batch(scene, cameras, outputs="depth", settings=PLAIN).depth)
