#include <fmt/ranges.h>

#include <glm/ext/matrix_transform.hpp>
#include <utility>

#include "asset/import/assimp/assimp.h"
#include "asset/import/assimp/convert.h"
#include "asset/import/assimp/mtl.h"
#include "asset/import/assimp/parse.h"
#include "asset/input_limits.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

/// The vertices of an OBJ file. How each is written for assimp depends on all the others.
class ObjVertices {
public:
    /// `numbers` are a position and perhaps a colour, or nothing if the vertex is flawed.
    void add(std::span<const double> numbers) {
        positions_.push_back(numbers.empty() ? dvec3(NAN) : dvec3(numbers[0], numbers[1], numbers[2]));
        if (numbers.size() < 6) return;
        colors_.resize(positions_.size(), no_color);
        colors_.back() = {numbers[3], numbers[4], numbers[5], 1};
    }

    bool is_sound(std::int64_t index_from_1) const { return !std::isnan(positions_[std::size_t(index_from_1 - 1)].x); }

    /// Returns a point to measure the positions from. The one nearest to 0 decides, so that none loses detail.
    dvec3 origin() const {
        dvec3 nearest(infinity);
        for (const dvec3& position : positions_) {
            if (glm::dot(position, position) < glm::dot(nearest, nearest)) nearest = position;
        }
        return local_origin_for(nearest);
    }

    /// Returns the `v` statements. If any has a colour then all do, since assimp matches colours to vertices by count.
    std::string statements(const dvec3& from) {
        if (!colors_.empty()) colors_.resize(positions_.size(), no_color);
        normalize_vertex_colors(colors_);
        std::string text;
        const auto out = std::back_inserter(text);
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            const vec3 local = std::isnan(positions_[i].x) ? vec3(0) : vec3(positions_[i] - from);
            fmt::format_to(out, "v {} {} {}", local.x, local.y, local.z);
            if (!colors_.empty()) {
                const vec4 color = colors_[i] == no_color ? vec4(1) : colors_[i];
                fmt::format_to(out, " {} {} {}", color.r, color.g, color.b);
            }
            text += '\n';
        }
        return text;
    }

private:
    static constexpr vec4 no_color{0};

    std::vector<dvec3> positions_;  // NaN if flawed
    std::vector<vec4> colors_;
};

/// Rewrites an OBJ file with only sound statements, because assimp refuses a whole file for one flawed face.
class ObjCleaner {
public:
    ObjCleaner(EagerReader& reader, assimp::MtlLibraries& libraries) : reader_(reader), libraries_(libraries) {}

    std::string clean(std::string_view text) {
        cleaned_.reserve(text.size());
        std::string statement;
        while (!text.empty()) {
            if (++line_ % 65536 == 0) check_stop();
            statement += without_blanks(take_line(text));
            if (statement.ends_with('\\') && !statement.starts_with('#')) {
                statement.back() = ' ';
                continue;
            }
            add_statement(statement);
            statement.clear();
        }
        if (counts_[0] == 0) fail("is not an OBJ file: it has no vertex");
        if (!has_elements_) add_point_cloud();
        origin_ = vertices_.origin();
        cleaned_.insert(0, "# An OBJ file\n" + vertices_.statements(origin_));
        return std::move(cleaned_);
    }

    // What `clean` has found.
    const dvec3& origin() const { return origin_; }
    bool names_material(const std::string& name) const { return materials_.contains(name); }

private:
    void add_statement(std::string_view statement) {
        const std::string_view keyword = take_word(statement);
        const std::string_view numbers = statement.substr(0, statement.find('#'));
        if (keyword == "v") add_vector(keyword, numbers, 0);
        if (keyword == "vt") add_vector(keyword, numbers, 1);
        if (keyword == "vn") add_vector(keyword, numbers, 2);
        if (keyword == "f") add_element(keyword, numbers, 3);
        if (keyword == "l") add_element(keyword, numbers, 2);
        if (keyword == "p") add_element(keyword, numbers, 1);
        if (keyword == "mtllib") {
            for (const std::string& name : libraries_.read(statement)) add_line(keyword, name);
        }
        if (keyword == "o" || keyword == "g") add_line(keyword, assimp::name_before_comment(statement));
        if (keyword == "usemtl") add_line(keyword, *materials_.emplace(assimp::name_before_comment(statement)).first);
        if (keyword == "surf" || keyword == "curv") {
            reader_.diagnostics.warn_of_loss("has free-form curves or surfaces", "they are left out");
        }
    }

    void add_line(std::string_view keyword, std::string_view rest) {
        constexpr std::size_t longest_name = 1000;  // what assimp's strings hold
        rest = rest.substr(0, std::min(longest_name, rest.find_first_of(std::string_view("\0\f", 2))));
        // A backslash at the end would join the next line to this one.
        while (rest.ends_with('\\')) rest.remove_suffix(1);
        if (!rest.empty()) fmt::format_to(std::back_inserter(cleaned_), "{} {}\n", keyword, rest);
    }

    /// A flawed one keeps its place, so that the indices of the others hold.
    void add_vector(std::string_view keyword, std::string_view numbers, uint kind) {
        constexpr std::size_t with_color = 6;
        std::array<double, with_color> values{};
        std::size_t count = 0;
        bool is_sound = true;
        for (std::string_view word; count < values.size() && !(word = take_word(numbers)).empty(); ++count) {
            const double value = number_in<double>(word).value_or(NAN);
            is_sound &= std::abs(value) < limits::coordinate;
            values[count] = is_sound ? value : 0;
        }
        is_sound &= count >= (kind == 1 ? 1 : 3);
        if (!is_sound) {
            reader_.diagnostics.warn(
                fmt::format("line {}: \"{}\" has numbers that are missing, NaN or too large; {}", line_, keyword,
                            kind == 0 ? "what has that corner is left out" : "they are read as 0"));
        }
        ++counts_[kind];
        if (kind == 0) return vertices_.add(std::span(values).first(is_sound ? count : 0));
        const std::array<float, 3> floats = {float(values[0]), float(values[1]), float(values[2])};
        fmt::format_to(std::back_inserter(cleaned_), "{} {}\n", keyword,
                       fmt::join(std::span(floats).first(kind == 1 ? 2 : 3), " "));
    }

    /// Returns the index from 1 that a word names among the vectors of a kind so far, or 0 if there is no such one.
    std::int64_t resolve_index(std::string_view word, uint kind) const {
        const std::int64_t given = number_in<std::int32_t>(word).value_or(0);
        const std::int64_t index = given < 0 ? counts_[kind] + 1 + given : given;
        return index >= 1 && index <= counts_[kind] ? index : 0;
    }

    /// Reads "v", "v/vt", "v//vn" or "v/vt/vn".
    std::array<std::int64_t, 3> read_corner(std::string_view word) {
        std::array<std::int64_t, 3> indices{};
        for (uint kind = 0; kind < indices.size(); ++kind) {
            const std::string_view part = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(part.size() + 1, word.size()));
            indices[kind] = resolve_index(part, kind);
            if (kind == 0 || part.empty() || indices[kind] != 0) continue;
            reader_.diagnostics.warn(fmt::format("has faces that name {} which it lacks; they are drawn without them",
                                                 kind == 1 ? "texture coordinates" : "normals"));
        }
        return indices;
    }

    void add_element(std::string_view keyword, std::string_view words, std::size_t least_corners) {
        has_elements_ = true;
        corners_.clear();
        bool has_uvs = keyword == "f", has_normals = keyword == "f";
        for (std::string_view word; !(word = take_word(words)).empty();) {
            const auto [vertex, uv, normal] = corners_.emplace_back(read_corner(word));
            if (vertex == 0 || !vertices_.is_sound(vertex)) {
                return drop_element(fmt::format("has the corner '{:.40}', which is not a sound vertex", word));
            }
            has_uvs &= uv != 0;
            has_normals &= normal != 0;
        }
        if (corners_.size() < least_corners) return drop_element("has too few corners");
        cleaned_ += keyword;
        const auto out = std::back_inserter(cleaned_);
        for (const auto& [vertex, uv, normal] : corners_) {
            fmt::format_to(out, " {}", vertex);
            if (has_uvs) fmt::format_to(out, "/{}", uv);
            if (has_normals) fmt::format_to(out, "{}{}", has_uvs ? "/" : "//", normal);
        }
        cleaned_ += '\n';
    }

    void drop_element(std::string_view flaw) {
        reader_.diagnostics.warn_of_loss(fmt::format("line {} {}", line_, flaw), "it is left out");
    }

    void add_point_cloud() {
        for (std::int64_t vertex = 1; vertex <= counts_[0]; ++vertex) {
            if (vertices_.is_sound(vertex)) fmt::format_to(std::back_inserter(cleaned_), "p {}\n", vertex);
        }
    }

    EagerReader& reader_;
    assimp::MtlLibraries& libraries_;
    ObjVertices vertices_;
    dvec3 origin_{0};
    std::string cleaned_;  // all but the vertices
    std::set<std::string> materials_;
    std::size_t line_ = 0;
    std::array<std::int64_t, 3> counts_{};  // of the kinds of vectors: positions, texture coordinates and normals
    std::vector<std::array<std::int64_t, 3>> corners_;
    bool has_elements_ = false;
};

}  // namespace

std::unique_ptr<ModelReader> open_obj(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    if (text_of(file.head()).find('\0') != std::string_view::npos) fail("is not an OBJ file: it is not text in UTF-8");
    auto reader = std::make_unique<EagerReader>(file, options, diagnostics);
    assimp::MtlLibraries libraries(*reader);
    ObjCleaner cleaner(*reader, libraries);
    const std::string text = cleaner.clean(reader->read_own_file(limits::mesh_file_bytes));
    std::shared_ptr<aiScene> scene;
    bool has_libraries = !libraries.files().empty();
    try {
        scene = assimp::parse(text, ".obj", libraries.files());
    } catch (const Error& error) {
        if (!std::exchange(has_libraries, false)) throw;
        scene = assimp::parse(text, ".obj");
        diagnostics.warn(fmt::format("its MTL file {}; drawn without its materials", error.what()));
    }
    assimp::convert_scene(*scene, {.tints_textures = true}, *reader);
    UncookedModel& model = reader->model;
    if (!model.nodes.empty()) model.nodes.front().parent_from_node = glm::translate(dmat4(1), cleaner.origin());
    // assimp makes up a material for a name that no library defines.
    for (UncookedModel::Mesh& mesh : model.meshes) {
        for (UncookedModel::Primitive& primitive : mesh.primitives) {
            const std::string& name = primitive.material->name;
            primitive.lacks_material |= cleaner.names_material(name) && !(has_libraries && libraries.defines(name));
        }
    }
    return reader;
}

}  // namespace oriel
