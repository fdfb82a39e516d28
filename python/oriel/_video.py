"""Sequences of pictures as video files, which FFmpeg encodes."""

import itertools
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from ._core import Error
from ._images import Images

# Every player takes 4:2:0, which needs even sides. The matrix is BT.601's, which OpenCV assumes whatever the tag says.
_YUV = ["-vf", "scale=out_color_matrix=bt601,format=yuv420p", "-colorspace", "smpte170m"]
_H264 = [*_YUV, "-c:v", "h264", "-crf", "18"]
_ENCODINGS = {
    ".mp4": [*_H264, "-movflags", "+faststart"],
    ".mov": _H264,
    ".mkv": _H264,
    ".webm": [*_YUV, "-c:v", "vp9", "-crf", "24", "-b:v", "0"],
    ".gif": ["-vf", "split[all][each];[all]palettegen[palette];[each][palette]paletteuse"],
}


def save_video(file: checks.FilePath, frames: Iterable[ArrayLike | Images[Any]], *, fps: float = 30) -> None:
    """Writes a .mp4, .mov, .mkv, .webm or .gif file, completely or not at all. It needs the program `ffmpeg`.

    Args:
        frames: Pictures of one size, each (H, W, 3) or (H, W, 4) integers from 0 to 255, or the `Images` of one
            picture. They are encoded as they come, so a generator needs no memory for the whole film.
        fps: Frames a second.
    """
    target = Path(checks.path(file, "file"))
    suffix = checks.choice(target.suffix.lower(), "the suffix of file", _ENCODINGS)
    command = [_find_ffmpeg(), "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24"]
    command += ["-framerate", str(checks.positive(fps, "fps"))]
    if target.is_dir() or not target.parent.is_dir():
        raise Error(f"cannot write {target}: {'it is a folder' if target.is_dir() else 'its folder does not exist'}")
    pictures = _pictures_of(frames) if suffix == ".gif" else map(_with_even_sides, _pictures_of(frames))
    # The draft lies beside the file, so that it can take the file's place in one step.
    with tempfile.TemporaryDirectory(prefix=".oriel-", dir=target.resolve().parent) as folder:
        if (first := next(pictures, None)) is None:
            raise ValueError("frames must hold at least one picture")
        command += [
            "-video_size",
            f"{first.shape[1]}x{first.shape[0]}",
            "-i",
            "-",
            *_ENCODINGS[suffix],
            f"draft{suffix}",
        ]
        if (fault := _encode(command, itertools.chain([first], pictures), folder)) is not None:
            raise Error(f"ffmpeg could not write {target}: {fault}")
        Path(folder, command[-1]).replace(target.resolve())


def _find_ffmpeg() -> str:
    """A conda environment that has not been activated has it beside Python."""
    found = shutil.which("ffmpeg") or shutil.which("ffmpeg", path=Path(sys.executable).parent)
    if found is None:
        raise Error("saving a video needs the program ffmpeg, which is not in PATH; install FFmpeg, or save each frame")
    return str(Path(found).absolute())


def _pictures_of(frames: Iterable[ArrayLike | Images[Any]]) -> Iterator[NDArray[np.uint8]]:
    """Checks each frame, and lays it over black."""
    size: tuple[int | None, ...] = (None, None)
    if isinstance(frames, Images):
        frames = [frames] if frames.color.ndim == 3 else frames.color
    for index, frame in enumerate(frames):
        color: Any = frame.color if isinstance(frame, Images) else frame
        if isinstance(frame, Images) and color.shape[:-3] in ((1,), (1, 1)):  # a batch or worlds of one picture
            color = np.asarray(color).reshape(color.shape[-3:])
        picture = checks.array(color, f"frames[{index}]", (*size, 3), (*size, 4), dtype=np.uint8)
        size = checks.size(picture.shape[1::-1])[::-1]
        if picture.shape[2] == 4 and picture[..., 3].min() < 255:
            picture = np.rint(picture * (picture[..., 3:] / np.float32(255))).astype(np.uint8)
        yield picture[..., :3]


def _with_even_sides(picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.pad(picture, [(0, picture.shape[0] % 2), (0, picture.shape[1] % 2), (0, 0)], mode="edge")


def _encode(command: list[str], pictures: Iterable[NDArray[np.uint8]], folder: str) -> str | None:
    """Feeds the pictures to FFmpeg. Returns its complaint if it fails."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log, cwd=folder)
        assert process.stdin is not None
        try:
            for picture in pictures:
                try:
                    process.stdin.write(picture.tobytes())
                except BrokenPipeError:
                    break
        except BaseException:
            process.kill()
            raise
        finally:
            process.communicate()
        log.seek(0)
        complaint = log.read().decode(errors="replace").strip()
    return None if process.returncode == 0 else complaint or f"it ended with the status {process.returncode}"
