"""Depth of field, motion blur, the rolling shutter, noise and forward motion, against closed forms."""

import numpy as np
import pytest
from pytest import approx
from test_lenses import room
from worlds import BOX, PLAIN, assert_alike, assert_same, is_inside

import oriel

SIZE = WIDTH, HEIGHT = 64, 25
FOCAL = 100
MATRIX = [[FOCAL, 0, (WIDTH - 1) / 2], [0, FOCAL, (HEIGHT - 1) / 2], [0, 0, 1]]
FIXED = PLAIN | {"exposure.auto": False, "tonemap.operator": "linear"}
# The centres of the pixels, from that of the picture.
ACROSS = np.arange(WIDTH) - (WIDTH - 1) / 2
ROW_DELAYS = np.linspace(-0.5, 0.5, HEIGHT)[:, None]
CORNERS, TRIANGLES = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]), [(0, 1, 2), (0, 2, 3)]
CARD = oriel.Mesh(CORNERS, TRIANGLES)


def camera_at(x=0.0, **lens):
    """It looks down -Z."""
    pose = np.eye(4)
    pose[0, 3] = x
    return oriel.Camera(pose, MATRIX, SIZE, convention="opengl", **lens)


def glow(light):
    return oriel.Material((0, 0, 0), emissive=(light,) * 3, unlit=True)


def add_card(scene, position, half_size, light=1.0):
    return scene.add(mesh=CARD, material=glow(light), position=position, scale=(*half_size, 1))


def dark_scene():
    scene = oriel.Scene()
    scene.set_environment(intensity=0)
    return scene


def half_plane(depth=1.0, pixels=0.0):
    """White fills the right half of the picture. Its edge has come `pixels` from the left since the mark."""
    scene = dark_scene()
    card = add_card(scene, (50 - pixels * depth / FOCAL, 0, -depth), (50, 50))
    scene.mark_previous()
    card.position = 50, 0, -depth
    return scene, card


def light_of(images):
    return np.asarray(images.linear[..., 1])


def with_samples(count, **paths):
    return FIXED | {"antialiasing.samples": count} | {path.replace("__", "."): value for path, value in paths.items()}


def edge_through_disc(distances, radius):
    """The share of a disc that lies beyond a straight edge."""
    u = np.clip(distances / radius, -1, 1)
    return 0.5 + (u * np.sqrt(1 - u * u) + np.arcsin(u)) / np.pi


def edge_through_line(distances, length):
    return np.clip(0.5 + distances / length, 0, 1)


@pytest.mark.parametrize("samples", [1, 16])
@pytest.mark.parametrize("depth", [1, 8])
def test_an_edge_out_of_focus_is_spread_over_the_circle_of_confusion(renderer, depth, samples):
    aperture, focus = 0.4, 2
    scene, _ = half_plane(depth)
    add_card(scene, (0, 0, -1.01 * depth), (50, 50), light=0)
    settings = with_samples(samples, depth_of_field__aperture=aperture, depth_of_field__focus=focus)
    images = renderer.render(scene, camera_at(), outputs=("linear", "ids", "depth"), settings=settings)
    expected = edge_through_disc(ACROSS, aperture / 2 * abs(1 / focus - 1 / depth) * FOCAL)
    assert np.abs(light_of(images) - expected).max() < 0.05
    assert_same(images, renderer.render(scene, camera_at(), outputs=("ids", "depth"), settings=FIXED), ("ids", "depth"))


@pytest.mark.parametrize("samples", [1, 16])
def test_what_is_in_focus_stays_sharp_before_a_blurred_background(renderer, samples):
    scene, _ = half_plane(2)
    add_card(scene, (0, 0, -20), (50, 50), light=0.25)
    settings = with_samples(samples, depth_of_field__aperture=0.4)
    light = light_of(renderer.render(scene, camera_at(), outputs="linear", settings=settings))
    away = np.abs(ACROSS) > 1
    assert np.abs(light - np.where(ACROSS > 0, 1, 0.25))[:, away].max() < 0.02


@pytest.mark.parametrize(("samples", "tolerance"), [(1, 0.1), (16, 0.04)])
@pytest.mark.parametrize("mover", ["card", "camera"])
def test_a_moving_edge_is_spread_over_its_way_during_the_exposure(renderer, mover, samples, tolerance):
    pixels = 40
    scene, _ = half_plane(pixels=pixels if mover == "card" else 0)
    previous = camera_at(pixels / FOCAL) if mover == "camera" else None
    settings = with_samples(samples, shutter__open=0.5)
    images = renderer.render(scene, camera_at(), outputs=("linear", "ids"), settings=settings, previous=previous)
    assert np.abs(light_of(images).mean(axis=0) - edge_through_line(ACROSS, pixels / 2)).max() < tolerance
    assert ((images.ids > 0) == (ACROSS > 0)).all()


def test_the_path_tracer_has_the_same_blur(renderer):
    scene, _ = half_plane(pixels=40)
    settings = with_samples(16, shutter__open=0.5, lighting__mode="paths")
    light = light_of(renderer.render(scene, camera_at(), outputs="linear", settings=settings))
    assert np.abs(light.mean(axis=0) - edge_through_line(ACROSS, 20)).max() < 1 / 16


@pytest.mark.parametrize("blur", [{"depth_of_field__aperture": 0.6}, {"shutter__open": 1}])
def test_the_path_tracer_keeps_a_thin_thing_sharp_that_is_in_focus_and_at_rest(renderer, blur):
    scene = dark_scene()
    wall = add_card(scene, (-20, 0, -20), (90, 90), light=0)
    add_card(scene, (0.002, 0, -2), (0.004, 1)).rotation = 0, 0, np.sin(0.1), np.cos(0.1)
    scene.mark_previous()
    wall.position = 0, 0, -20
    settings = with_samples(16, lighting__mode="paths")
    sharp, blurred = (
        light_of(renderer.render(scene, camera_at(), outputs="linear", settings=own))
        for own in (settings, settings | with_samples(16, lighting__mode="paths", **blur))
    )
    assert sharp.max() > 0.3
    assert np.abs(blurred - sharp).max() < 0.07


def test_what_turns_is_blurred_along_arcs(renderer):
    scene = dark_scene()
    tip = oriel.Mesh(0.02 * CORNERS + (0, 0.3, 0), TRIANGLES)
    arm = scene.add(
        mesh=tip, material=glow(1), position=(0, -0.3, -1), rotation=(0, 0, np.sin(np.pi / 4), np.cos(np.pi / 4))
    )
    scene.mark_previous()
    arm.rotation = 0, 0, 0, 1
    light = light_of(renderer.render(scene, camera_at(), outputs="linear", settings=with_samples(32, shutter__open=1)))
    radii = np.hypot(ACROSS, np.arange(HEIGHT)[:, None] - (HEIGHT - 1) / 2 - 30)
    assert light.sum() == approx(16, rel=0.1)
    assert light[np.abs(radii - 30) > 3.5].max() == 0
    assert (light[:, np.abs(ACROSS) > 17] > 0).any()


@pytest.mark.parametrize("readout", [0.8, -0.5])
def test_a_rolling_shutter_shears_what_moves(renderer, readout):
    pixels = 50.3
    scene, _ = half_plane(pixels=pixels)
    settings = with_samples(1, shutter__readout=readout, shutter__bands=HEIGHT - 1)
    images = renderer.render(scene, camera_at(), outputs=("linear", "ids", "object_position"), settings=settings)
    beyond = ACROSS - pixels * readout * ROW_DELAYS
    assert ((images.ids > 0) == (beyond > 0)).all()
    assert (light_of(images) == (beyond > 0)).all()
    assert images.object_position[beyond > 0, 0] == approx(beyond[beyond > 0] / FOCAL - 50, abs=1e-3)


def test_motion_under_a_rolling_shutter_leads_to_the_same_point_of_the_other_picture(renderer):
    scene = dark_scene()
    card = add_card(scene, (0, 0, -1), (50, 50))
    settings = with_samples(1, shutter__readout=0.8, shutter__bands=HEIGHT - 1)
    steps = []
    for _ in range(2):
        scene.mark_previous()
        card.position = np.add(card.position, (0.03, -0.06, 0))
        outputs = ("object_position", "motion", *FORWARD)
        steps.append(renderer.render(scene, camera_at(), outputs=outputs, settings=settings))
    earlier, now = (step.object_position[..., :2].astype(float) for step in steps)
    per_pixel = np.stack([now[0, 1] - now[0, 0], now[1, 0] - now[0, 0]])
    expected = (earlier - now) @ np.linalg.inv(per_pixel)
    assert expected[0, 0] == approx((3.75, 7.5), abs=0.02)
    assert steps[1].forward_motion == approx(expected, abs=0.03)
    assert steps[1].motion == approx(expected, abs=0.03)


def test_few_bands_with_an_open_shutter_follow_each_row(renderer):
    scene, _ = half_plane(pixels=40)
    settings = with_samples(4, shutter__readout=0.5, shutter__open=0.5, shutter__bands=4)
    light = light_of(renderer.render(scene, camera_at(), outputs="linear", settings=settings))
    assert np.abs(light - edge_through_line(ACROSS - 20 * ROW_DELAYS, 20)).max() < 0.1


@pytest.mark.parametrize(
    "paths",
    [
        {"shutter__open": 0.5},
        {"shutter__open": 0.5, "antialiasing__samples": 4},
        {"shutter__readout": 0.8, "shutter__bands": 3},
        {"depth_of_field__aperture": 0.2},
        {"depth_of_field__aperture": 0.2, "antialiasing__samples": 4},
    ],
)
def test_worlds_and_batches_have_the_pictures_of_stills(renderer, paths):
    settings, outputs, speeds = with_samples(1, **paths), ("linear", "ids"), (30.3, -10.3)
    scenes = [half_plane(pixels=pixels)[0] for pixels in speeds]
    batch = renderer.render_batch(scenes, camera_at(), outputs=outputs, settings=settings)
    scene, card = half_plane()
    worlds = oriel.Worlds(scene, 2, camera_at(), outputs=outputs, settings=settings, renderer=renderer)
    cards = worlds.select(card)
    cards.set(pose=[(50 - pixels / FOCAL, 0, -1) for pixels in speeds])
    worlds.render()
    cards.set(pose=(50, 0, -1))
    step = worlds.render()
    for index, own in enumerate(scenes):
        still = renderer.render(own, camera_at(), outputs=outputs, settings=settings)
        assert_same(batch, still, outputs, index)
        assert_alike(step, (index, 0), still, outputs)


def grey_wall(light):
    scene = dark_scene()
    add_card(scene, (0, 0, -1), (50, 50), light)
    return scene


def noise_of(white, read, seed=0):
    return FIXED | {"noise": {"enabled": True, "white": white, "read": read, "seed": seed}}


@pytest.mark.parametrize(("light", "white", "read"), [(0.5, 1000, 0), (0.01, 1000, 5), (0.25, 8, 0), (0, 100, 2)])
def test_noise_has_the_mean_and_the_variance_of_counted_electrons(renderer, light, white, read):
    camera = oriel.Camera.look_at((0, 0, 0), (0, 0, -1), (128, 128))
    images = renderer.render(grey_wall(light), camera, outputs=("linear", "color"), settings=noise_of(white, read))
    electrons, mean = images.linear[..., :3].astype(float) * white, light * white
    variance = mean + read**2
    assert electrons.mean() == approx(mean, abs=4 * np.sqrt(variance / electrons.size) + 1e-3 * mean)
    assert electrons.var() == approx(variance, rel=0.03)
    if read == 0:
        assert np.abs(electrons - electrons.round()).max() < 1e-3
        assert (electrons == 0).mean() == approx(np.exp(-mean), abs=0.01)
    for axis in range(3):
        assert abs(np.corrcoef(electrons.ravel(), np.roll(electrons, 1, axis).ravel())[0, 1]) < 0.02
    shown = np.clip(images.linear[..., :3], 0, 1)
    srgb = np.where(shown <= 0.0031308, 12.92 * shown, 1.055 * shown ** (1 / 2.4) - 0.055)
    assert np.abs(images.color[..., :3] - 255 * srgb).mean() < 1.5


def test_noise_follows_its_seed_and_differs_between_cameras_scenes_worlds_and_steps(renderer):
    scene, settings = grey_wall(0.5), noise_of(100, 1)

    def draw(camera, seed=0):
        return light_of(renderer.render(scene, camera, outputs="linear", settings=noise_of(100, 1, seed)))

    cameras = [camera_at(0), camera_at(1)]
    batch = light_of(renderer.render_batch(scene, oriel.Camera.stack(cameras), outputs="linear", settings=settings))
    assert (batch == [draw(camera) for camera in cameras]).all()
    worlds = oriel.Worlds(scene, 2, cameras[0], outputs="linear", settings=settings, renderer=renderer)
    steps = np.array([light_of(worlds.render()) for _ in range(2)]).reshape(4, -1)
    others = [*batch, draw(cameras[0], seed=1)]
    add_card(scene, (0, 0, -0.5), (0.005, 0.005), light=0.6)
    for pictures in (steps, np.reshape([*others, draw(cameras[0])], (4, -1))):
        assert np.abs(np.corrcoef(pictures) - np.eye(len(pictures))).max() < 0.1


def sliding_card():
    """A card, 20 pixels wide and at a depth of 1, has gone 12 pixels right before a wall at a depth of 4."""
    scene = dark_scene()
    add_card(scene, (0, 0, -4), (50, 50))
    card = add_card(scene, (-0.12, 0, -1), (0.1, 50))
    scene.mark_previous()
    card.position = 0, 0, -1
    return scene, card


def assert_slid(motion, occlusion, wall_pixels):
    was_card = np.abs(ACROSS + 12 + 4 * wall_pixels) < 10
    expected = np.where(was_card, 12 + 4 * wall_pixels, wall_pixels)
    assert np.abs(motion - np.stack([expected, 0 * expected], axis=-1)).max() < 0.01
    is_hidden = (~was_card & (np.abs(ACROSS + expected) < 10)) | (np.abs(ACROSS + expected) > WIDTH / 2)
    assert is_hidden.sum() >= 12
    assert (occlusion == is_hidden).all()


FORWARD = ("forward_motion", "forward_occlusion")


@pytest.mark.parametrize("wall_pixels", [0, 2])
def test_forward_motion_says_where_each_earlier_pixel_has_gone_and_whether_it_is_hidden(renderer, wall_pixels):
    previous = camera_at(wall_pixels * 4 / FOCAL)
    images = renderer.render(sliding_card()[0], camera_at(), outputs=FORWARD, settings=FIXED, previous=previous)
    assert_slid(images.forward_motion, images.forward_occlusion, wall_pixels)


def test_worlds_have_forward_motion_from_the_step_before(renderer):
    scene, card = sliding_card()
    worlds = oriel.Worlds(scene, 2, camera_at(), outputs=FORWARD, settings=FIXED, renderer=renderer)
    cards = worlds.select(card)
    cards.set(pose=(-0.12, 0, -1))
    worlds.set_cameras(pose=[(0, 0, 0), (0.08, 0, 0)])
    first = worlds.render()
    assert not first.forward_motion.any()
    assert not first.forward_occlusion.any()
    cards.set(pose=(0, 0, -1))
    worlds.set_cameras(pose=(0, 0, 0))
    step = worlds.render()
    for world in range(2):
        assert_slid(step.forward_motion[world, 0], step.forward_occlusion[world, 0], 2 * world)


@pytest.mark.parametrize("lens", [{}, {"model": "fisheye", "distortion": (-0.02, 0, 0, 0)}])
@pytest.mark.parametrize("seed", range(2))
def test_forward_motion_leads_each_earlier_point_to_its_projection(renderer, seed, lens):
    random = np.random.default_rng(seed)
    scene = oriel.Scene()
    scene.add(mesh=BOX, scale=(40, 1, 40), position=(0, -2, 0))
    box = scene.add(mesh=BOX, scale=2)
    eyes = np.add((2, 3, 4), random.uniform(-0.4, 0.4, (2, 3)))
    before, now = (oriel.Camera.look_at(eye, (0, 0, 0), (96, 80), **lens) for eye in eyes)
    earlier = renderer.render(scene, before, outputs=("position", "ids"))
    scene.mark_previous()
    box.update(position=random.uniform(-0.5, 0.5, 3), rotation=(0, np.sin(0.15), 0, np.cos(0.15)))
    images = renderer.render(scene, now, outputs=FORWARD, previous=before)

    shown = is_inside(earlier.ids) & (earlier.ids > 0)
    points, matrix = earlier.position[shown].astype(float), box.world_matrix
    points = np.where(earlier.ids[shown, None] == 2, points / 2 @ matrix[:3, :3].T + matrix[:3, 3], points)
    targets = now.project(points)
    errors = np.abs(np.argwhere(shown)[:, ::-1] + images.forward_motion[shown] - targets)
    assert np.quantile(errors, 0.99) < 0.02
    ranges = np.linalg.norm(points - eyes[1], axis=1)
    is_hidden = renderer.cast_rays(scene, eyes[1], points - eyes[1]).distances < ranges - 0.01
    is_hidden |= ((targets < -0.5) | (targets > np.subtract(now.size, 0.5))).any(axis=1)
    assert is_hidden.mean() > 0.03
    assert (images.forward_occlusion[shown] != is_hidden).mean() < 0.015


@pytest.mark.parametrize("has_room", [False, True])
def test_a_panorama_that_turns_about_its_pole_moves_evenly(renderer, has_room):
    scene, radians = room() if has_room else oriel.Scene(), 2.0
    before, now = (
        oriel.Camera.look_at((0, 0, 0), (np.sin(angle), 0, -np.cos(angle)), (64, 32), model="equirectangular")
        for angle in (0, radians)
    )
    images = renderer.render(scene, now, outputs=("motion", *FORWARD), previous=before)
    for motion in (images.motion, images.forward_motion):
        assert np.abs(motion - (-64 * radians / (2 * np.pi), 0)).max() < 0.02
    assert not images.forward_occlusion.any()


def test_what_teleports_in_one_world_has_no_motion_there(renderer):
    scene, card = sliding_card()
    worlds = oriel.Worlds(scene, 2, camera_at(), outputs="motion", renderer=renderer)
    cards = worlds.select(card)
    worlds.render()
    cards.set(pose=(0.1, 0, -1), worlds=[0])
    cards.set(pose=(0.1, 0, -1), worlds=[1], teleport=True)
    worlds.set_cameras(pose=(0.02, 0, 0), worlds=[1], teleport=True)
    assert np.abs(worlds.render().motion).max(axis=(1, 2, 3, 4)) == approx((10, 0), abs=0.01)


def test_a_dataset_s_shutter_sees_the_motion_of_its_samples(renderer, tmp_path):
    settings = with_samples(4, shutter__open=0.5)

    def sample(_):
        return oriel.Sample(half_plane(pixels=20)[0], camera_at(), previous=camera_at(0.2))

    oriel.write_dataset(tmp_path, sample, 1, outputs="linear", settings=settings, device=renderer)
    (file,) = tmp_path.glob("linear/*.npy")
    assert np.abs(np.load(file)[..., 1].mean(axis=0) - edge_through_line(ACROSS, 20)).max() < 0.06
    with pytest.raises(ValueError, match=r"shutter\.readout must be 0"):
        oriel.label_instances(sample(0).scene, camera_at(), settings={"shutter.readout": 0.5}, device=renderer)
