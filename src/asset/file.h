#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oriel {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

inline ByteSpan bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Changes ASCII letters only.
std::string lower_case(std::string text);

/// The extension with its dot, in lower case: ".glb" for MODEL.GLB.
std::string lower_extension(const std::filesystem::path& path);

/// Whether `path` lies inside `folder` once links and ".." are resolved. An empty `folder` holds everything.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

/// The whole of a regular file. Unless `confine_to` is empty, a file outside that folder is refused.
Bytes read_file(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// Writes beside `path` and renames, so that `path` holds either what it held before or all of `bytes`.
void write_file(const std::filesystem::path& path, ByteSpan bytes);

/// Whether a file is one that `write_file` began and, unless it is still at work, never finished.
bool is_partial_file(const std::filesystem::path& path);

}  // namespace oriel
