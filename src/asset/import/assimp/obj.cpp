#include <fmt/ranges.h>

#include "asset/import/assimp/assimp.h"
#include "asset/import/assimp/convert.h"
#include "asset/import/assimp/parse.h"
#include "asset/input_limits.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

/// Rewrites an OBJ file with only sound statements, because assimp refuses a whole file for one flawed face. It also
/// reads the material libraries.
class ObjCleaner {
public:
    explicit ObjCleaner(EagerReader& reader) : reader_(reader) {}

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
        return std::move(cleaned_);
    }

    /// The libraries that `clean` has read.
    const assimp::NamedFiles& libraries() const { return libraries_; }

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
        if (keyword == "mtllib") add_libraries(without_blanks(statement));
        if (keyword == "o" || keyword == "g" || keyword == "usemtl") add_line(keyword, without_blanks(statement));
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
        std::array<float, with_color> values{};
        std::size_t count = 0;
        bool is_sound = true;
        for (std::string_view word; count < values.size() && !(word = take_word(numbers)).empty(); ++count) {
            const double value = number_in<double>(word).value_or(NAN);
            is_sound &= std::abs(value) < limits::coordinate;
            values[count] = is_sound ? float(value) : 0;
        }
        is_sound &= count >= (kind == 1 ? 1 : 3);
        if (!is_sound) {
            reader_.diagnostics.warn(
                fmt::format("line {}: \"{}\" has numbers that are missing, NaN or too large; {}", line_, keyword,
                            kind == 0 ? "what has that corner is left out" : "they are read as 0"));
        }
        if (kind == 0) is_sound_.push_back(is_sound);
        ++counts_[kind];
        const std::size_t kept = kind == 1 ? 2 : kind == 0 && count == with_color ? with_color : 3;
        fmt::format_to(std::back_inserter(cleaned_), "{} {}\n", keyword, fmt::join(std::span(values).first(kept), " "));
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
            if (vertex == 0 || !is_sound_[std::size_t(vertex - 1)]) {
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
        for (std::size_t vertex = 0; vertex < is_sound_.size(); ++vertex) {
            if (is_sound_[vertex]) fmt::format_to(std::back_inserter(cleaned_), "p {}\n", vertex + 1);
        }
    }

    SideFile find_library(std::string_view name) {
        std::string file(name);
        std::ranges::replace(file, '\\', '/');
        return reader_.side_files.read({"mtllib", std::string(name), file}, limits::description_file_bytes + 1);
    }

    /// The statement lists names, but is more often one name that has spaces.
    void add_libraries(std::string_view names) {
        std::string_view rest = names;
        const std::string_view first = take_word(rest);
        if (names.empty()) return;
        if (find_library(names).bytes || !find_library(first).bytes) return add_library(names);
        for (std::string_view name = first; !name.empty(); name = take_word(rest)) add_library(name);
    }

    void add_library(std::string_view name) {
        // assimp puts the library's folder before the names of its textures.
        std::string path(name);
        std::ranges::replace(path, '\\', '/');
        if (libraries_.contains(path)) return;
        reader_.diagnostics.tolerate("drawn without its materials", [&] {
            const std::string_view library = text_of(reader_.use(find_library(name)));
            if (library.size() > limits::description_file_bytes) {
                fail("mtllib names {}, which is past the limit of {} bytes", name, limits::description_file_bytes);
            }
            libraries_[path] = text_of(reader_.keep(cleaned_library(without_byte_order_mark(library))));
            add_line("mtllib", path);
        });
    }

    /// assimp reads past the end of a statement that is cut short, and of a file that ends in one.
    static Bytes cleaned_library(std::string_view text) {
        constexpr std::size_t longest_statement = 1000;
        std::string cleaned = "# materials\n";
        while (!text.empty()) {
            const std::string_view line = without_blanks(take_line(text));
            std::string_view rest = line;
            take_word(rest);
            if (rest.empty() || line.size() > longest_statement || line.find('\0') != std::string_view::npos) continue;
            (cleaned += line) += '\n';
        }
        cleaned += "# end\n";
        return {cleaned.begin(), cleaned.end()};
    }

    EagerReader& reader_;
    std::string cleaned_ = "# An OBJ file\n";
    assimp::NamedFiles libraries_;
    std::size_t line_ = 0;
    std::array<std::int64_t, 3> counts_{};  // of the kinds of vectors: positions, texture coordinates and normals
    std::vector<bool> is_sound_;            // of each position
    std::vector<std::array<std::int64_t, 3>> corners_;
    bool has_elements_ = false;
};

}  // namespace

std::unique_ptr<ModelReader> open_obj(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    if (text_of(file.head()).find('\0') != std::string_view::npos) fail("is not an OBJ file: it is not text in UTF-8");
    auto reader = std::make_unique<EagerReader>(file, options, diagnostics);
    ObjCleaner cleaner(*reader);
    const std::string text = cleaner.clean(reader->read_own_file(limits::mesh_file_bytes));
    std::shared_ptr<aiScene> scene;
    try {
        scene = assimp::parse(text, ".obj", cleaner.libraries());
    } catch (const Error& error) {
        if (cleaner.libraries().empty()) throw;
        scene = assimp::parse(text, ".obj");
        diagnostics.warn(fmt::format("its MTL file {}; drawn without its materials", error.what()));
    }
    assimp::convert_scene(*scene, {.tints_textures = true}, *reader);
    return reader;
}

}  // namespace oriel
