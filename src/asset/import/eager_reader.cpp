#include "asset/import/eager_reader.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>

#include "asset/import/mesh_repair.h"
#include "asset/input_limits.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

using SharedMaterial = std::shared_ptr<const MaterialData>;

/// The materials of primitives that have none: a light grey, and a white that leaves vertex colours as they are.
const std::array<SharedMaterial, 2>& stand_ins() {
    const auto make = [](float shade) {
        MaterialData material = plain_material();
        material.base_color = {shade, shade, shade, 1};
        return std::make_shared<const MaterialData>(std::move(material));
    };
    static const std::array<SharedMaterial, 2> materials = {make(0.8f), make(1)};
    return materials;
}

template <class Vector>
void zero_unless_finite(std::vector<Vector>& values) {
    for (Vector& value : values) {
        if (!std::isfinite(glm::dot(value, value))) value = Vector(0);
    }
}

}  // namespace

EagerReader::EagerReader(const InputFile& file, LoadOptions load_options, Diagnostics& warnings)
    : options(std::move(load_options)), diagnostics(warnings), side_files(file.path(), options), file_(file) {}

std::vector<ByteSpan> EagerReader::content() const {
    // A cached model holds its warnings, and those tell of the files that were missing or could not be parsed.
    warnings_.clear();
    for (const std::string& warning : diagnostics.warnings()) warnings_ += warning;
    std::vector<ByteSpan> all = content_;
    all.push_back(bytes_of(warnings_));
    return all;
}

std::string_view EagerReader::read_own_file(std::uint64_t max_bytes) {
    if (file_.size() > max_bytes) fail("has {} bytes, past the limit of {}", file_.size(), max_bytes);
    return without_byte_order_mark(text_of(keep(file_.read())));
}

ByteSpan EagerReader::depend_on(ByteSpan bytes, std::shared_ptr<const void> owner) {
    owners_.push_back(std::move(owner));
    return content_.emplace_back(bytes);
}

ByteSpan EagerReader::keep(Bytes bytes) {
    return use(SideFile::owning(std::move(bytes)));
}

ByteSpan EagerReader::use(const SideFile& file) {
    return depend_on(side_files.use(file), file.owner);
}

ByteSpan EagerReader::read_image(const FileReference& reference) {
    const SideFile as_written = side_files.read_image(reference);
    if (as_written.bytes) return use(as_written);
    const SideFile beside = side_files.read_image(beside_model(reference));
    return use(beside.bytes ? beside : as_written);
}

void EagerReader::count_indices(std::uint64_t count, std::string_view name) {
    index_count_ += count;
    if (index_count_ <= limits::model_indices) return;
    throw FatalError(fmt::format("{} takes the model past the limit of {} indices", name, limits::model_indices));
}

UncookedModel::Primitive EagerReader::make_primitive(std::string name, UncookedGeometry geometry,
                                                     SharedMaterial material) {
    MeshData& mesh = geometry.mesh;
    count_indices(mesh.indices.size(), name);
    if (const std::optional<uint> flawed = drop_flawed_primitives(mesh)) {
        diagnostics.warn_of_loss(
            *flawed >= mesh.positions.size()
                ? fmt::format("{} has the index {}, but there are {} vertices", name, *flawed, mesh.positions.size())
                : fmt::format("{} has a coordinate that is NaN or past the limit of {}", name, limits::coordinate),
            "what has such a corner is left out");
    }
    zero_unless_finite(mesh.normals);
    zero_unless_finite(mesh.uv0);
    zero_unless_finite(mesh.uv1);
    zero_unless_finite(mesh.colors);
    if (std::ranges::all_of(mesh.normals, [](const vec3& normal) { return normal == vec3(0); })) mesh.normals.clear();
    mend_normals(mesh);

    const bool lacks_material = !material;
    if (lacks_material) material = stand_ins()[mesh.colors.empty() ? 0 : 1];
    if (material->normal_texture.texture) {
        geometry.tangents = TangentGeneration::always;
        geometry.tangent_uvs = material->normal_texture.uv_set == 0 ? mesh.uv0 : mesh.uv1;
    }
    if (mesh.topology != Topology::triangles && mesh.normals.empty()) {
        auto unlit = std::make_shared<MaterialData>(*material);
        unlit->master = MasterMaterial::unlit;
        material = std::move(unlit);
    }
    geometry.has_unused_vertices = true;
    return {.name = std::move(name),
            .geometry = std::move(geometry),
            .material = std::move(material),
            .lacks_material = lacks_material};
}

MaterialData plain_material() {
    return {.metallic = 0, .roughness = 0.6f, .double_sided = true};
}

FileReference beside_model(const FileReference& reference) {
    return {reference.place, reference.text, reference.file_name.substr(reference.file_name.find_last_of("/\\") + 1)};
}

dvec3 local_origin_for(const dvec3& position) {
    constexpr double far_away = 1e4, beyond_the_earth = 1e8;
    const double distance = glm::length(position);
    return distance > far_away && distance < beyond_the_earth ? glm::round(position) : dvec3(0);
}

void normalize_vertex_colors(std::span<vec4> colors) {
    // Colours from 0 to 1 may overshoot a little.
    const auto is_in_bytes = [](const vec4& color) {
        const float brightest = std::max({color.r, color.g, color.b});
        return brightest > 2 && brightest <= 255;
    };
    if (std::ranges::none_of(colors, is_in_bytes)) return;
    for (vec4& color : colors) color /= vec4(255, 255, 255, 1);
}

vec4 linear_vertex_color(const vec4& stored) {
    return glm::convertSRGBToLinear(glm::clamp(stored, 0.0f, 1.0f));
}

}  // namespace oriel
