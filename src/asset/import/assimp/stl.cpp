#include <cstring>

#include "asset/import/assimp/assimp.h"
#include "asset/import/assimp/convert.h"
#include "asset/import/assimp/parse.h"
#include "asset/input_limits.h"
#include "base/spelling.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_facet_bytes = 50;

/// The header of a binary file may begin with "solid" too, but its numbers have bytes of 0.
bool is_text_stl(std::string_view head) {
    head = without_byte_order_mark(head);
    return head.find('\0') == std::string_view::npos && lower_case(take_word(head)).starts_with("solid");
}

/// Returns the number of facets in a binary file.
std::uint64_t checked_facet_count(ByteSpan head, std::uint64_t file_bytes) {
    if (head.size() < stl_header_bytes) fail("is not an STL file, or is truncated within its header");
    uint count = 0;
    std::memcpy(&count, &head[stl_header_bytes - sizeof count], sizeof count);
    const std::uint64_t room = (file_bytes - stl_header_bytes) / stl_facet_bytes;
    // A program that streams its triangles may never go back to count them.
    if (count == 0 && file_bytes == stl_header_bytes + room * stl_facet_bytes) return room;
    if (count > room) {
        fail("is truncated, or is not an STL file: its header promises {} triangles, but it holds {}", count, room);
    }
    return count;
}

/// Returns the next word, and joins one such as "end solid".
std::string take_stl_keyword(std::string_view& text) {
    std::string keyword(take_word(text));
    if (keyword == "end") keyword += take_word(text);
    return keyword;
}

/// Rewrites a text file with only its solids and vertices. assimp takes only lower case, needs ASCII in the name of the
/// first solid, and refuses a whole file for one normal that is no number.
std::string cleaned_stl_text(std::string_view given) {
    const std::string lowered = lower_case(without_blanks(given));
    std::string_view text = lowered;
    take_line(text);
    std::string cleaned = "solid\n";
    bool has_ended = false;
    for (std::string keyword; !(keyword = take_stl_keyword(text)).empty();) {
        if (keyword == "facet") {
            cleaned += "facet normal 0 0 0\n";
        } else if (keyword == "vertex") {
            cleaned += keyword;
            for (int axis = 0; axis < 3; ++axis) (cleaned += ' ') += take_word(text);
            cleaned += '\n';
            has_ended = false;
        } else if (keyword.starts_with("solid") || keyword.starts_with("endsolid")) {
            fmt::format_to(std::back_inserter(cleaned), "{}{}\n", keyword, take_line(text));
            has_ended |= keyword.starts_with("endsolid");
        }
    }
    if (!has_ended) fail("is truncated: it does not end with \"endsolid\"");
    return cleaned;
}

/// Reads a binary file, and gives its header the number of facets that are read.
Bytes read_binary_stl(const InputFile& file, uint facet_count) {
    Bytes bytes = file.head(stl_header_bytes + stl_facet_bytes * facet_count);
    if (bytes.size() < stl_header_bytes) fail("was truncated while it was read");
    std::memcpy(&bytes[stl_header_bytes - sizeof facet_count], &facet_count, sizeof facet_count);
    return bytes;
}

}  // namespace

std::unique_ptr<ModelReader> open_stl(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    constexpr std::size_t telling_bytes = 512;
    auto reader = std::make_unique<EagerReader>(file, options, diagnostics);
    const Bytes head = file.head(telling_bytes);
    std::shared_ptr<aiScene> scene;
    if (is_text_stl(text_of(head))) {
        scene = assimp::parse(cleaned_stl_text(reader->read_own_file(limits::mesh_file_bytes)), ".stl");
    } else {
        const std::uint64_t count = checked_facet_count(head, file.size());
        const std::uint64_t bytes = stl_header_bytes + stl_facet_bytes * count;
        if (bytes > limits::mesh_file_bytes) fail("has {} bytes, past the limit of {}", bytes, limits::mesh_file_bytes);
        if (file.size() - bytes >= stl_facet_bytes) {
            diagnostics.warn_of_loss(
                fmt::format("has {} bytes after the triangles that its header counts", file.size() - bytes),
                "they are ignored");
        }
        if (count == 0) return reader;
        scene = assimp::parse(text_of(reader->keep(read_binary_stl(file, uint(count)))), ".stl");
    }
    assimp::convert_scene(*scene, {.is_bare = true}, *reader);
    return reader;
}

}  // namespace oriel
