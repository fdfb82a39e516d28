#include "asset/import/gltf/accessor.h"

#include <algorithm>

#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

constexpr std::uint64_t largest_stride = 256;

/// Calls `visitor` with a value of the C++ type that a componentType stands for.
template <class Visitor>
auto visit_component(const JsonCursor& type, const Visitor& visitor) {
    switch (type.integer()) {
        case 5120:
            return visitor(std::int8_t{});
        case 5121:
            return visitor(std::uint8_t{});
        case 5122:
            return visitor(std::int16_t{});
        case 5123:
            return visitor(std::uint16_t{});
        case 5124:  // OpenGL's, which glTF lacks
            return visitor(std::int32_t{});
        case 5125:
            return visitor(std::uint32_t{});
        case 5126:
            return visitor(float{});
        default:
            type.fail("is {}, which is not a component type", type.integer());
    }
}

void check_index_type(Document& document, const JsonCursor& type) {
    visit_component(type, [&](auto stored) {
        if (!std::is_integral_v<decltype(stored)>) type.fail("must be an integer type for indices");
        if (std::is_signed_v<decltype(stored)>) document.warn(type, "is signed; the indices are read as unsigned");
    });
}

/// Reads `count` elements from where the bufferView and byteOffset of `source` say.
template <class Out>
std::vector<Out> read_dense(Document& document, const JsonCursor& source, const JsonCursor& type, std::uint64_t count,
                            uint components) {
    return visit_component(type, [&](auto stored) {
        const ByteSpan view = document.view(source["bufferView"]);
        const JsonCursor view_field = document.follow(source["bufferView"], "bufferViews");
        const JsonCursor stride_field = view_field["byteStride"];
        const std::uint64_t element_bytes = sizeof stored * components, offset = source["byteOffset"].integer(0);
        const std::uint64_t stride = stride_field.integer(0) == 0 ? element_bytes : stride_field.integer();
        if (stride < element_bytes || stride > largest_stride) {
            stride_field.fail("is {}, but {} needs {} to {}", stride, source.place(), element_bytes, largest_stride);
        }
        const std::uint64_t needed = count == 0 ? 0 : offset + (count - 1) * stride + element_bytes;
        if (needed > view.size()) {
            source.fail("needs {} bytes, but its buffer view {} {}", needed,
                        view.size() < view_field["byteLength"].integer(0) ? "is truncated at" : "has", view.size());
        }

        std::vector<Out> values(count * components);
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t component = 0; component < components; ++component) {
                std::memcpy(&stored, &view[offset + i * stride + component * sizeof stored], sizeof stored);
                Out& value = values[i * components + component];
                if constexpr (std::is_unsigned_v<Out> && std::is_integral_v<decltype(stored)>) {
                    value = std::make_unsigned_t<decltype(stored)>(stored);
                } else {
                    value = Out(stored);
                }
            }
        }
        return values;
    });
}

template <class Out>
void apply_sparse(Document& document, const JsonCursor& accessor, uint components, std::vector<Out>& values) {
    const JsonCursor sparse = accessor["sparse"], indices = sparse["indices"];
    const std::uint64_t count = sparse["count"].integer();
    check_index_type(document, indices["componentType"]);
    const auto targets = read_dense<uint>(document, indices, indices["componentType"], count, 1);
    const auto overrides = read_dense<Out>(document, sparse["values"], accessor["componentType"], count, components);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t first = std::size_t{targets[i]} * components;
        if (first >= values.size()) {
            indices.fail("has the index {}, but the accessor has {} elements", targets[i], values.size() / components);
        }
        std::copy_n(&overrides[i * components], components, &values[first]);
    }
}

template <class Out>
std::vector<Out> read_accessor(Document& document, const JsonCursor& accessor, uint components) {
    const std::uint64_t count = accessor["count"].integer();
    if (count > limits::accessor_count)
        accessor["count"].fail("is {}, past the limit of {}", count, limits::accessor_count);
    std::vector<Out> values;
    if (accessor["bufferView"]) {
        values = read_dense<Out>(document, accessor, accessor["componentType"], count, components);
    } else {
        document.spend_unbacked(accessor["count"]);
        values.resize(count * components);
    }
    if (accessor["sparse"]) apply_sparse(document, accessor, components, values);
    return values;
}

}  // namespace

uint component_count(const JsonCursor& accessor, ComponentRange range) {
    constexpr std::pair<std::string_view, uint> types[] = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const JsonCursor type = accessor["type"];
    std::string allowed;
    for (const auto& [name, components] : types) {
        if (components < range.least || components > range.most) continue;
        if (name == type.text()) return components;
        allowed += fmt::format("{}{}", allowed.empty() ? "" : " or ", name);
    }
    type.fail("must be {} for its use, not '{:.20}'", allowed, type.text());
}

float largest_component(const JsonCursor& accessor) {
    return visit_component(accessor["componentType"], [](auto stored) {
        using Limits = std::numeric_limits<decltype(stored)>;
        return Limits::is_integer ? float(Limits::max()) : 1.0f;
    });
}

float normalizing_divisor(const JsonCursor& accessor) {
    const float largest = largest_component(accessor);
    return accessor["normalized"].boolean(false) ? largest : 1.0f;
}

Values read_values(Document& document, const JsonCursor& index, ComponentRange range) {
    const JsonCursor accessor = document.follow(index, "accessors");
    Values values{component_count(accessor, range)};
    values.floats = read_accessor<float>(document, accessor, values.components);
    if (const float divisor = normalizing_divisor(accessor); divisor != 1) {
        for (float& value : values.floats) value = std::max(value / divisor, -1.0f);
    }
    return values;
}

std::vector<uint> read_indices(Document& document, const JsonCursor& index) {
    const JsonCursor accessor = document.follow(index, "accessors");
    check_index_type(document, accessor["componentType"]);
    return read_accessor<uint>(document, accessor, component_count(accessor, {1}));
}

}  // namespace oriel::gltf
