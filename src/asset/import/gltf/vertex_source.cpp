#include "asset/import/gltf/vertex_source.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "asset/input_limits.h"

namespace oriel::gltf {

VertexSource::VertexSource(Document& document, const JsonCursor& primitive)
    : document_(document), primitive_(primitive) {
    document.missing_extensions().check(primitive);
    if (primitive["extensions"]["KHR_draco_mesh_compression"]) draco_.emplace(document, primitive);
}

Values VertexSource::read_as_stored(std::string_view attribute, ComponentRange range) const {
    const JsonCursor index = primitive_["attributes"][attribute];
    return draco_ && draco_->has(attribute) ? draco_->read(attribute, document_.follow(index, "accessors"), range)
                                            : read_values(document_, index, range);
}

std::vector<vec3> VertexSource::read_positions() {
    std::vector<vec3> positions = read_as_stored("POSITION", {3}).as<vec3>();
    vertex_count_ = positions.size();
    return positions;
}

std::vector<uint> VertexSource::read_indices() {
    std::vector<uint> indices;
    if (draco_) {
        indices = draco_->indices();
    } else if (primitive_["indices"]) {
        indices = gltf::read_indices(document_, primitive_["indices"]);
    } else {
        indices.resize(vertex_count_);
        std::iota(indices.begin(), indices.end(), 0);
    }
    for (const std::size_t vertex : indices) {
        if (vertex < vertex_count_) used_count_ = std::max(used_count_, vertex + 1);
    }
    return indices;
}

template <class Read>
Values VertexSource::read_mended(const JsonCursor& index, std::string_view attribute, const Read& read_stored) {
    Values values;
    const auto read_enough = [&] {
        values = read_stored();
        if (values.count() >= used_count_) return;
        index.fail("has {} elements, but the primitive has {} vertices", values.count(), vertex_count_);
    };
    if (!index || !document_.diagnostics().tolerate(fmt::format("drawn without this {}", attribute), read_enough))
        return {};
    values.floats.resize(vertex_count_ * values.components);

    const JsonCursor accessor = document_.follow(index, "accessors");
    const auto is_broken = [](float value) { return !std::isfinite(value); };
    if (std::ranges::any_of(values.floats, is_broken)) {
        // Exporters leave these on the normals and tangents of degenerate triangles.
        document_.warn(accessor, fmt::format("has {} values that are NaN or infinite; they are read as 0", attribute));
        std::ranges::replace_if(values.floats, is_broken, 0.0f);
    }
    if (attribute == "COLOR_0" && std::ranges::any_of(values.floats, [](float value) { return value > 1; })) {
        const float largest = largest_component(accessor);
        if (largest != 1)
            document_.warn(accessor, "has integer colours that are not marked normalized; read as if they were");
        for (float& value : values.floats) value /= largest;
    }
    return values;
}

Values VertexSource::read(std::string_view attribute, ComponentRange range) {
    return read_mended(primitive_["attributes"][attribute], attribute,
                       [&] { return read_as_stored(attribute, range); });
}

Values VertexSource::read_morph(const JsonCursor& target, std::string_view attribute, ComponentRange range) {
    const JsonCursor index = target[attribute];
    return read_mended(index, attribute, [&] {
        Values values = read_values(document_, index, range);
        const auto is_vast = [](float value) { return std::isfinite(value) && std::abs(value) >= limits::coordinate; };
        if (std::ranges::any_of(values.floats, is_vast))
            index.fail("has a value past the limit of {}", limits::coordinate);
        return values;
    });
}

}  // namespace oriel::gltf
