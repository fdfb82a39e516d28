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
uint checked_facet_count(ByteSpan head, std::uint64_t file_bytes) {
    if (head.size() < stl_header_bytes) fail("is not an STL file, or is truncated within its header");
    uint count = 0;
    std::memcpy(&count, &head[stl_header_bytes - sizeof count], sizeof count);
    if (const std::uint64_t room = (file_bytes - stl_header_bytes) / stl_facet_bytes; count > room) {
        fail("is truncated, or is not an STL file: its header promises {} triangles, but it holds {}", count, room);
    }
    return count;
}

/// assimp takes only lower case, and needs ASCII in the name of the first solid.
std::string cleaned_stl_text(std::string_view text) {
    text = without_blanks(text);
    take_line(text);
    std::string cleaned = "solid\n" + lower_case(text) + '\n';
    const std::size_t end = cleaned.rfind("endsolid"), last_vertex = cleaned.rfind("vertex ");
    if (end == std::string::npos || (last_vertex != std::string::npos && last_vertex > end)) {
        fail("is truncated: it does not end with \"endsolid\"");
    }
    return cleaned;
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
        const std::uint64_t bytes = stl_header_bytes + stl_facet_bytes * checked_facet_count(head, file.size());
        if (bytes > limits::mesh_file_bytes) fail("has {} bytes, past the limit of {}", bytes, limits::mesh_file_bytes);
        if (file.size() - bytes >= stl_facet_bytes) {
            diagnostics.warn_of_loss(
                fmt::format("has {} bytes after the triangles that its header counts", file.size() - bytes),
                "they are ignored");
        }
        if (bytes == stl_header_bytes) return reader;
        scene = assimp::parse(text_of(reader->keep(file.head(bytes))), ".stl");
    }
    assimp::convert_scene(*scene, {.is_bare = true}, *reader);
    return reader;
}

}  // namespace oriel
