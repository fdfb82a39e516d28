#include "asset/import/gltf/node_contents.h"

#include <algorithm>
#include <cmath>

#include "asset/import/gltf/accessor.h"
#include "asset/import/transforms.h"

namespace oriel::gltf {
namespace {

constexpr dvec4 no_rotation(0, 0, 0, 1);

dmat4 compose(const dvec3& translation, const dvec4& rotation, const dvec3& scale) {
    return NodeTrs{translation, rotation, scale}.matrix();
}

/// An empty array says as little as none.
JsonCursor numbers_in(const JsonCursor& node, std::string_view key) {
    return node[key].size() > 0 ? node[key] : JsonCursor();
}

}  // namespace

NodeTrs read_node_trs(const JsonCursor& node) {
    if (numbers_in(node, "matrix")) return decompose_trs(read_node_transform(node));
    const dvec4 rotation = numbers_in(node, "rotation").vector(no_rotation);
    const double length = glm::length(rotation);
    return {numbers_in(node, "translation").vector(dvec3(0)), length > 0 ? rotation / length : no_rotation,
            numbers_in(node, "scale").vector(dvec3(1))};
}

dmat4 read_node_transform(const JsonCursor& node) {
    const JsonCursor elements = numbers_in(node, "matrix");
    if (!elements) return read_node_trs(node).matrix();
    elements.expect_size(16);
    dmat4 matrix(1);
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 3; ++row) matrix[column][row] = elements.at(column * 4 + row).number();
    }
    return matrix;
}

std::optional<std::vector<dmat4>> read_copies(Document& document, const JsonCursor& node) {
    const JsonCursor attributes = node.lenient()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    std::optional<std::size_t> count;
    const auto read = [&](std::string_view name, uint components) {
        const JsonCursor index = attributes[name];
        if (!index) return std::vector<vec4>();
        const Values values = read_values(document, index, {components});
        if (count && values.count() != *count)
            index.fail("has {} elements, but others have {}", values.count(), *count);
        count = values.count();
        return values.as<vec4>();
    };
    const std::vector<vec4> translations = read("TRANSLATION", 3);
    const std::vector<vec4> rotations = read("ROTATION", 4);
    const std::vector<vec4> scales = read("SCALE", 3);
    if (!count) return {};
    std::vector<dmat4> copies;
    copies.reserve(*count);
    for (std::size_t i = 0; i < *count; ++i) {
        const dvec3 translation = translations.empty() ? dvec3(0) : dvec3(translations[i]);
        const dvec4 rotation = rotations.empty() ? no_rotation : dvec4(rotations[i]);
        const dvec3 scale = scales.empty() ? dvec3(1) : dvec3(scales[i]);
        if (std::isfinite(glm::length(translation) + glm::length(rotation) + glm::length(scale))) {
            copies.push_back(compose(translation, rotation, scale));
        }
    }
    if (copies.size() < *count) {
        document.diagnostics().warn_of_loss(attributes.describe("has values that are NaN or infinite"),
                                            "those copies are left out");
    }
    return copies;
}

Lens read_camera(Document& document, const JsonCursor& camera) {
    const std::string_view type = camera["type"].text(camera["orthographic"] ? "orthographic" : "perspective");
    if (type != "perspective" && type != "orthographic") camera["type"].fail("must be perspective or orthographic");
    const JsonCursor field = camera[type];
    const Lens usual;
    Lens lens{.orthographic = type == "orthographic", .near = field["znear"].non_negative(usual.near)};
    if (lens.orthographic) {
        lens.height = 2 * std::abs(field["ymag"].number());
        lens.far = field["zfar"].number();
        if (lens.height == 0) field["ymag"].fail("must not be 0");
        if (lens.far <= lens.near) field["zfar"].fail("must be more than znear");
        lens.aspect_ratio = 2 * std::abs(field["xmag"].number(0)) / lens.height;
    } else {
        lens.vertical_fov_radians = field["yfov"].number();
        if (lens.vertical_fov_radians <= 0 || lens.vertical_fov_radians >= std::numbers::pi) {
            field["yfov"].fail("must lie between 0 and pi radians, not at {}", lens.vertical_fov_radians);
        }
        lens.far = field["zfar"].number(usual.far);
        lens.aspect_ratio = field["aspectRatio"].non_negative(0);
        if (lens.near == 0) {
            document.warn(field["znear"], fmt::format("must be more than 0; it is read as {}", usual.near));
            lens.near = usual.near;
        }
        if (lens.far <= lens.near) {
            document.warn(field["zfar"], "must be more than znear; the camera has no far plane");
            lens.far = usual.far;
        }
    }
    if (!std::isfinite(lens.aspect_ratio)) lens.aspect_ratio = 0;
    return lens;
}

LightData read_light(const JsonCursor& light) {
    const std::string_view type = light["type"].text();
    if (type != "directional" && type != "point" && type != "spot")
        light["type"].fail("must be directional, point or spot");
    const double outer =
        std::min(light["spot"]["outerConeAngle"].non_negative(std::numbers::pi / 4), std::numbers::pi / 2);
    return {
        .type = type == "directional" ? LightType::directional
                : type == "spot"      ? LightType::spot
                                      : LightType::point,
        .color = glm::max(light["color"].vector(vec3(1)), 0.0f),
        .intensity = float(light["intensity"].non_negative(1)),
        .range = float(light["range"].non_negative(0)),
        .inner_cone_radians = float(std::min(light["spot"]["innerConeAngle"].non_negative(0), outer)),
        .outer_cone_radians = float(outer),
    };
}

}  // namespace oriel::gltf
