"""The settings of a dataset's samples, which must not change when Oriel's defaults do."""

import functools
import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _schema
from ._scene import Scene
from ._settings import Settings, defaults, flattened, nested

# The value of a setting in a folder that has not recorded its default, which for format 1 is every setting. A new
# setting is entered with the value that draws as before it existed, and one whose default changes with its first
# default. An entry is never changed.
EARLIER_DEFAULTS: dict[str, Any] = {
    "depth_of_field.aperture": 0,
    "depth_of_field.focus": 2,
    "labels.faint_surfaces": False,
    "labels.inherit_classes": False,
    "labels.water": False,
    "lighting.denoise": True,
    "lighting.max_bounces": 64,
    "lighting.mode": "direct",
    "lighting.probe_samples": 0,
    "lighting.probe_spacing": 0,
    "lighting.seed": 0,
    "lod.error_pixels": 1,
    "noise.enabled": False,
    "noise.read": 3,
    "noise.seed": 0,
    "noise.white": 10000,
    "shadows.method": "auto",
    "shutter.bands": 16,
    "shutter.open": 0,
    "shutter.readout": 0,
}


class DatasetSettings:
    """Layers the folder's defaults, a scene's own settings and the call's settings. A later layer wins."""

    def __init__(self, recorded_defaults: Mapping[str, Any], call: Settings) -> None:
        present = defaults()
        self.defaults = present | EARLIER_DEFAULTS | dict(flattened(recorded_defaults))
        outdated = {path: value for path, value in self.defaults.items() if (path, value) not in present.items()}
        self._outdated = Settings(outdated)._values
        self._call = call._values
        self._predates_cache = "lighting.probe_samples" not in dict(flattened(recorded_defaults))
        self._last: tuple[dict[str, Any], Settings] | None = None  # a scene's own, and the result for them

    def for_scene(self, scene: Scene) -> Settings:
        """Returns the settings of a sample of this scene."""
        own = scene.settings._values
        if self._last is None or self._last[0] != own:
            self._last = own, Settings(self._outdated | own | self._call)
        return self._last[1]

    def as_drawn(self, settings: Settings) -> Settings:
        """Returns the settings with what `auto` meant when the folder was begun."""
        if not self._predates_cache:
            return settings
        meant: dict[str, Any] = {}
        if settings["shadows.method"] == "auto":
            meant["shadows.method"] = "maps"
        if settings["lighting.mode"] == "auto" and settings["antialiasing.samples"] == 1:
            meant["lighting.mode"] = "direct"
        return Settings(settings._values | meant)

    def describe(self, settings: Settings) -> dict[str, Any]:
        """Returns the settings that differ from the folder's defaults, in a form that is the same on any machine."""
        return nested(
            {
                path: _schema.map_files(value, _schema.settings()[path], _describe_file)
                for path, value in settings._values.items()
                if value != self.defaults[path]
            }
        )

    def differences(self, recorded: Mapping[str, Any], present: Mapping[str, Any]) -> list[str]:
        """Returns a phrase for each setting in which two descriptions differ."""
        then, now = (self.defaults | dict(flattened(one)) for one in (recorded, present))
        return [
            f"{path} was {then[path]!r} and is now {now.get(path)!r}" for path in then if then[path] != now.get(path)
        ]


def _describe_file(text: str) -> str:
    """Describes a file by its name and a hash of its content. Its folder differs between machines, so is left out."""
    file = Path(text)
    if not file.is_file():
        return file.name
    status = file.stat()
    return f"{file.name} sha256:{_digest(file.absolute(), status.st_mtime_ns, status.st_size)}"


@functools.lru_cache(maxsize=256)
def _digest(file: Path, *version: int) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:16]
