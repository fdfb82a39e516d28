"""Runs the code blocks of docs/guides. docs/internals/development.md says what the words after a fence mean."""

import json
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import oriel

ROOT = Path(__file__).parents[2]
GUIDES = sorted(page.stem for page in (ROOT / "docs/guides").glob("*.md"))
WIDTH, HEIGHT = 160, 90


@dataclass
class Block:
    language: str
    option: str
    path: str
    text: str


def blocks_of(guide):
    page = (ROOT / f"docs/guides/{guide}.md").read_text()
    for fence, text in re.findall(r"^```([^\n]*)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL):
        language, _, rest = fence.partition(" ")
        option, _, path = rest.partition("=")
        yield Block(language, option, path, text)


def run_command(line, device):
    """Returns the lines that the command prints. A warning fails the test."""
    words = shlex.split(line)
    if words[:2] == ["oriel", "render"]:
        words += [f"--device={device}", "--set=antialiasing.samples=1"]
        if "--size" not in words:
            words += [f"--size={WIDTH}x{HEIGHT}"]
    ended = subprocess.run(words, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    assert "warning" not in ended.stderr.lower()
    return ended.stdout.splitlines()


def add_entities(scene_file, text):
    """Works on the text, so that Oriel reads the block as a reader would paste it, with its comments."""
    before, _, after = scene_file.read_text().rpartition("]")
    scene_file.write_text(f"{before},\n{text}]{after}")


@pytest.fixture
def follow(renderer, tmp_path, monkeypatch, capsys):
    """A function that does what a guide says, in a folder that holds only the examples."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(oriel, "Renderer", lambda: renderer)

    def follow_guide(guide):
        variables, printed = {}, []
        for block in blocks_of(guide):
            match block.language, block.option:
                case _, "from" | "untested":
                    pass
                case "sh", "":
                    commands = block.text.splitlines()
                    printed = [line for command in commands for line in run_command(command, renderer.device.uuid)]
                case "text", "":
                    assert [line for line in block.text.splitlines() if line not in printed] == [], printed
                case "json", "file":
                    Path(block.path).write_text(block.text)
                case "json", "add-to":
                    add_entities(Path(block.path), block.text)
                case "python", "":
                    exec(block.text, variables)
                    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", block.text, re.MULTILINE)
                case _:
                    pytest.fail(f"{guide}.md has a block that no test runs:\n{block.text}")

    return follow_guide


def colors_of(file):
    return np.asarray(Image.open(file).convert("RGB"), float)


def test_every_guide_has_a_test_below():
    assert GUIDES == [
        "dataset",
        "embedding",
        "first-level",
        "first-picture",
        "materials",
        "mujoco",
        "observation-loop",
        "pose-dataset",
        "sequence",
    ]


def test_the_first_picture_shows_a_red_ball_and_measures_the_tray(follow):
    follow("first-picture")
    for file in ("still-life.png", "from-python.png"):
        red, green, blue = colors_of(file)[64, 79]
        assert red > 2 * max(green, blue), file
    tray = 3
    assert np.load("ids.npy")[HEIGHT // 2, WIDTH // 2] == tray
    assert np.load("depth.npy")[HEIGHT // 2, WIDTH // 2] == approx(2.95, abs=1e-3)


def test_the_first_level_shows_all_its_parts_under_a_blue_sky(follow):
    follow("first-level")
    ids, colors = np.load("ids.npy"), colors_of("level.png")
    sky, ground, forest, raft, lake = np.bincount(ids.ravel())
    assert min(sky, ground, forest, lake) > ids.size / 20
    assert raft > 20
    red, green, blue = colors[ids == 0].mean(axis=0)
    assert red < green < blue
    # Particles have no ids, so the flames have that of the lake behind them.
    assert np.sum(colors[ids == 4, 0] > 220) > 5


def test_each_material_has_its_colour_and_grading_takes_it_away(follow):
    follow("materials")
    ids, colors = np.load("ids.npy"), colors_of("studio.png")
    floor, gold, paint, glass, striped = (colors[ids == number].T for number in range(1, 6))
    assert np.mean(floor[1] > floor[0] + 50) > 0.005, "the arrow is missing"
    assert gold[0].mean() > gold[1].mean() > gold[2].mean()
    assert paint[0].mean() > 2 * paint[1].mean()
    assert np.median(glass) == approx(np.median(floor), abs=25)
    assert np.mean(striped[2] > striped[0] + 50) == approx(0.5, abs=0.15)
    assert np.ptp(colors_of("graded.png"), axis=2).max() <= 2


def test_the_sequence_has_four_frames_of_a_camera_that_moves_right(follow):
    follow("sequence")
    assert sorted(file.name for file in Path("frames").glob("*.png")) == [f"{frame:04}.png" for frame in range(4)]
    # The camera circles its target, so the wall behind that moves the same way.
    wall = np.load("frames/motion-0002.npy")[: HEIGHT // 8, :, 0]
    assert wall.min() > 5


def test_the_dataset_has_a_picture_and_annotations_for_each_sample(follow):
    follow("dataset")
    assert colors_of("first.png").shape == (180, 320, 3)
    assert len(list(Path("toys/color").glob("*.png"))) == 8
    annotations = json.loads(Path("toys/annotations.json").read_text())["annotations"]
    assert {annotation["category_id"] for annotation in annotations} == {1, 2}
    assert len({annotation["image_id"] for annotation in annotations}) == 8


def test_the_pose_dataset_has_a_mask_for_each_pose(follow):
    follow("pose-dataset")
    scenes = sorted(Path("parts/train_pbr").iterdir())
    assert len(scenes) == 4
    for scene in scenes:
        poses = json.loads((scene / "scene_gt.json").read_text())
        assert sum(map(len, poses.values())) == len(list(scene.glob("mask_visib/*.png"))) > 0


def test_the_observation_shows_a_patterned_table(follow):
    follow("observation-loop")
    assert colors_of("observation.png")[-12:].std(axis=(0, 1)).min() > 3


def test_the_mujoco_arm_stands_under_a_blue_sky(follow):
    follow("mujoco")
    colors = colors_of("arm.png")
    red, green, blue = colors[0].mean(axis=0)
    assert red < green < blue
    assert np.mean(colors[..., 0] > colors[..., 2] + 80) > 0.02
    assert Path("arm.mp4").stat().st_size > 1000
    program = next(blocks_of("mujoco")).text
    assert len([line for line in program.splitlines() if line]) == 10


def test_the_embedding_guide_has_only_excerpts_and_build_steps():
    assert {block.option for block in blocks_of("embedding")} == {"from", "untested"}


def unindented(text):
    return "\n" + "".join(f"{line.strip()}\n" for line in text.splitlines())


@pytest.mark.parametrize("guide", GUIDES)
def test_compiled_code_is_an_excerpt_of_an_example(guide):
    for block in blocks_of(guide):
        if block.language in ("cpp", "glsl") or block.option == "from":
            assert block.path.startswith("examples/"), block.text
            assert unindented(block.text) in unindented((ROOT / block.path).read_text())
