"""`save_video`, whose files OpenCV reads back."""

import sys

import cv2
import numpy as np
import pytest
from pytest import approx
from worlds import PLAIN, ring, yard

import oriel

COLORS = np.array([(200, 30, 30), (30, 200, 30), (30, 30, 200), (128, 128, 128)], np.uint8)


def cards(width=32, height=16):
    """Each has one colour above, and white below."""
    frames = np.full((len(COLORS), height, width, 3), 255, np.uint8)
    frames[:, : height // 2] = COLORS[:, None, None]
    return frames


def played(file):
    """Returns the frames and their rate."""
    video, frames = cv2.VideoCapture(str(file)), []
    while (frame := video.read()[1]) is not None:
        frames.append(frame[..., ::-1])
    return np.array(frames, float), video.get(cv2.CAP_PROP_FPS)


@pytest.mark.parametrize("name", ["-film: 100%d é.MP4", "film.mov", "film.mkv", "film.webm", "film.gif"])
def test_a_video_has_the_frames_in_order_with_their_colours_and_rate(tmp_path, name):
    oriel.save_video(tmp_path / name, iter(cards()), fps=12.5)
    assert [file.name for file in tmp_path.iterdir()] == [name]
    frames, fps = played((tmp_path / name).rename(tmp_path / "film"))
    assert frames.shape == cards().shape
    assert frames[:, 2, 16] == approx(COLORS, abs=5)
    assert frames[:, 13, 16] == approx(255, abs=5)
    assert fps == approx(12.5)


def test_an_odd_side_repeats_its_last_pixels_and_alpha_shows_black(tmp_path):
    oriel.save_video(tmp_path / "film.mp4", [np.full((15, 31, 4), (200, 100, 240, 128))])
    frames, _ = played(tmp_path / "film.mp4")
    assert frames == approx(np.full((1, 16, 32, 3), (100, 50, 120)), abs=4)


def test_a_batch_and_its_single_pictures_give_the_same_video(renderer, tmp_path):
    scene, cameras = yard(0), ring(3)
    batch = renderer.render_batch(scene, cameras, settings=PLAIN)
    oriel.save_video(tmp_path / "batch.mp4", batch)
    oriel.save_video(
        tmp_path / "singles.mp4", (renderer.render_batch(scene, cameras[i], settings=PLAIN) for i in range(3))
    )
    assert (tmp_path / "batch.mp4").read_bytes() == (tmp_path / "singles.mp4").read_bytes()
    assert np.abs(played(tmp_path / "batch.mp4")[0] - batch.color[..., :3]).mean() < 6


def interrupted():
    yield from cards()
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("frames", "error", "message"),
    [
        (lambda: [], ValueError, "at least one picture"),
        (lambda: [*cards(), *cards(width=30)], ValueError, r"frames\[4\] must have the shape \(16, 32, 3\)"),
        (lambda: cards() / 255, TypeError, r"frames\[0\] must hold integers"),
        (lambda: cards()[0], ValueError, r"frames\[0\] must have the shape"),
        (interrupted, KeyboardInterrupt, None),
    ],
)
def test_a_failure_leaves_the_earlier_file_and_nothing_else(tmp_path, frames, error, message):
    (tmp_path / "film.mp4").write_text("earlier")
    with pytest.raises(error, match=message):
        oriel.save_video(tmp_path / "film.mp4", frames())
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"film.mp4": "earlier"}


def test_a_wrong_file_or_rate_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"suffix of file must be one of '\.mp4'"):
        oriel.save_video(tmp_path / "film.png", cards())
    with pytest.raises(ValueError, match="fps must be above 0"):
        oriel.save_video(tmp_path / "film.mp4", cards(), fps=0)
    with pytest.raises(oriel.Error, match="its folder does not exist"):
        oriel.save_video(tmp_path / "absent/film.mp4", cards())


def test_an_absent_or_failing_ffmpeg_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    with pytest.raises(oriel.Error, match="needs the program ffmpeg"):
        oriel.save_video(tmp_path / "film.mp4", cards())

    (tmp_path / "ffmpeg").write_text("#!/bin/sh\necho half > draft.mp4\necho 'No space left' >&2\nexit 1\n")
    (tmp_path / "ffmpeg").chmod(0o755)
    with pytest.raises(oriel.Error, match=r"ffmpeg could not write .*film\.mp4: No space left"):
        oriel.save_video(tmp_path / "film.mp4", cards(512, 512))
    assert [file.name for file in tmp_path.iterdir()] == ["ffmpeg"]
