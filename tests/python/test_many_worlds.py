"""`oriel.Worlds`, against the same scenes built by hand."""

from types import SimpleNamespace

import numpy as np
import pytest
from worlds import BOX, FLOOR, PLAIN, assert_alike, ring, unit, yard

import oriel

FIXED = PLAIN | {"exposure.auto": False}
SHADED = FIXED | {"shadows.enabled": True, "shadows.method": "rays"}
OUTPUTS = ("color", "depth", "ids")
CAMERA = ring(1)[0]
COUNT = 3
BALL = oriel.Mesh.sphere(segments=12)


def boxes_of(scene):
    return [scene.find(f"box {number}") for number in range(1, 5)]


def poses_for(seed, *shape):
    random = np.random.default_rng(seed)
    return np.concatenate(
        [random.uniform((-2, 0.6, -2), (2, 1.5, 2), (*shape, 3)), unit(random.normal(size=(*shape, 4)))], -1
    )


def matrices_of(poses):
    *axis, w = np.moveaxis(poses[..., 3:], -1, 0)
    turn = np.cross(np.eye(3), np.stack(axis, -1)[..., None, :])
    matrices = np.zeros((*poses.shape[:-1], 4, 4)) + np.eye(4)
    matrices[..., :3, :3] += 2 * w[..., None, None] * turn + 2 * turn @ turn
    matrices[..., :3, 3] = poses[..., :3]
    return matrices


def panorama(file, seed):
    """Writes a Radiance picture of random, bright colours."""
    texels = np.random.default_rng(seed).integers(40, 255, (2, 4, 4), np.uint8)
    texels[..., 3] = 128
    file.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + texels.tobytes())
    return file


@pytest.fixture
def made(renderer):
    """A scene, its worlds, and a selection of its boxes."""
    scene = yard(0)
    worlds = oriel.Worlds(scene, COUNT, CAMERA, outputs=OUTPUTS, settings=SHADED, renderer=renderer)
    return scene, worlds, worlds.select(boxes_of(scene))


@pytest.mark.parametrize(
    "settings",
    [
        SHADED,
        SHADED | {"antialiasing": {"samples": 3}},
        FIXED | {"shadows.enabled": True, "shadows.method": "maps", "gtao.enabled": True},
        SHADED | {"gtao.enabled": True},
        FIXED
        | {"lighting.mode": "paths", "lighting.denoise": False, "shadows.enabled": True, "lighting.max_bounces": 2},
    ],
    ids=["rays", "samples", "maps", "occlusion", "paths"],
)
def test_each_world_equals_the_same_scene_built_by_hand(renderer, settings):
    random = np.random.default_rng(1)
    poses, scales, tints = poses_for(2, COUNT, 4), random.uniform(0.5, 1.5, (COUNT, 4, 3)), random.random((COUNT, 4, 3))
    visible = np.arange(COUNT * 4).reshape(COUNT, 4) % 5 != 1
    suns = oriel.Camera.look_at(random.uniform((-1, 1, -1), (1, 2, 1), (COUNT, 3)), (0, 0, 0)).pose("opengl")
    strengths, colors = random.uniform(1, 4, COUNT), random.uniform(0.5, 1, (COUNT, 3))
    cameras = ring(COUNT, fov_degrees=np.linspace(35, 60, COUNT))
    outputs = ("color", "linear", "depth", "normal", "ids", "classes")

    scene = yard(0)
    worlds = oriel.Worlds(scene, COUNT, CAMERA, outputs=outputs, settings=settings, renderer=renderer)
    worlds.select(boxes_of(scene)).set(pose=poses, scale=scales, tint=tints, visible=visible)
    worlds.select(scene.find("sun")).set(pose=suns, light_intensity=strengths, light_color=colors)
    worlds.set_cameras(pose=cameras.pose("opencv"), K=cameras.intrinsics, convention="opencv")
    images = worlds.render()
    assert images.color.shape == (COUNT, 1, 40, 48, 4)

    for world in range(COUNT):
        twin = yard(0)
        oriel.EntityArray(boxes_of(twin)).set_poses(poses[world])
        for index, box in enumerate(boxes_of(twin)):
            box.update(scale=scales[world, index], tint=tints[world, index], visible=visible[world, index])
        twin.find("sun").update(light={"intensity": strengths[world], "color": colors[world]})
        oriel.EntityArray([twin.find("sun")]).set_poses(suns[world, None])
        assert_alike(
            images, (world, 0), renderer.render(twin, cameras[world], outputs=outputs, settings=settings), outputs
        )


def test_materials_textures_meshes_and_environments_can_differ(renderer, tmp_path):
    random = np.random.default_rng(3)
    textures = [oriel.Texture(random.integers(0, 255, (4, 4, 3), np.uint8)) for _ in range(2)]
    meshes, files = [BALL, oriel.Mesh.cylinder(segments=8)], [panorama(tmp_path / f"{n}.hdr", n) for n in range(2)]
    choices = np.array([-1, 1, 0])
    colors, factors, glows = (
        random.random((COUNT, 3)),
        random.uniform(0.2, 1, (2, COUNT)),
        random.random((COUNT, 3)) / 4,
    )
    turns, strengths = [0, 70, 200], [1, 0.5, 2]

    def stage(mesh, material):
        scene = oriel.Scene()
        scene.add(mesh=FLOOR)
        scene.add(light={"type": "directional"}, position=(1, 2, 1), look_at=(0, 0, 0))
        return scene, scene.add(mesh=mesh, material=material, position=(0, 1.2, 0), scale=2)

    scene, thing = stage(BOX, oriel.Material((0.5, 0.5, 0.5)))
    worlds = oriel.Worlds(scene, COUNT, CAMERA, outputs=OUTPUTS, settings=SHADED, renderer=renderer, environments=files)
    worlds.select(thing, meshes=meshes, textures=textures).set(
        mesh=choices, texture=choices, base_color=colors, roughness=factors[0], metallic=factors[1], emission=glows
    )
    worlds.set_environment(choice=choices, rotation_degrees=turns, intensity=strengths)
    images = worlds.render()
    for world, choice in enumerate(choices):
        keys = {
            "roughness": factors[0, world],
            "metallic": factors[1, world],
            "base_color_texture": [*textures, None][choice],
        }
        twin, thing = stage([*meshes, BOX][choice], oriel.Material(colors[world], **keys))
        thing.update(emission=glows[world])
        twin.set_environment([*files, None][choice], rotation_degrees=turns[world], intensity=strengths[world])
        assert_alike(images, (world, 0), renderer.render(twin, CAMERA, outputs=OUTPUTS, settings=SHADED), OUTPUTS)


def test_children_follow_and_cameras_ride_in_groups_of_their_own_sizes(renderer):
    def arm():
        scene = yard(0)
        base = scene.add("base", position=(0, 2, 0), rotation=unit(np.array([0, 0.3, 0, 1])))
        link = scene.add("link", parent=base, mesh=BOX)
        scene.add("tip", parent=link, mesh=BALL, position=(0, -0.4, -1.5), scale=0.5)
        scene.add(parent=link, light={"type": "point", "intensity": 5}, position=(0, 1, -1))
        return scene

    wrist = oriel.Camera.look_at((0, 0.8, 0.3), (0, -1, -2), (24, 20), fov_degrees=80)
    scene, poses = (
        arm(),
        np.concatenate([poses_for(4, COUNT)[:, :3] / 3, unit(poses_for(5, COUNT)[:, 3:] + (0, 0, 0, 4))], -1),
    )
    cameras = {"outside": ring(2), "wrist": wrist}
    worlds = oriel.Worlds(
        scene, COUNT, cameras, mounts={"wrist": scene.find("link")}, outputs=OUTPUTS, settings=SHADED, renderer=renderer
    )
    worlds.select(scene.find("link")).set(pose=poses)
    images = worlds.render()
    assert images["outside"].depth.shape == (COUNT, 2, 40, 48)
    for world in range(COUNT):
        twin = arm()
        oriel.EntityArray([twin.find("link")]).set_poses(poses[world, None])
        carried = oriel.Camera(
            twin.find("link").world_matrix @ wrist.pose("opengl"), wrist.intrinsics, wrist.size, convention="opengl"
        )
        for group, index, camera in [("outside", 1, ring(2)[1]), ("wrist", 0, carried)]:
            assert_alike(
                images[group], (world, index), renderer.render(twin, camera, outputs=OUTPUTS, settings=SHADED), OUTPUTS
            )


def test_motion_is_measured_from_the_step_before(renderer):
    scene, twin, poses, cameras = yard(0), yard(0), poses_for(6, 2, COUNT, 4), ring(40)[:2]
    worlds = oriel.Worlds(scene, COUNT, CAMERA, outputs="motion", renderer=renderer)
    boxes = worlds.select(boxes_of(scene))
    steps = []
    for step in (0, 1, 1):
        boxes.set(pose=poses[step])
        worlds.set_cameras(pose=cameras[step].pose("opengl"))
        steps.append(worlds.render())
    assert np.abs(steps[0].motion).max() < 1e-3 and np.abs(steps[2].motion).max() < 1e-3
    for step in (0, 1):
        twin.mark_previous()
        oriel.EntityArray(boxes_of(twin)).set_poses(poses[step, 2])
    expected = renderer.render(twin, cameras[1], outputs="motion", previous=cameras[0])
    assert np.abs(expected.motion).max() > 5
    assert_alike(steps[1], (2, 0), expected, ["motion"])


def test_worlds_share_no_light_or_shadow(renderer):
    scene = oriel.Scene()
    scene.add(mesh=FLOOR)
    scene.add(light={"type": "directional", "intensity": 2}, position=(0, 1, 0), look_at=(0, 0, 0))
    scene.set_environment(intensity=0.1)
    roof = scene.add(mesh=BOX, position=(0, 20, 0), scale=(4, 1, 4))
    lamp = scene.add(light={"type": "point", "intensity": 9}, position=(0, 1, 0))
    worlds = oriel.Worlds(scene, COUNT, CAMERA, outputs=OUTPUTS, settings=SHADED, renderer=renderer)
    both = worlds.select([roof, lamp])
    both.set(visible=False)
    bare = worlds.render().color.astype(int)
    both.set(visible=[[True, False], [False, False], [False, True]])
    change = worlds.render().color - bare
    assert change[0].min() < -30 and change[0].max() == 0
    assert not change[1].any()
    assert change[2].max() > 30 and change[2].min() == 0


def test_a_change_to_some_worlds_leaves_the_rest_alone(made):
    _, worlds, boxes = made
    before, after = poses_for(7, 2, COUNT, 4)
    boxes.set(pose=after)
    moved = worlds.render().color
    for rows, chosen in [(after[[2, 0]], [2, 0]), (after, np.array([True, False, True]))]:
        boxes.set(pose=before)
        resting = worlds.render().color
        boxes.set(pose=rows, worlds=chosen)
        boxes.set(pose=after[:0], worlds=[])
        np.testing.assert_array_equal(worlds.render().color, [moved[0], resting[1], moved[2]])
    assert (moved != resting).any(axis=(1, 2, 3, 4)).all()


def test_every_form_of_a_pose_gives_the_same_picture(made):
    _, worlds, boxes = made
    poses = poses_for(8, COUNT, 4).astype(np.float16).astype(float)
    boxes.set(pose=poses)
    expected = worlds.render()
    wide = np.concatenate([poses, poses], -1).astype(np.float32)
    forms = [
        {"pose": poses.astype(np.float16)},
        {"pose": poses.astype(">f4")},
        {"pose": poses.tolist()},
        {"pose": wide[::-1].copy()[::-1, :, 7:]},
        {"pose": np.asfortranarray(poses)},
        {"pose": poses[..., [0, 1, 2, 6, 3, 4, 5]], "quaternions": "wxyz"},
        {"pose": matrices_of(np.concatenate([poses[..., :3], unit(poses[..., 3:])], -1))},
    ]
    for form in forms:
        boxes.set(pose=(0, 0, 0, 0, 0, 0, 1))
        boxes.set(**form)
        assert_alike(worlds.render(), ..., expected, OUTPUTS)


def test_a_pose_that_is_not_finite_hides_its_entity_and_is_counted(made):
    _, worlds, boxes = made
    poses, visible = poses_for(9, COUNT, 4), np.ones((COUNT, 4), bool)
    visible[0, 1] = visible[2, 3] = False
    boxes.set(pose=poses, visible=visible)
    expected = worlds.render()
    poses[0, 1, 5], poses[2, 3, 0] = np.nan, np.inf
    boxes.set(pose=poses, visible=True)
    found = worlds.render()
    assert (expected.statistics.invalid_poses, found.statistics.invalid_poses) == (0, 2)
    np.testing.assert_array_equal(found.color, expected.color)
    worlds.set_cameras(pose=[np.nan] * 3, worlds=[1])
    blind = worlds.render()
    assert blind.statistics.invalid_poses == 3 and not blind.ids[1].any() and blind.ids[0].any()


class OnAnotherDevice:
    def __dlpack_device__(self):
        return 10, 0


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (
            {"pose": np.zeros((COUNT, 4, 6))},
            ValueError,
            r"pose has the shape \(3, 4, 6\), but must have \(3, 4, 3\) or",
        ),
        ({"pose": np.zeros((COUNT + 1, 4, 7))}, ValueError, "pose has the shape"),
        ({"pose": np.zeros((4, 7))}, ValueError, "pose has the shape"),
        ({"pose": np.ones((COUNT, 4, 4, 4))}, ValueError, r"pose\[0, 0\] is not 0, 0, 0, 1; is it transposed"),
        ({"pose": np.zeros((COUNT, 4, 3), complex)}, TypeError, "pose has the wrong type"),
        ({"pose": OnAnotherDevice()}, ValueError, "pose is on the device"),
        ({"tint": np.zeros((COUNT, 4, 3), np.uint8)}, TypeError, "tint has the wrong type"),
        ({"tint": [0, np.nan, 0]}, ValueError, "tint has nan"),
        ({"roughness": np.full((COUNT, 4), 2.0)}, ValueError, r"roughness\[0, 0\] has 2, but must be from 0 to 1"),
        ({"visible": np.zeros((COUNT, 4))}, TypeError, "visible has the wrong type"),
        ({"mesh": 0}, ValueError, "mesh: give `select` the meshes"),
        ({"light_intensity": 1}, ValueError, 'light_intensity: the entity "box 1" has no light'),
        ({"worlds": [0, 3]}, ValueError, r"worlds\[1\] is 3"),
        ({"worlds": [1, 1]}, ValueError, "worlds names world 1 twice"),
        ({"worlds": [True, False]}, ValueError, "worlds has the shape"),
        ({"worlds": [0.5]}, TypeError, "worlds has the wrong type"),
        ({"quaternions": "zyxw"}, ValueError, "quaternions must be"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(made, arguments, error, message):
    _, worlds, boxes = made
    before = worlds.render().color
    with pytest.raises(error, match=message):
        boxes.set(scale=3, **arguments)
    np.testing.assert_array_equal(worlds.render().color, before)


def test_a_texture_to_choose_among_follows_its_updates(renderer):
    scene, texture = oriel.Scene(), oriel.Texture(np.full((2, 2, 3), (255, 0, 0), np.uint8))
    wall = scene.add(mesh=BOX, scale=(99, 99, 1), position=(0, 0, -5), material=oriel.Material((1, 1, 1), unlit=True))
    ahead = oriel.Camera.look_at((0, 0, 0), (0, 0, -1), (8, 8))
    worlds = oriel.Worlds(scene, COUNT, ahead, outputs="linear", settings=PLAIN, renderer=renderer)
    walls = worlds.select(wall, textures=[texture])
    walls.set(texture=0, pose=np.array([0, 0, -4]), worlds=slice(1, None))
    np.testing.assert_allclose(worlds.render().linear[:, 0, 4, 4, :3], [(1, 1, 1), (1, 0, 0), (1, 0, 0)], atol=0.01)
    texture.update(np.full((2, 2, 3), (0, 0, 255), np.uint8))
    np.testing.assert_allclose(worlds.render().linear[:, 0, 4, 4, :3], [(1, 1, 1), (0, 0, 1), (0, 0, 1)], atol=0.01)


def test_what_worlds_cannot_do_is_refused(made, renderer):
    scene, worlds, _ = made
    with pytest.raises(ValueError, match="choice: give the worlds the environments"):
        worlds.set_environment(choice=0)
    with pytest.raises(ValueError, match=r"K must be \[\[fx"):
        worlds.set_cameras(K=np.ones((3, 3)))
    with pytest.raises(ValueError, match=r"scale has the shape .*two ways"):
        worlds.select(scene.find("floor")).set(scale=(1, 2, 3))
    with pytest.raises(oriel.Error, match=r"entities\[0\] .* another scene"):
        worlds.select(boxes_of(yard(0)))
    with pytest.raises(oriel.Error, match="made after the worlds"):
        worlds.select(scene.add("late"))
    with pytest.raises(oriel.Error, match="CUDA" if renderer.device.is_cpu else "twice"):
        worlds.render(to="cuda") if renderer.device.is_cpu else worlds.select([scene.find("floor")] * 2)
    smoke = scene.add("smoke", particles={})
    with pytest.raises(oriel.Error, match='"smoke" has the component "particles"'):
        oriel.Worlds(scene, 2, CAMERA, outputs="depth", renderer=renderer).select(smoke)
    with pytest.raises(ValueError, match=r"cameras must .* one size"):
        oriel.Worlds(scene, 2, [CAMERA, ring(1, (8, 8))], renderer=renderer)


def test_pictures_can_go_into_the_callers_arrays(made):
    _, worlds, _ = made
    expected, out = worlds.render(), {"ids": np.zeros((COUNT, 1, 40, 48), np.int32)}
    found = worlds.render(out=out)
    assert found.ids is out["ids"]
    np.testing.assert_array_equal(out["ids"], expected.ids)
    # Warp's arrays on the CPU have only this protocol.
    depth = np.zeros_like(expected.depth)
    worlds.render(out={"depth": SimpleNamespace(__array_interface__=depth.__array_interface__)})
    np.testing.assert_array_equal(depth, expected.depth)
    np.testing.assert_array_equal(found.color, expected.color)
    with pytest.raises(ValueError, match=r"out\['depth'\] has the shape"):
        worlds.render(out={"depth": np.zeros((COUNT, 40, 48), np.float32)})


def test_ids_are_those_of_the_scene_whatever_it_has_held_before(renderer):
    scene = yard(0)
    scene.find("box 1").destroy()
    thing = scene.add("late", mesh=BALL, position=(0, 2, 0))
    worlds = oriel.Worlds(scene, 2, CAMERA, outputs="ids", renderer=renderer)
    worlds.select(thing, meshes=[BOX])
    expected = renderer.render(scene, CAMERA, outputs="ids")
    thing.position = (0, 9, 0)
    assert_alike(worlds.render(), (1, 0), expected, ["ids"])


def test_by_default_one_exposure_holds_for_all_worlds(renderer):
    scene = yard(0)
    scene.set_environment(intensity=0)
    scene.find("sun").update(light={"intensity": 3000})
    means = {}
    for meters in (False, True):
        worlds = oriel.Worlds(scene, 2, CAMERA, settings=PLAIN, renderer=renderer, meter_each_view=meters)
        worlds.select(scene.find("sun")).set(light_intensity=[3000, 300])
        means[meters] = worlds.render().color[..., :3].mean(axis=(1, 2, 3, 4))
        assert worlds.exposure is None if meters else worlds.exposure < 0.01
    assert 40 < means[False][0] < 220 and means[False][1] < means[False][0] / 2
    assert means[True][1] == pytest.approx(means[True][0], rel=0.05)


def test_what_no_world_changes_is_stored_once(renderer):
    scene = oriel.Scene()
    scene.add(mesh=BOX, position=(0, 0, 900)).set_copies(np.random.default_rng(0).uniform(-50, 50, (5000, 3)))
    thing = scene.add(mesh=BOX)
    sizes = []
    for count in (1, 200):
        worlds = oriel.Worlds(
            scene, count, oriel.Camera.look_at((0, 0, 3), (0, 0, 0), (4, 4)), outputs="depth", renderer=renderer
        )
        worlds.select(thing).set(scale=np.linspace(1, 2, count)[:, None, None] * np.ones(3))
        images = worlds.render()
        sizes.append(images.statistics.gpu_memory_bytes)
    np.testing.assert_allclose(images.depth[:, 0, 2, 2], 3 - np.linspace(1, 2, 200) / 2, rtol=1e-5)
    assert sizes[1] - sizes[0] < 200 * 5000 * 16


def stage_with_glass():
    scene = yard(0)
    glass = oriel.Material((1, 1, 1, 0.4), blending="alpha")
    scene.add(mesh=BOX, material=glass, position=(0, 0.3, 0), scale=(4, 0.1, 4))
    scene.add(mesh=BOX, position=(1, 3, 2), casts_shadows=False)
    return scene


def stage_on_a_plain():
    """Nothing that is shared rises above the floor, which is far too wide for a map of the sun."""
    scene = yard(0)
    scene.find("floor").scale = 200, 1, 200
    for box in boxes_of(scene)[2:]:
        box.visible = False
    return scene


@pytest.mark.parametrize(
    ("stage", "has_sun", "lamp_count"),
    [
        (stage_with_glass, True, 0),
        (stage_with_glass, True, 2),
        (stage_with_glass, True, 3),
        (stage_on_a_plain, True, 2),
        (stage_on_a_plain, True, 3),
        (stage_on_a_plain, False, 1),
    ],
)
def test_the_shortcuts_of_a_large_step_leave_its_shadows_as_they_are(renderer, stage, has_sun, lamp_count):
    """So many pixels get a map of the sun and the bounds. With at most two lamps, their rays are deferred."""

    def lit():
        scene = stage()
        if not has_sun:
            scene.find("sun").destroy()
        for number, position in enumerate([(-1, 3, 0), (2, 1.2, -1), (0, 2, 3)]):
            scene.add(light={"type": "point", "intensity": 8, "casts_shadows": number < lamp_count}, position=position)
        return scene

    scene, poses, camera = lit(), poses_for(10, 200, 2), ring(1, (40, 36))[0]
    worlds = oriel.Worlds(scene, len(poses), camera, settings=SHADED, renderer=renderer)
    worlds.select(boxes_of(scene)[:2]).set(pose=poses, scale=(0.3, 1, 2))
    images = worlds.render()
    assert ("fused.traced" in images.statistics.passes) == (lamp_count <= 2)
    twins = [lit() for _ in range(12)]
    for twin, own in zip(twins, poses, strict=False):
        for box, pose in zip(boxes_of(twin), own, strict=False):
            box.update(position=pose[:3], rotation=pose[3:], scale=(0.3, 1, 2))
    expected = renderer.render_batch(twins, camera, settings=SHADED).color
    assert (np.abs(images.color[:12, 0].astype(int) - expected) > 1).any(axis=-1).mean() < 0.001


def test_traced_shadows_match_those_of_the_path_tracer(renderer):
    scene, camera = yard(0), ring(1, (96, 80))[0]
    for box in boxes_of(scene):
        box.update(material={"base_color": (0, 0, 0), "unlit": True})  # so that no light bounces
    scene.set_environment(intensity=0)
    paths = SHADED | {"lighting.mode": "paths", "lighting.denoise": False, "lighting.max_bounces": 1}
    expected = renderer.render(scene, camera, outputs="linear", settings=paths).linear[..., 1] > 0
    worlds = oriel.Worlds(
        scene, 1, camera, outputs="linear", settings=FIXED | {"shadows.enabled": True}, renderer=renderer
    )
    worlds.select(boxes_of(scene)[:2])
    unshadowed = renderer.render(scene, camera, outputs="linear", settings=FIXED).linear[..., 1] > 0
    assert (unshadowed != expected).mean() > 0.01
    assert ((worlds.render().linear[0, 0, ..., 1] > 0) != expected).mean() < 0.002
