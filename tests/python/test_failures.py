"""What goes wrong around the program: each gives a clear error, and leaves no broken file."""

import signal
import subprocess
import time

import numpy as np
import pytest


def command(renderer, *flags):
    return ["oriel", "render", "box.json", "--validate", f"--device={renderer.device.uuid}", *flags]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "box.json").write_text('{"entities": [{"shape": {}}]}')
    monkeypatch.chdir(tmp_path)
    return tmp_path


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


def test_a_full_disk_leaves_the_earlier_file(folder):
    (folder / "empty.gltf").write_text('{"asset": {"version": "2.0"}, "nodes": [{}], "scenes": [{"nodes": [0]}]}')
    (folder / "baked.oriel").write_text("earlier")
    bake = ["prlimit", "--fsize=16", "oriel", "bake", "empty.gltf", "-o", "baked.oriel"]
    ended = subprocess.run(bake, capture_output=True, text=True)
    assert ended.returncode == 1
    assert "baked.oriel" in ended.stderr
    assert (folder / "baked.oriel").read_text() == "earlier"
    assert names_in(folder) == ["baked.oriel", "box.json", "empty.gltf"]


def test_a_full_standard_output_is_an_error():
    ended = subprocess.run("oriel info box.json >/dev/full", shell=True, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (1, "oriel: cannot write to standard output\n")


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_in_the_middle_of_a_write_leaves_only_whole_files(renderer, folder, sent):
    flags = ("--size=2048x2048", "--until=100", "--depth=####.npy")
    program = subprocess.Popen(
        ["env", "--default-signal", *command(renderer, *flags)], stderr=subprocess.PIPE, text=True
    )
    while not any(folder.glob(".*.partial")):
        assert program.poll() is None
        time.sleep(0.0005)
    program.send_signal(sent)
    assert "oriel: interrupted" in program.communicate()[1]
    assert program.returncode == -sent
    frames = names_in(folder)[:-1]
    assert frames
    assert all(np.load(frame).shape == (2048, 2048) for frame in frames)
