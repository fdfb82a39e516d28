"""Ray runs only in a network namespace with loopback alone, and only as Oriel starts it."""

import json
import shutil
import subprocess
import tempfile
import textwrap

import pytest
from programs import run_python
from samples import COUNT, OPTIONS, files_in, make_sample

import oriel

NAMESPACE = ("unshare", "--map-root-user", "--net")
HEADER = """
import functools, os, subprocess, sys
import loopback, oriel, pytest, samples
from oriel import _dataset_ray, _ray_cluster

def write(make_sample=samples.make_sample, **options):
    return oriel.write_dataset(sys.argv[1], make_sample, samples.COUNT, ray=True, **samples.OPTIONS | options)

with loopback.alone():
    import ray
"""


def run_isolated(program, *arguments, **resources):
    if subprocess.run([*NAMESPACE, "true"]).returncode != 0:
        pytest.skip("this machine allows no network namespace, and Ray is never run outside one")
    # The path of a socket must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return run_python(
            HEADER + textwrap.indent(textwrap.dedent(program), "    "),
            *arguments,
            launcher=NAMESPACE,
            RAY_ADDRESS=None,
            RAY_TMPDIR=folder,
            RAY_OVERRIDE_RESOURCES=json.dumps({"CPU": 2, "object_store_memory": 80 << 20, **resources}),
        )


@pytest.fixture(scope="module")
def whole(renderer, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    assert oriel.write_dataset(folder, make_sample, COUNT, device=renderer, **OPTIONS)
    return folder


def device_options(renderer, workers):
    return {"device": "cpu", "workers": workers} if renderer.device.is_cpu else {}


def test_a_local_cluster_gives_the_same_files_though_one_worker_dies_and_one_has_no_place(renderer, whole, tmp_path):
    program = f"""
        assert write(functools.partial(samples.dying_once, sys.argv[2]), **{device_options(renderer, 3)})
        assert not ray.is_initialized()
        assert "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER" not in os.environ
    """
    run_isolated(program, tmp_path / "set", tmp_path / "died", GPU=int(not renderer.device.is_cpu))
    assert (tmp_path / "died").exists()
    assert files_in(tmp_path / "set") == files_in(whole)


def test_a_running_cluster_is_joined_and_each_failure_on_it_is_an_error(renderer, whole, tmp_path):
    folder = shutil.copytree(whole, tmp_path / "set")
    (folder / "samples/000003.json").unlink()
    program = f"""
        options = {device_options(renderer, 1)}
        with _ray_cluster.connected():
            hog = ray.remote(num_cpus=2)(type("Hog", (), {{"start": lambda self: None}})).remote()
            ray.get(hog.start.remote())
            with pytest.MonkeyPatch.context() as patch, pytest.raises(oriel.Error, match="has placed no worker"):
                patch.setattr(_dataset_ray, "_PLACEMENT_SECONDS", 1)
                write(**options)
            ray.kill(hog)

            with pytest.raises(oriel.Error, match="died each time that it tried sample 3"):
                write(lambda index: os._exit(1), **options)
            with pytest.raises(oriel.Error, match="exposure.scale was 1 and is now 2"):
                write(samples.brighter, **options)

            # Another process joins by RAY_ADDRESS. It could not start a cluster: that would have no CPU.
            joining = (
                "import oriel, samples, sys; assert oriel.write_dataset("
                f"sys.argv[1], samples.make_sample, samples.COUNT, ray=True, **samples.OPTIONS, **{{options}})"
            )
            address = ray.get_runtime_context().gcs_address
            variables = {{"RAY_ADDRESS": address, "RAY_OVERRIDE_RESOURCES": '{{"CPU": 0}}'}}
            subprocess.run([sys.executable, "-B", "-c", joining, sys.argv[1]], env=os.environ | variables, check=True)
            assert ray.cluster_resources()["CPU"] == 2
    """
    run_isolated(program, folder, GPU=int(not renderer.device.is_cpu))
    assert files_in(folder) == files_in(whole)


def test_nothing_is_started_on_a_ray_whose_api_server_cannot_be_left_out(tmp_path):
    program = """
        del ray._private.node.Node.start_api_server
        ray.init = lambda *arguments, **options: pytest.fail("Ray was started")
        with pytest.raises(oriel.Error, match="cannot keep Ray .* from the network"):
            write(device="cpu", workers=1)
    """
    run_isolated(program, tmp_path)
