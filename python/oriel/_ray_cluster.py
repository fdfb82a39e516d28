"""Joins a Ray cluster, or starts a local one that reaches nothing beyond loopback."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

from . import _core

_LOOPBACK = ("localhost:", "127.0.0.1:", "[::1]:")


@contextlib.contextmanager
def connected() -> Iterator[Any]:
    """Yields the module `ray`, connected. A connection or a cluster that this function makes ends with the block."""
    try:
        import ray
    except ImportError as error:
        raise _core.Error("ray=True needs the package ray") from error
    if ray.is_initialized():
        yield ray
        return
    try:
        _connect(ray)
        yield ray
    finally:
        ray.shutdown()


def _connect(ray: Any) -> None:
    """Connects to Ray, and replaces parts of it where it has no options for staying on loopback.

    If a version of Ray lacks a name that is replaced here, nothing is started.
    """
    from unittest import mock

    with contextlib.ExitStack() as patches:
        try:
            address = ray._private.services.get_ray_address_from_environment(None, None)
            is_new = address in (None, "local")
            if is_new or address.startswith(_LOOPBACK):
                # Otherwise each process finds its own address by connecting a socket to a public name server.
                patches.enter_context(mock.patch.object(ray._private.ray_constants, "ENABLE_RAY_CLUSTER", False))
                patches.enter_context(mock.patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"))
            if is_new:
                # The API server asks the clouds' metadata addresses, even without a dashboard or usage statistics.
                patches.enter_context(mock.patch.object(ray._private.node.Node, "start_api_server"))
        except AttributeError as error:
            raise _core.Error(
                f"Oriel cannot keep Ray {ray.__version__} from the network; call ray.init before write_dataset"
            ) from error
        if is_new:
            # Ray asks a metadata server about any TPU that it finds.
            ray.init("local", include_dashboard=False, resources={"TPU": 0})
        else:
            ray.init()
