#include <cstring>

#include "asset/import/assimp/assimp.h"
#include "asset/import/assimp/convert.h"
#include "asset/import/assimp/node_graph.h"
#include "asset/import/assimp/parse.h"
#include "asset/input_limits.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

constexpr std::string_view binary_fbx_signature = "Kaydara FBX Binary";

/// Gathers the hierarchy of a file's models, which are its nodes, from its records.
class FbxHierarchy {
public:
    /// `values` are the record's first numbers and strings, as text.
    void add_record(std::string_view name, std::span<const std::string> values) {
        // assimp reads this number whether it is there or not.
        if (name == "Layer" && (values.empty() || !number_in<std::int64_t>(values[0])))
            fail("has a Layer without a number");
        if (name == "Model" && !values.empty()) graph_[values[0]];
        if (name == "C" && values.size() >= 3) connections_.emplace_back(values[1], values[2]);
    }

    void check() {
        for (const auto& [child, parent] : connections_) {
            if (graph_.contains(child) && graph_.contains(parent)) graph_[parent].push_back(child);
        }
        assimp::check_node_graph(graph_);
    }

private:
    assimp::NodeGraph graph_{{"0", {}}};  // the root has no record
    std::vector<std::pair<std::string, std::string>> connections_;
};

/// Walks the nested records of a binary file, and checks that each lies within the one around it.
class BinaryFbxWalker {
public:
    BinaryFbxWalker(std::string_view file, FbxHierarchy& hierarchy) : file_(file), hierarchy_(hierarchy) {}

    void walk() {
        constexpr std::size_t version_offset = 23;
        constexpr uint first_wide_version = 7500;
        take(version_offset);
        is_wide_ = number<uint>() >= first_wide_version;
        std::vector<std::uint64_t> ends;  // of the records that are open
        while (true) {
            while (!ends.empty() && offset_ == ends.back()) ends.pop_back();
            const std::uint64_t start = offset_, end = length(), value_count = length(), value_bytes = length();
            const std::string_view name = take(number<std::uint8_t>());
            // A list of records ends with one of zeros.
            if (end == 0 && ends.empty()) return;
            if (end == 0 && offset_ == ends.back()) continue;
            if (end > file_.size()) fail("is truncated: the record at byte {} ends after the file", start);
            if (end < offset_ || value_bytes > end - offset_ || (!ends.empty() && end > ends.back())) {
                fail("is damaged: the record at byte {} does not fit its place", start);
            }
            read_values(name, value_count, offset_ + value_bytes);
            ends.push_back(end);
            if (ends.size() > limits::fbx_depth) fail("nests deeper than the limit of {} records", limits::fbx_depth);
        }
    }

private:
    std::string_view take(std::uint64_t count) {
        if (count > file_.size() - offset_) fail("is truncated: it ends within what begins at byte {}", offset_);
        offset_ += count;
        return file_.substr(offset_ - count, count);
    }

    template <class Number>
    Number number() {
        Number value{};
        std::memcpy(&value, bytes_of(take(sizeof value)).data(), sizeof value);
        return value;
    }

    std::uint64_t length() { return is_wide_ ? number<std::uint64_t>() : number<uint>(); }

    void skip_array(std::uint64_t element_bytes) {
        constexpr std::uint64_t most_deflate_ratio = 1032;
        const std::uint64_t start = offset_, bytes = number<uint>() * element_bytes;
        const bool is_compressed = number<uint>() != 0;
        const std::uint64_t stored = take(number<uint>()).size();
        if (is_compressed ? bytes <= std::min(stored * most_deflate_ratio, limits::mesh_file_bytes) : bytes == stored)
            return;
        fail("is damaged: the array at byte {} promises {} bytes, but holds {}", start, bytes, stored);
    }

    /// Returns a value as text if it is an integer of 32 or 64 bits.
    std::string read_value() {
        const char type = number<char>();
        if (type == 'L') return std::to_string(number<std::int64_t>());
        if (type == 'I') return std::to_string(number<std::int32_t>());
        if (type == 'S' || type == 'R') {
            take(number<uint>());
        } else if (std::string_view("CYFD").find(type) != std::string_view::npos) {
            take(type == 'C' ? 1 : type == 'Y' ? 2 : type == 'D' ? 8 : 4);
        } else if (std::string_view("bcifld").find(type) != std::string_view::npos) {
            skip_array(type == 'b' || type == 'c' ? 1 : type == 'i' || type == 'f' ? 4 : 8);
        } else {
            fail("is damaged: the value at byte {} is of no known type", offset_ - 1);
        }
        return {};
    }

    void read_values(std::string_view name, std::uint64_t count, std::uint64_t end) {
        std::vector<std::string> values;
        for (std::uint64_t index = 0; index < count; ++index) {
            std::string value = read_value();
            if (index < 3) values.push_back(std::move(value));
        }
        if (offset_ != end) fail("is damaged: the values before byte {} do not fill their record", end);
        hierarchy_.add_record(name, values);
    }

    std::string_view file_;
    FbxHierarchy& hierarchy_;
    std::uint64_t offset_ = 0;
    bool is_wide_ = false;
};

/// Returns the tokens in a line of a text file, with blanks between them. A record's name keeps its colon, and of a
/// string, only a quote is left.
std::string fbx_code_in(std::string_view line) {
    std::string code;
    bool is_quoted = false;
    for (const char letter : line) {
        if (letter == ';' && !is_quoted) break;
        is_quoted ^= letter == '"';
        if (is_quoted) continue;
        if (letter == ':') {
            while (!code.empty() && is_blank(code.back())) code.pop_back();
            code += ": ";
        } else if (letter == '{' || letter == '}' || letter == '"') {
            code += {' ', letter, ' '};
        } else {
            code += letter == ',' || letter == '\f' ? ' ' : letter;
        }
    }
    return code;
}

void walk_fbx_text(std::string_view text, FbxHierarchy& hierarchy) {
    const std::size_t file_bytes = text.size();
    std::int64_t depth = 0;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string code = fbx_code_in(take_line(text));
        std::string_view rest = code;
        for (std::string_view token; !(token = take_word(rest)).empty();) {
            depth += token == "{" ? 1 : token == "}" ? -1 : 0;
            if (depth > limits::fbx_depth) fail("nests deeper than the limit of {} records", limits::fbx_depth);
            if (!token.ends_with(':')) continue;
            std::array<std::string, 3> values;
            for (std::string_view ahead = rest; std::string& value : values) value = take_word(ahead);
            if (values[0].starts_with('*') && number_in<std::uint64_t>(values[0].substr(1)).value_or(0) > file_bytes) {
                fail("is damaged: the array in line {} promises more values than the file can hold", number);
            }
            hierarchy.add_record(token.substr(0, token.size() - 1), values);
        }
    }
    if (depth != 0) fail("is truncated, or is not an FBX file: its braces do not match");
}

template <class Number>
Number fbx_setting(const aiScene& scene, const std::string& key, Number usual) {
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, usual);
    return usual;
}

/// The file names the axis that points right, the one that points up and the one that faces the viewer.
dmat4 fbx_upright(const aiScene& scene, Diagnostics& diagnostics) {
    constexpr std::array keys = {"CoordAxis", "UpAxis", "FrontAxis"};
    dmat3 upright(0);
    for (int row = 0; row < 3; ++row) {
        const int axis = fbx_setting(scene, keys[row], row);
        if (axis >= 0 && axis < 3)
            upright[axis][row] = fbx_setting(scene, keys[row] + std::string("Sign"), 1) < 0 ? -1 : 1;
    }
    if (glm::determinant(upright) != 0) return {upright};
    diagnostics.warn("has GlobalSettings that do not name three axes; +Y is taken to be up");
    return {1};
}

}  // namespace

std::unique_ptr<ModelReader> open_fbx(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    const Bytes head = file.head();
    const bool is_binary = text_of(head).starts_with(binary_fbx_signature);
    if (!is_binary && (head.empty() || std::ranges::count(head, 0) > 0)) fail("is not an FBX file");
    auto reader = std::make_unique<EagerReader>(file, options, diagnostics);
    const std::string_view content = reader->read_own_file(limits::mesh_file_bytes);
    FbxHierarchy hierarchy;
    is_binary ? BinaryFbxWalker(content, hierarchy).walk() : walk_fbx_text(content, hierarchy);
    hierarchy.check();

    const std::shared_ptr<aiScene> scene = assimp::parse(content, ".fbx");
    reader->upright = fbx_upright(*scene, diagnostics);
    const double centimetres_per_unit = fbx_setting(*scene, "UnitScaleFactor", 1.0f);
    assimp::convert_scene(*scene, {.metres_per_unit = centimetres_per_unit / 100}, *reader);
    return reader;
}

}  // namespace oriel
