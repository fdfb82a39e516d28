#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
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

/// The extension with its dot, in lower case: ".glb" for MODEL.GLB.
std::string lower_extension(const std::filesystem::path& path);

/// Whether `path` lies inside `folder` once links and ".." are resolved. An empty `folder` holds everything.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

/// The path that a file in `folder` means by `reference`, which may not exist. Files made on Windows and macOS part
/// their folders with backslashes, and often spell a name in another letter case than it has. Throws if two names fit.
/// Nothing outside `confine_to` is matched.
std::filesystem::path resolve(const std::filesystem::path& folder, std::string reference,
                              const std::filesystem::path& confine_to);

/// What a file is read or written as. A scene may be saved over a scene, and a graph over a graph.
enum class FileRole { other, scene, graph };

/// A regular file that is open for reading, so that its size and its first bytes can be checked before the rest is
/// read. From then on, `check_replaceable` protects it.
class InputFile {
public:
    /// Unless `confine_to` is empty, a file outside that folder is refused.
    explicit InputFile(std::filesystem::path path, const std::filesystem::path& confine_to = {},
                       FileRole role = FileRole::other);

    const std::filesystem::path& path() const { return path_; }
    std::uint64_t size() const { return size_; }
    int descriptor() const { return fileno(file_.get()); }

    /// Its first bytes, or all if it has fewer.
    Bytes head(std::uint64_t count = 64) const;
    Bytes read() const { return head(size_); }
    /// Refuses a larger file unread. `kind` is what the error calls it, such as "a font".
    Bytes read(std::uint64_t max_bytes, std::string_view kind) const;

private:
    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::uint64_t size_ = 0;
};

/// Throws if this process has read the file as anything that an output in this role must not replace.
void check_replaceable(const std::filesystem::path& path, FileRole role = FileRole::other);

/// Writes beside `path`, syncs and renames, so that `path` holds either what it held before or all of `bytes`.
void write_file(const std::filesystem::path& path, ByteSpan bytes);

/// Whether a file is one that `write_file` began and, unless it is still at work, never finished.
bool is_partial_file(const std::filesystem::path& path);

}  // namespace oriel
