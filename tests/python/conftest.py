import os

import pytest

import oriel

# They need an NVIDIA GPU and PyTorch, and are run by naming their folder.
collect_ignore = ["cuda"]

LIBRARY_PATH = os.environ.get("LD_LIBRARY_PATH", "")


@pytest.fixture(autouse=True)
def _library_path_before_opencv(monkeypatch):
    """Importing OpenCV adds its folder, whose Vulkan loader would hide the CPU's driver from child processes."""
    monkeypatch.setenv("LD_LIBRARY_PATH", LIBRARY_PATH)


@pytest.fixture(scope="session")
def renderer():
    with oriel.Renderer(os.environ.get("ORIEL_TEST_DEVICE", "cpu"), validation=True) as opened:
        yield opened
