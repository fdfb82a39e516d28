#pragma once

#include <map>

#include "asset/load_options.h"
#include "base/file.h"
#include "base/json_cursor.h"

namespace oriel::gltf {

/// The bytes of a buffer or an image, or why there are none.
struct Resource {
    std::shared_ptr<const Bytes> owner;
    std::optional<ByteSpan> bytes;
    std::string problem;
    bool is_forbidden = false;       // using it refuses the model
    std::filesystem::path to_allow;  // the folder that would lift that, if one would
};

/// Reads what the URIs of a model name, within the folders that it may read.
class SideFiles {
public:
    SideFiles(const std::filesystem::path& model, const LoadOptions& options);

    /// No more of a file than `length` is read.
    Resource buffer(const JsonCursor& uri, std::uint64_t length);
    Resource image(const JsonCursor& uri);

private:
    template <class Read>
    Resource read(const JsonCursor& uri, std::uint64_t length, const Read& read_bytes);
    std::optional<Resource> forbid(const JsonCursor& uri, const std::filesystem::path& path) const;

    std::filesystem::path folder_;
    const LoadOptions& options_;
    std::map<std::filesystem::path, std::pair<std::uint64_t, Resource>> read_;  // with the length that was asked for
};

}  // namespace oriel::gltf
