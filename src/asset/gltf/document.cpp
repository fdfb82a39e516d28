#include "asset/gltf/document.h"

#include <cstring>
#include <map>

#include "asset/gltf/extensions.h"
#include "asset/gltf/meshopt.h"
#include "asset/gltf/uri.h"
#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

namespace fs = std::filesystem;

struct Chunks {
    ByteSpan json;
    std::optional<ByteSpan> binary;
};

uint word_at(ByteSpan bytes, std::size_t offset) {
    uint word = 0;
    std::memcpy(&word, &bytes[offset], sizeof word);
    return word;
}

Chunks split_glb(ByteSpan file) {
    constexpr std::size_t header_bytes = 12, chunk_header_bytes = 8;
    if (file.size() < header_bytes) fail("the GLB header is truncated");
    if (word_at(file, 4) != 2) fail("the GLB header has version {}; convert the model to glTF 2.0", word_at(file, 4));
    const std::size_t length = word_at(file, 8);
    if (length > file.size())
        fail("the GLB header promises {} bytes, but the file is truncated at {}", length, file.size());
    Chunks chunks;
    for (std::size_t offset = header_bytes; offset + chunk_header_bytes <= length;) {
        const std::size_t size = word_at(file, offset);
        const std::string_view type = text_of(file.subspan(offset + 4, 4));
        offset += chunk_header_bytes;
        if (size > length - offset) fail("a GLB chunk promises {} bytes, but {} are left", size, length - offset);
        if (type == "JSON" && chunks.json.empty()) chunks.json = file.subspan(offset, size);
        if (type.starts_with("BIN") && !chunks.binary) chunks.binary = file.subspan(offset, size);
        offset += size;
    }
    if (chunks.json.empty()) fail("the GLB file has no JSON chunk");
    return chunks;
}

Chunks split_file(ByteSpan file) {
    const std::string_view text = text_of(file);
    if (text.starts_with("glTF")) return split_glb(file);
    if (text.empty()) fail("the file is empty");
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) fail("the file is UTF-16; save it as UTF-8");
    if (text.starts_with("version https://git-lfs")) fail("the file is a Git LFS pointer; run `git lfs pull`");
    const std::size_t first = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    if (first == std::string_view::npos || text[first] != '{') fail("the file is neither glTF nor GLB");
    return {file};
}

/// Whether a buffer only stands in for compressed data.
bool is_fallback(const Field& buffer) {
    return meshopt_extension(buffer)["fallback"].boolean(false);
}

}  // namespace

Document::Document(const fs::path& path, Bytes bytes, const fs::path& confine_to) : file_(std::move(bytes)) {
    const Chunks chunks = split_file(file_);
    json_ = parse_json(chunks.json);
    root_ = Field(*json_);
    if (const Field version = root_["asset"]["version"]; !version.text().starts_with("2.")) {
        version.fail("is '{:.20}'; convert the model to glTF 2.0", version.text());
    }
    check_extensions(*this);
    read_resources(path.has_parent_path() ? path.parent_path() : ".", confine_to, chunks.binary);
    views_ = std::vector<Decompressed>(root_["bufferViews"].size());
    unbacked_budget_ = limits::unbacked_elements;
    for (const ByteSpan part : content()) unbacked_budget_ += std::int64_t(part.size());
}

void Document::read_resources(const fs::path& folder, const fs::path& confine_to,
                              std::optional<ByteSpan> binary_chunk) {
    const auto owning = [](Bytes bytes) {
        const auto owner = std::make_shared<const Bytes>(std::move(bytes));
        return Resource{owner, *owner};
    };
    std::map<fs::path, ByteSpan> already_read;
    const auto read = [&](const Field& uri) {
        if (is_data_uri(uri)) return owning(decode_data_uri(uri));
        const fs::path path = resolve_uri(uri, folder, confine_to);
        if (already_read.contains(path)) return Resource{.bytes = already_read[path]};
        try {
            Resource resource = owning(read_file(path, confine_to));
            already_read[path] = *resource.bytes;
            return resource;
        } catch (const Error& error) {
            return Resource{.problem = fmt::format("names {}", error.what())};
        }
    };

    for (const Field& buffer : root_["buffers"].items()) {
        Resource resource{.problem = "is missing, so the buffer has no data"};
        if (is_fallback(buffer)) {
            resource.problem = "is not read, since the buffer is marked as a fallback";
        } else if (buffer["uri"]) {
            resource = read(buffer["uri"]);
        } else if (buffers_.empty()) {
            resource.bytes = binary_chunk;
        }
        const std::uint64_t length = buffer["byteLength"].integer();
        if (resource.bytes && length > resource.bytes->size()) {
            buffer["byteLength"].fail("is {}, but the data is truncated at {} bytes", length, resource.bytes->size());
        }
        buffers_.push_back(std::move(resource));
    }
    for (const Field& image : root_["images"].items())
        images_.push_back(image["uri"] ? read(image["uri"]) : Resource{});
}

Field Document::follow(const Field& index, std::string_view list) const {
    const Field elements = root_[list];
    return elements.at(index.index_into(elements)).required();
}

ByteSpan Document::buffer_range(const Field& range) const {
    const Field buffer = follow(range["buffer"], "buffers");
    const Resource& resource = buffers_[range["buffer"].integer()];
    if (!resource.bytes) buffer["uri"].fail("{}", resource.problem);
    const std::uint64_t offset = range["byteOffset"].integer(0), length = range["byteLength"].integer();
    if (offset + length > buffer["byteLength"].integer()) {
        range.fail("needs {} bytes, but its buffer has {}", offset + length, buffer["byteLength"].integer());
    }
    return resource.bytes->subspan(offset, length);
}

ByteSpan Document::view(const Field& index) {
    const Field view = follow(index, "bufferViews");
    const Field compression = meshopt_extension(view);
    if (!compression) return buffer_range(view);
    Decompressed& decompressed = views_[index.integer()];
    const std::scoped_lock lock(decompressed.mutex);
    if (!decompressed.bytes) decompressed.bytes = decode_meshopt(compression, buffer_range(compression));
    return *decompressed.bytes;
}

std::optional<ByteSpan> Document::image(uint index) {
    const Field image = root_["images"].at(index);
    if (!image["uri"]) return view(image["bufferView"]);
    if (!images_[index].bytes) warn(image["uri"], images_[index].problem + "; drawn without this texture");
    return images_[index].bytes;
}

void Document::spend_unbacked(const Field& count) {
    const auto cost = std::int64_t(count.integer());
    if (unbacked_budget_.fetch_sub(cost) < cost) {
        count.fail("is {} with no buffer view, which passes the limit of {} such elements", count.integer(),
                   limits::unbacked_elements);
    }
}

std::vector<ByteSpan> Document::content() const {
    std::vector<ByteSpan> parts{file_};
    for (const std::vector<Resource>* resources : {&buffers_, &images_}) {
        for (const Resource& resource : *resources) parts.push_back(resource.bytes.value_or(ByteSpan()));
    }
    return parts;
}

void Document::warn(const Field& place, std::string_view message) {
    const std::scoped_lock lock(warnings_mutex_);
    warnings_.insert(fmt::format("{} {}", place.pointer(), message));
}

}  // namespace oriel::gltf
