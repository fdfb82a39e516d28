"""Lists and chooses devices."""

from dataclasses import dataclass

from . import _checks as checks
from . import _core


@dataclass(frozen=True)
class Device:
    """A Vulkan device. Pass its `uuid` as a `device` argument to choose it."""

    name: str
    uuid: str
    driver: str
    is_cpu: bool
    memory_bytes: int


def describe(info: _core.DeviceInfo) -> Device:
    return Device(info.name, info.uuid, info.driver, info.is_cpu, info.memory_bytes)


def devices() -> list[Device]:
    """Lists the devices that can run Oriel, whether or not CUDA shows them."""
    return [describe(info) for info in _core.list_devices() if not info.missing]


def choose(device: str | int | None) -> str:
    """Converts a `device` argument to the library's name for that device."""
    if device is not None and not isinstance(device, str):
        return f"cuda:{checks.integer(device, 'device')}"
    if device is not None and device.isdigit():
        return f"cuda:{device}"
    if device is not None and device.lower() not in ("auto", "gpu"):
        return device
    if _core.cuda_device_count():
        return "cuda:0"
    gpus = [info for info in _core.list_devices() if not info.missing and not info.is_cpu]
    if not all(info.hidden_by for info in gpus):
        return "gpu"
    variables = " and ".join(sorted({info.hidden_by for info in gpus}))
    reason = f"all are hidden by {variables}" if gpus else "`oriel doctor` says why"
    if device is not None and device.lower() == "gpu":
        raise _core.Error(f"there is no GPU to draw with: {reason}")
    checks.warn(
        f'drawing on the CPU, which is slow, as there is no GPU: {reason}. Pass device="cpu" to mean it.',
        RuntimeWarning,
    )
    return "cpu"
