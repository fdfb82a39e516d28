import os

import pytest

import oriel

# They need an NVIDIA GPU and PyTorch, and are run by naming their folder.
collect_ignore = ["cuda"]


@pytest.fixture(scope="session")
def renderer():
    with oriel.Renderer(os.environ.get("ORIEL_TEST_DEVICE", "cpu"), validation=True) as opened:
        yield opened
