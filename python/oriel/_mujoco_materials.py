"""MuJoCo's materials and textures as Oriel's."""

from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from . import _checks as checks
from . import _cube_maps as cube_maps
from ._assets import Material, Texture
from ._mujoco_geoms import Projection

_Role = mujoco.mjtTextureRole
# A channel of a texture: the texture's index, or -1 for white, and the channel's.
_Channel = tuple[int, int]

_DEFAULT_RGBA = (0.5, 0.5, 0.5, 1)
_WHITE = (-1, 0)


def _linear(srgb: NDArray[Any]) -> checks.Floats:
    """Decodes MuJoCo's colours, which are those of the display."""
    srgb = np.clip(srgb, 0, 1)
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def color_of(model: mujoco.MjModel, geom: int) -> checks.Floats:
    """A geom's own RGBA overrides its material's, unless it is the default."""
    own, material = model.geom_rgba[geom], model.geom_matid[geom]
    return np.array(model.mat_rgba[material] if material >= 0 and tuple(own) == _DEFAULT_RGBA else own, float)


def cube_of(model: mujoco.MjModel, texture: int) -> NDArray[np.uint8]:
    """Returns six faces. A square image serves for all of them."""
    image = _image_of(model, texture)
    face = (image.shape[1], *image.shape[1:])
    return np.broadcast_to(image.reshape(-1, *face), (6, *face))


def _image_of(model: mujoco.MjModel, texture: int) -> NDArray[np.uint8]:
    shape = model.tex_height[texture], model.tex_width[texture], model.tex_nchannel[texture]
    return np.asarray(model.tex_data[model.tex_adr[texture] :][: np.prod(shape)].reshape(shape))


def _phong_roughness(shininess: float, specular: float) -> float:
    """Matches the width of the highlight (Walter and others 2007). One weaker than the default is spread further."""
    exponent = 128 * np.clip(shininess, 0, 1)
    return float(np.interp(specular, (0, 0.5), (1, (2 / (exponent + 2)) ** 0.25)))


def _resized(plane: NDArray[np.uint8], height: int, width: int) -> NDArray[np.uint8]:
    rows, columns = np.arange(height) * plane.shape[0] // height, np.arange(width) * plane.shape[1] // width
    return np.asarray(plane[rows][:, columns])


class Materials:
    """Makes the materials of a model's geoms. Geoms that look alike share one, and materials share their textures."""

    def __init__(self, model: mujoco.MjModel) -> None:
        self._model = model
        self._materials: dict[tuple[Any, ...], Material] = {}
        self._textures: dict[tuple[Any, ...], Texture] = {}
        self._images: dict[int, NDArray[np.uint8]] = {-1: np.full((1, 1, 1), 255, np.uint8)}

    def projection_of(self, geom: int) -> Projection | None:
        """Returns None if the geom has no texture."""
        model, material = self._model, self._model.geom_matid[geom]
        layers = self._layers_of(material) if material >= 0 else {}
        if not layers:
            return None
        is_cube = self._is_cube(next(iter(layers.values())))
        return Projection(is_cube, bool(model.mat_texuniform[material]), tuple(model.mat_texrepeat[material]))

    def material_of(self, geom: int) -> Material:
        index, color = self._model.geom_matid[geom], color_of(self._model, geom)
        key = (index, *color)
        if key not in self._materials:
            base = np.append(_linear(color[:3]), min(color[3], 1))
            values: dict[str, Any] = {"blending": "alpha" if color[3] < 1 else "opaque"}
            values |= self._values_of(index, base[:3]) if index >= 0 else {"roughness": _phong_roughness(0.5, 0.5)}
            self._materials[key] = Material(base, **values)
        return self._materials[key]

    def _is_cube(self, texture: int) -> bool:
        return bool(self._model.tex_type[texture] != mujoco.mjtTexture.mjTEXTURE_2D)

    def _layers_of(self, material: int) -> dict[mujoco.mjtTextureRole, int]:
        """Returns the texture of each role. A mesh has one set of coordinates, so all are cubes or none is."""
        textures = enumerate(self._model.mat_texid[material])
        layers = {_Role(role): texture for role, texture in textures if texture >= 0 and role != _Role.mjTEXROLE_USER}
        if len({self._is_cube(texture) for texture in layers.values()}) > 1:
            name = self._model.mat(material).name
            checks.warn(f"the material {name!r} has both 2D and cube textures; its cube textures are left out")
            return {role: texture for role, texture in layers.items() if not self._is_cube(texture)}
        return layers

    def _values_of(self, material: int, color: checks.Floats) -> dict[str, Any]:
        """Returns the arguments of `Material`, apart from its base colour."""
        model, layers = self._model, self._layers_of(material)

        def channel(*choices: tuple[mujoco.mjtTextureRole, int]) -> _Channel:
            return next((self._channel(layers[role], index) for role, index in choices if role in layers), _WHITE)

        def colors(*roles: mujoco.mjtTextureRole) -> list[_Channel]:
            return [channel(*((role, index) for role in roles)) for index in range(3)]

        base = colors(_Role.mjTEXROLE_RGB, _Role.mjTEXROLE_RGBA)
        alpha = channel((_Role.mjTEXROLE_OPACITY, 0), (_Role.mjTEXROLE_RGBA, 3))
        occlusion = channel((_Role.mjTEXROLE_OCCLUSION, 0), (_Role.mjTEXROLE_ORM, 0))
        roughness = channel((_Role.mjTEXROLE_ROUGHNESS, 0), (_Role.mjTEXROLE_ORM, 1))
        metallic = channel((_Role.mjTEXROLE_METALLIC, 0), (_Role.mjTEXROLE_ORM, 2))
        packed = self._texture([occlusion, roughness, metallic], srgb=False)

        # A factor that the model leaves out is negative.
        def factor(given: float, texture: _Channel, plain: float) -> float:
            return float(min(given, 1) if given >= 0 else plain if texture == _WHITE else 1)

        phong = _phong_roughness(model.mat_shininess[material], model.mat_specular[material])
        values: dict[str, Any] = {
            "base_color_texture": self._texture([*base, alpha], srgb=True),
            "roughness": factor(model.mat_roughness[material], roughness, phong),
            "metallic": factor(model.mat_metallic[material], metallic, 0),
            "metallic_roughness_texture": packed,
            "occlusion_texture": None if occlusion == _WHITE else packed,
            "normal_texture": self._texture(colors(_Role.mjTEXROLE_NORMAL), srgb=False),
        }
        emission = model.mat_emission[material]
        if _Role.mjTEXROLE_EMISSIVE in layers:
            glow = self._texture(colors(_Role.mjTEXROLE_EMISSIVE), srgb=True)
            values |= {"emissive": np.full(3, emission if emission > 0 else 1), "emissive_texture": glow}
        elif emission > 0:
            values |= {"emissive": emission * color, "emissive_texture": values["base_color_texture"]}
        return values if alpha == _WHITE else values | {"blending": "alpha"}

    def _channel(self, texture: int, index: int) -> _Channel:
        """A grey texture has one channel for all three colours, and one without alpha is opaque."""
        if index < self._model.tex_nchannel[texture]:
            return texture, index
        return _WHITE if index == 3 else (texture, 0)

    def _texture(self, channels: list[_Channel], *, srgb: bool) -> Texture | None:
        """Packs channels into one texture of the largest size among them. Returns None if all are white."""
        key = (*channels, srgb)
        if key not in self._textures and set(channels) != {_WHITE}:
            planes = [self._plane(*channel) for channel in channels]
            height, width = np.max([plane.shape for plane in planes], axis=0)
            self._textures[key] = Texture(np.dstack([_resized(plane, height, width) for plane in planes]), srgb=srgb)
        return self._textures.get(key)

    def _plane(self, texture: int, channel: int) -> NDArray[np.uint8]:
        if texture not in self._images:
            model, is_cube = self._model, self._is_cube(texture)
            self._images[texture] = (
                cube_maps.atlas_of(cube_of(model, texture)) if is_cube else _image_of(model, texture)
            )
        return self._images[texture][..., channel]
