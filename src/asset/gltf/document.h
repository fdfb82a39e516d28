#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "asset/gltf/field.h"

namespace oriel::gltf {

/// A glTF file's JSON and the bytes that it refers to. Any thread may use it. Its errors and warnings leave the
/// file's name to the caller.
class Document {
public:
    /// `bytes` is the content of the file at `path`.
    Document(const std::filesystem::path& path, Bytes bytes, const std::filesystem::path& confine_to);

    const Field& root() const { return root_; }

    /// The element of the top-level array `list` that `index` refers to.
    Field follow(const Field& index, std::string_view list) const;

    /// The bytes of the buffer view that `index` refers to, decompressed.
    ByteSpan view(const Field& index);

    /// The encoded bytes of an image; nothing, and a warning, if its file is missing.
    std::optional<ByteSpan> image(uint index);

    /// Accounts for reading an accessor that has no bytes behind it, and refuses when that gets out of hand.
    void spend_unbacked(const Field& count);

    /// Everything that was read from files.
    std::vector<ByteSpan> content() const;

    void warn(const Field& place, std::string_view message);
    /// Sorted and without repeats, so that they do not depend on timing.
    std::vector<std::string> warnings() const { return {warnings_.begin(), warnings_.end()}; }

private:
    struct Resource {
        std::shared_ptr<const Bytes> owner;
        std::optional<ByteSpan> bytes;
        std::string problem;  // why there are no bytes
    };
    struct Decompressed {
        std::mutex mutex;
        std::optional<Bytes> bytes;
    };

    void read_resources(const std::filesystem::path& folder, const std::filesystem::path& confine_to,
                        std::optional<ByteSpan> binary_chunk);
    ByteSpan buffer_range(const Field& range) const;

    Bytes file_;
    std::shared_ptr<const nlohmann::json> json_;
    Field root_;
    std::vector<Resource> buffers_;
    std::vector<Resource> images_;
    std::vector<Decompressed> views_;
    std::atomic<std::int64_t> unbacked_budget_ = 0;
    std::mutex warnings_mutex_;
    std::set<std::string> warnings_;
};

}  // namespace oriel::gltf
