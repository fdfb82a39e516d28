"""Settings, whose names, types, defaults and help come from the library's field tables."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from . import _checks as checks
from . import _core, _schema

SettingsLike: TypeAlias = "Settings | Mapping[str, Any] | None"


def flattened(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", item) for inner, item in value.items())
        else:
            yield key, value


def defaults() -> dict[str, Any]:
    """The default of every setting, by its path; None if it has none."""
    return {path: field.get("default") for path, field in _schema.settings().items()}


def _normalized(path: str, value: Any) -> Any:
    field = _schema.settings().get(path, {})
    if value == "auto" and field.get("type") == "number" and "default" not in field:
        return None
    return _schema.map_files(value, field, checks.expand_home) if isinstance(value, str | list) else value


def _as_assignments(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(path, value if isinstance(value, str) else json.dumps(value)) for path, value in values.items()]


class Settings:
    """Values for some of the render settings. The others read as their defaults.

    Wherever one is taken, a dict does as well, flat or nested:

        settings = oriel.Settings({"antialiasing.samples": 1}, shadows={"fit": "scene"})
        settings.gtao.enabled = False
        settings["tonemap.operator"] = "agx"

    `print(oriel.Settings.help("shadows"))` says what there is. A setting that Oriel chooses unless it is given, such as
    `lod.error_pixels`, reads as None, and None gives the choice back.
    """

    __slots__ = ("_store", "_values")

    def __init__(self, values: SettingsLike = None, /, **groups: Mapping[str, Any]) -> None:
        self._values: dict[str, Any] = {}
        self._store: Callable[[dict[str, Any]], None] | None = None
        self.update(values, **groups)

    def update(self, values: SettingsLike = None, /, **groups: Mapping[str, Any]) -> None:
        """Changes several settings. If one value is refused, no setting changes."""
        if isinstance(values, Settings):
            values = values._values
        if not isinstance(values, Mapping | None):
            raise TypeError(f"settings must be a dict or Settings, not {type(values).__name__}")
        given = checks.plain({**(values or {}), **groups}, "settings")
        changes = {path: _normalized(path, value) for path, value in flattened(given)}
        _core.check_settings(_as_assignments(changes))
        if self._store is not None:
            self._store(nested(changes))
        self._values |= changes

    def __getitem__(self, path: str) -> Any:
        if path not in _schema.settings():
            raise KeyError(f"there is no setting {path!r}; Settings.help() lists them")
        return self._values.get(path, _schema.settings()[path].get("default"))

    def __setitem__(self, path: str, value: Any) -> None:
        self.update({path: value})

    def __getattr__(self, group: str) -> Any:
        if group.startswith("_") or group not in dir(self):
            raise AttributeError(f"there is no group of settings {group!r}; Settings.help() lists them")
        return _Group(self, group)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *{path.partition(".")[0] for path in _schema.settings()}]

    def __reduce__(self) -> tuple[Any, ...]:
        return Settings, (self._values,)

    def __repr__(self) -> str:
        return f"Settings({self._values})"

    def to_dict(self) -> dict[str, Any]:
        """Returns the settings that have been set, in the form of a scene file."""
        return nested(self._values)

    @staticmethod
    def help(prefix: str = "") -> str:
        """Returns a line for each setting whose path has this prefix, with its default, meaning and unit."""
        return "\n".join(
            f"{path} = {field.get('default')!r}: {field['description']} {field.get('enum', '')}".rstrip()
            for path, field in _schema.settings().items()
            if path.startswith(prefix)
        )

    def _assignments(self) -> list[tuple[str, str]]:
        return _as_assignments(self._values)


def stored_settings(values: Mapping[str, Any], store: Callable[[dict[str, Any]], None]) -> Settings:
    """Returns settings that report each change, in the form of a scene file."""
    settings = Settings()
    settings._values = dict(flattened(values))
    settings._store = store
    return settings


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    groups: dict[str, Any] = {}
    for path, value in sorted(values.items()):
        group, _, key = path.partition(".")
        groups.setdefault(group, {})[key] = value
    return groups


class _Group:
    def __init__(self, settings: Settings, name: str) -> None:
        vars(self).update(_settings=settings, _prefix=f"{name}.")

    def __getattr__(self, key: str) -> Any:
        try:
            return self._settings[self._prefix + key]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __setattr__(self, key: str, value: Any) -> None:
        self._settings[self._prefix + key] = value

    def __dir__(self) -> list[str]:
        return [path.removeprefix(self._prefix) for path in _schema.settings() if path.startswith(self._prefix)]

    def __repr__(self) -> str:
        return repr({key: getattr(self, key) for key in dir(self)})
