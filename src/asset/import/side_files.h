// Reading the files that a model refers to, such as buffers and images, within the folders that it may read.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "asset/load_options.h"
#include "base/file.h"

namespace oriel {

/// A model's reference to another file.
struct FileReference {
    std::string place;      // where the reference stands in the model; errors begin with this
    std::string text;       // the reference as it is written
    std::string file_name;  // the path that it means, relative to the model's folder
};

/// The bytes of a file that a model refers to, or the reason why there are none. A missing file is an error only once
/// the model uses it.
struct SideFile {
    std::shared_ptr<const Bytes> owner;
    std::optional<ByteSpan> bytes;
    std::string problem;
    bool is_forbidden = false;       // true if using the file refuses the whole model
    std::filesystem::path to_allow;  // the folder to add to LoadOptions::allow to lift that, if there is one

    static SideFile owning(Bytes content);
};

class SideFiles {
public:
    /// `options` must outlive this object.
    SideFiles(const std::filesystem::path& model, const LoadOptions& options);

    /// Reads up to `length` bytes from the start of a file.
    SideFile read(const FileReference& reference, std::uint64_t length);
    /// Reads a PNG, JPEG or WebP file, without decoding it.
    SideFile read_image(const FileReference& reference);

    /// Returns the path of a file that another reader is to open. Throws as `use` does, unless it may be read.
    std::filesystem::path locate(const FileReference& reference);

    /// Returns a file's bytes, or throws its problem: as a FatalError if it is forbidden. Any thread may call this.
    ByteSpan use(const SideFile& file) const;

private:
    template <class Read>
    SideFile read_with(const FileReference& reference, std::uint64_t length, const Read& read_bytes);
    std::optional<SideFile> forbid(const FileReference& reference, const std::filesystem::path& path) const;

    std::filesystem::path folder_;
    const LoadOptions& options_;
    std::map<std::filesystem::path, std::pair<std::uint64_t, SideFile>> read_;  // with the length that was asked for
    mutable std::once_flag refusal_told_;
};

}  // namespace oriel
