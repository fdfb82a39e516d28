#include "asset/import/ply/ply.h"

#include <numeric>

#include "asset/import/eager_reader.h"
#include "asset/import/ply/elements.h"
#include "asset/import/ply/polygon.h"
#include "asset/input_limits.h"
#include "base/spelling.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

using ply::Element;
using ply::RowReader;
using Column = std::optional<std::size_t>;

/// What is too large for a float becomes NaN, which the mesh is then mended of.
float narrowed(double value) {
    return std::abs(value) <= std::numeric_limits<float>::max() ? float(value) : NAN;
}

/// What is no index becomes one that no vertex has.
uint as_index(double value) {
    return value >= 0 && value < double(~0u) ? uint(value) : ~0u;
}

/// Where the parts of a vector lie in the rows of an element.
struct VectorColumns {
    std::array<Column, 3> parts;

    bool has(std::size_t count) const { return std::ranges::all_of(std::span(parts).first(count), &Column::has_value); }
    dvec3 read(const RowReader& row) const {
        dvec3 vector(0);
        for (int axis = 0; axis < 3; ++axis) {
            if (const Column& part = parts[axis]) vector[axis] = row.value(*part);
        }
        return vector;
    }
    vec3 read_floats(const RowReader& row) const {
        const dvec3 vector = read(row);
        return {narrowed(vector.x), narrowed(vector.y), narrowed(vector.z)};
    }
};

struct ColorColumns : VectorColumns {
    explicit ColorColumns(const Element& element)
        : VectorColumns{{element.find({"red", "r", "diffuse_red"}), element.find({"green", "g", "diffuse_green"}),
                         element.find({"blue", "b", "diffuse_blue"})}} {
        const ply::Type type = parts[0] ? element.properties[*parts[0]].type : ply::Type::uint8;
        white = type >= ply::Type::float32 ? 1 : type == ply::Type::uint16 ? 65535 : 255;
    }
    vec4 read_color(const RowReader& row) const { return {read_floats(row) / white, 1}; }

    float white = 1;
};

void make_colors_linear(std::span<vec4> colors) {
    normalize_vertex_colors(colors);
    for (vec4& color : colors) color = linear_vertex_color(color);
}

/// A face, with its corners in the lists of a PlyContent.
struct PlyFace {
    std::size_t first = 0;
    uint count = 0;
    uint texture = 0;
};

class PlyContent {
public:
    explicit PlyContent(const ply::Header& header) {
        RowReader row(header);
        for (const Element& element : header.elements) {
            if (element.properties.empty()) continue;
            const std::function<void()> use = row_user(element, row);
            for (std::uint64_t index = 0; index < element.count; ++index) {
                if (index % 65536 == 0) check_stop();
                row.read(element);
                use();
            }
        }
        make_colors_linear(vertices_.colors);
        make_colors_linear(face_colors_);
    }

    dvec3 origin() const { return origin_.value_or(dvec3(0)); }
    bool has_uvs() const { return !corner_uvs_.empty() || !vertices_.uv0.empty(); }

    /// Returns the triangles that have each texture. A file without faces gives its edges, or else its points.
    std::map<uint, MeshData> take_meshes() {
        if (!faces_.empty()) return triangles();
        vertices_.topology = edges_.empty() ? Topology::points : Topology::lines;
        vertices_.indices = std::move(edges_);
        if (vertices_.topology == Topology::points) {
            vertices_.indices.resize(vertices_.positions.size());
            std::iota(vertices_.indices.begin(), vertices_.indices.end(), 0u);
        }
        std::map<uint, MeshData> meshes;
        meshes[0] = std::move(vertices_);
        return meshes;
    }

private:
    /// Returns the function that takes what it needs from each row of an element.
    std::function<void()> row_user(const Element& element, const RowReader& row) {
        if (element.name == "vertex") return vertex_user(element, row);
        if (element.name == "face") return face_user(element, row);
        if (element.name == "tristrips") return [&] { add_strips(row.list(0)); };
        const Column from = element.find({"vertex1"}), to = element.find({"vertex2"});
        if (element.name != "edge" || !from || !to) return [] {};
        return [this, &row, from = *from, to = *to] {
            edges_.insert(edges_.end(), {as_index(row.value(from)), as_index(row.value(to))});
        };
    }

    std::function<void()> vertex_user(const Element& element, const RowReader& row) {
        const VectorColumns position{{element.find({"x"}), element.find({"y"}), element.find({"z"})}};
        const VectorColumns normal{{element.find({"nx"}), element.find({"ny"}), element.find({"nz"})}};
        const VectorColumns uv{{element.find({"s", "u", "texture_u"}), element.find({"t", "v", "texture_v"})}};
        if (!position.has(2)) fail("has vertices without the properties x and y");
        if (!vertices_.positions.empty()) fail("has the element 'vertex' twice");
        return [=, this, &row, color = ColorColumns(element)] {
            add_position(position.read(row));
            if (normal.has(3)) vertices_.normals.push_back(normal.read_floats(row));
            if (uv.has(2)) vertices_.uv0.push_back(from_bottom_left(uv.read_floats(row)));
            if (color.has(3)) vertices_.colors.push_back(color.read_color(row));
        };
    }

    /// The first sound position sets the origin. Scanners store NaN where a ray met nothing.
    void add_position(const dvec3& position) {
        if (!origin_ && glm::length(position) < limits::coordinate) origin_ = local_origin_for(position);
        const dvec3 local = position - origin();
        vertices_.positions.emplace_back(narrowed(local.x), narrowed(local.y), narrowed(local.z));
    }

    std::function<void()> face_user(const Element& element, const RowReader& row) {
        const Column indices = element.find({"vertex_indices", "vertex_index"});
        const Column uvs = element.find({"texcoord"}), texture = element.find({"texnumber"});
        if (!indices) fail("has faces without the property vertex_indices");
        return [this, &row, indices = *indices, uvs, texture, color = ColorColumns(element)] {
            const std::span<const double> corners = row.list(indices);
            faces_.push_back({corners_.size(), uint(corners.size()), texture ? as_index(row.value(*texture)) : 0});
            if (uvs && row.list(*uvs).size() == 2 * corners.size()) add_corner_uvs(row.list(*uvs));
            for (const double corner : corners) corners_.push_back(as_index(corner));
            if (!color.has(3)) return;
            face_colors_.resize(faces_.size(), vec4(1));
            face_colors_.back() = color.read_color(row);
        };
    }

    void add_corner_uvs(std::span<const double> uvs) {
        corner_uvs_.resize(corners_.size(), vec2(0));
        for (std::size_t i = 0; i < uvs.size(); i += 2) {
            corner_uvs_.push_back(from_bottom_left({narrowed(uvs[i]), narrowed(uvs[i + 1])}));
        }
    }

    /// A negative index begins a new strip.
    void add_strips(std::span<const double> indices) {
        std::size_t length = 0;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            length = indices[i] < 0 ? 0 : length + 1;
            if (length < 3) continue;
            const std::size_t flip = 1 - length % 2;
            faces_.push_back({corners_.size(), 3});
            for (const std::size_t at : {i - 2 + flip, i - 1 - flip, i}) corners_.push_back(as_index(indices[at]));
        }
    }

    /// Gives a corner of a face a vertex of its own.
    void add_corner(std::size_t face, std::size_t corner, MeshData& mesh) const {
        const uint vertex = corners_[corner];
        const auto at = [](const auto& values, std::size_t index, auto absent) {
            return index < values.size() ? values[index] : absent;
        };
        mesh.indices.push_back(vertex < vertices_.positions.size() ? uint(mesh.positions.size()) : ~0u);
        mesh.positions.push_back(at(vertices_.positions, vertex, vec3(0)));
        if (!vertices_.normals.empty()) mesh.normals.push_back(at(vertices_.normals, vertex, vec3(0)));
        if (has_uvs()) mesh.uv0.push_back(at(corner_uvs_, corner, at(vertices_.uv0, vertex, vec2(0))));
        if (vertices_.colors.empty() && face_colors_.empty()) return;
        mesh.colors.push_back(at(vertices_.colors, vertex, at(face_colors_, face, vec4(1))));
    }

    std::map<uint, MeshData> triangles() {
        const bool shares_vertices = corner_uvs_.empty() && (face_colors_.empty() || !vertices_.colors.empty());
        std::map<uint, MeshData> meshes;
        std::vector<uint> indices;
        std::vector<vec3> outline;
        for (std::size_t index = 0; index < faces_.size(); ++index) {
            const PlyFace& face = faces_[index];
            outline.clear();
            for (const uint vertex : std::span(corners_).subspan(face.first, face.count)) {
                outline.push_back(vertex < vertices_.positions.size() ? vertices_.positions[vertex] : vec3(0));
            }
            for (const uint corner : ply::triangulate(outline)) {
                if (shares_vertices) indices.push_back(corners_[face.first + corner]);
                if (!shares_vertices) add_corner(index, face.first + corner, meshes[face.texture]);
            }
        }
        if (shares_vertices) (meshes[0] = std::move(vertices_)).indices = std::move(indices);
        return meshes;
    }

    std::optional<dvec3> origin_;
    MeshData vertices_;
    std::vector<uint> edges_;
    std::vector<PlyFace> faces_;
    std::vector<vec4> face_colors_;
    std::vector<uint> corners_;
    std::vector<vec2> corner_uvs_;
};

/// Returns null if the image cannot be read.
std::shared_ptr<const MaterialData> textured_ply_material(const std::string& file, EagerReader& reader) {
    std::shared_ptr<MaterialData> material;
    reader.diagnostics.tolerate("drawn without this texture", [&] {
        const ByteSpan image = reader.read_image({"TextureFile", file, file});
        material = std::make_shared<MaterialData>(plain_material());
        material->base_color_texture.texture =
            reader.model.add_texture({.name = "TextureFile", .file = file, .image = image, .srgb = true});
    });
    return material;
}

}  // namespace

std::unique_ptr<ModelReader> open_ply(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    if (!without_byte_order_mark(lower_case(text_of(file.head()))).starts_with("ply")) fail("is not a PLY file");
    auto reader = std::make_unique<EagerReader>(file, options, diagnostics);
    const ply::Header header = ply::read_header(reader->read_own_file(limits::mesh_file_bytes));
    PlyContent content(header);
    const bool has_uvs = content.has_uvs();
    UncookedModel::Mesh mesh;
    for (auto& [texture, arrays] : content.take_meshes()) {
        const bool is_textured = has_uvs && texture < header.texture_files.size();
        const auto material =
            is_textured ? textured_ply_material(std::string(header.texture_files[texture]), *reader) : nullptr;
        // Scanners store the same colours in both.
        if (material) arrays.colors.clear();
        mesh.primitives.push_back(reader->make_primitive("the mesh", {std::move(arrays)}, material));
    }
    reader->model.meshes.push_back(std::move(mesh));
    reader->model.nodes.push_back({.parent_from_node = glm::translate(dmat4(1), content.origin()), .mesh = 0});
    return reader;
}

}  // namespace oriel
