#pragma once

#include <atomic>
#include <mutex>

#include "asset/import/gltf/extensions.h"
#include "asset/import/side_files.h"

namespace oriel::gltf {

/// A glTF file's JSON and the bytes that it refers to. Any thread may use it. Its errors and warnings leave the
/// file's name to the caller.
class Document {
public:
    Document(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);

    const JsonCursor& root() const { return root_; }

    /// Returns the element of the top-level array `list` that `index` refers to.
    JsonCursor follow(const JsonCursor& index, std::string_view list) const;

    /// Returns the decompressed bytes of the buffer view that `index` refers to.
    ByteSpan view(const JsonCursor& index);

    /// Returns the encoded bytes of an image.
    ByteSpan image(uint index);

    const MissingExtensions& missing_extensions() const { return missing_extensions_; }

    /// Counts the elements of an accessor that has no buffer view against a limit, and throws once that is passed.
    void spend_unbacked(const JsonCursor& count);

    /// Returns the bytes of the file and of each side file. A side file that could not be read gives its error message.
    std::vector<ByteSpan> content() const;

    Diagnostics& diagnostics() { return diagnostics_; }
    void warn(const JsonCursor& place, std::string_view message) { diagnostics_.warn(place.describe("{}", message)); }

private:
    struct Decompressed {
        std::mutex mutex;
        std::optional<Bytes> bytes;
    };

    std::vector<std::uint64_t> needed_buffer_lengths() const;
    void read_resources(std::optional<ByteSpan> binary_chunk);
    ByteSpan buffer_range(const JsonCursor& range);

    Diagnostics& diagnostics_;
    SideFiles side_files_;
    Bytes file_;
    std::shared_ptr<const nlohmann::json> json_;
    JsonCursor root_;
    std::vector<SideFile> buffers_;
    std::vector<SideFile> images_;
    std::vector<Decompressed> views_;
    std::atomic<std::int64_t> unbacked_budget_ = 0;
    MissingExtensions missing_extensions_;
};

}  // namespace oriel::gltf
