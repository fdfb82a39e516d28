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

/// Returns the extension with its dot, in lower case: ".glb" for MODEL.GLB.
std::string lower_extension(const std::filesystem::path& path);

/// Returns an absolute path with its links and ".." resolved as far as it exists, by which files can be compared.
std::filesystem::path canonical_form(const std::filesystem::path& path);

/// True if `path` lies inside `folder` once links and ".." are resolved. An empty `folder` holds everything.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Returns the path that a file in `folder` means by `reference`; the result may not exist. Backslashes separate
/// folders, and a name may match in another letter case, because files made on Windows and macOS rely on both. Throws
/// if two names match. Nothing outside `confine_to` is matched.
std::filesystem::path resolve(const std::filesystem::path& folder, std::string reference,
                              const std::filesystem::path& confine_to);

/// What a file is read or written as. A scene may be saved over a scene, and a graph over a graph.
enum class FileRole { other, scene, graph };

/// A regular file that is open for reading, so that its size and its first bytes can be checked before the rest is
/// read. Once a file has been opened, `check_replaceable` keeps outputs from overwriting it.
class InputFile {
public:
    /// Unless `confine_to` is empty, a file outside that folder is refused.
    explicit InputFile(std::filesystem::path path, const std::filesystem::path& confine_to = {},
                       FileRole role = FileRole::other);

    const std::filesystem::path& path() const { return path_; }
    std::uint64_t size() const { return size_; }
    int descriptor() const { return fileno(file_.get()); }

    /// Reads the file's first `count` bytes, or all of them if it is shorter.
    Bytes head(std::uint64_t count = 64) const;
    Bytes read() const { return head(size_); }
    /// Reads the whole file, or throws if it has more than `max_bytes`. The error calls it `kind`, such as "a font".
    Bytes read(std::uint64_t max_bytes, std::string_view kind) const;

private:
    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::uint64_t size_ = 0;
};

/// Throws if this process has read the file as an input. A scene or a graph may still be replaced in the same role.
void check_replaceable(const std::filesystem::path& path, FileRole role = FileRole::other);

/// Writes a file atomically: it writes a temporary file beside `path`, syncs it and renames it.
void write_file(const std::filesystem::path& path, ByteSpan bytes);

/// True if `path` names one of the temporary files of `write_file`, which may be in use or left by a crash.
bool is_partial_file(const std::filesystem::path& path);

}  // namespace oriel
