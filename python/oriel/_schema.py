"""What the library's schema of scene files says about their keys."""

import functools
import json
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from . import _checks as checks
from . import _core

Schema: TypeAlias = Mapping[str, Any]


@functools.cache
def scene() -> Schema:
    return dict(json.loads(_core.schema()))


def entity() -> Schema:
    return dict(scene()["properties"]["entities"]["items"])


@functools.cache
def settings() -> dict[str, Schema]:
    """The schema of each setting, by its path."""
    groups = scene()["properties"]["settings"]["properties"]
    return {f"{group}.{key}": field for group in groups for key, field in groups[group]["properties"].items()}


def forget() -> None:
    """Has the schema read again, since a scene may have declared a host's keys."""
    scene.cache_clear()
    settings.cache_clear()


def map_files(value: Any, schema: Schema, change: Callable[[str], str], *, is_file: bool = False) -> Any:
    """A copy of a JSON value, in which each path of a file has gone through `change`."""
    if "$ref" in schema:
        schema = functools.reduce(lambda part, key: part[key], schema["$ref"].split("/")[1:], scene())
    is_file = is_file or schema.get("x-file", False)
    if isinstance(value, dict):
        known = schema.get("properties", {})
        return {key: map_files(item, known.get(key, {}), change, is_file=is_file) for key, item in value.items()}
    if isinstance(value, list):
        return [map_files(item, schema.get("items", {}), change, is_file=is_file) for item in value]
    return change(value) if is_file and value and isinstance(value, str) else value


def expand_files(value: Any, schema: Schema) -> tuple[Any, bool]:
    """Returns a copy of a JSON value with `~` expanded in its paths, and whether the value has any path."""
    files = []

    def expand(file: str) -> str:
        if any("\ud800" <= letter <= "\udfff" for letter in file):
            raise _core.Error(f"{file!r} is not UTF-8, as a path in a scene must be; rename the file")
        files.append(file)
        return checks.expand_home(file)

    return map_files(value, schema, expand), bool(files)
