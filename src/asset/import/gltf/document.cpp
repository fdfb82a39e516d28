#include "asset/import/gltf/document.h"

#include <cstring>

#include "asset/cook/baked/baked.h"
#include "asset/import/gltf/json_text.h"
#include "asset/import/gltf/meshopt.h"
#include "asset/import/gltf/uri.h"
#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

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

/// Any other kind of file is refused by its first bytes.
Bytes read_model_file(const InputFile& file) {
    const Bytes head = file.head(4096);
    const std::string_view text = text_of(head);
    if (text.starts_with("glTF")) return file.read();
    if (is_baked(head)) fail("is a baked model, whose name must end in {}", baked_extension);
    if (text.empty()) fail("the file is empty");
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) fail("the file is UTF-16; save it as UTF-8");
    if (text.starts_with("version https://git-lfs")) fail("the file is a Git LFS pointer; run `git lfs pull`");
    const std::size_t first = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    if (first == std::string_view::npos || text[first] != '{') fail("the file is neither glTF nor GLB");
    return file.read();
}

void check_version(const JsonCursor& asset) {
    // The version is required, but a file without one is 2.0 if it reads as that.
    if (const std::string_view version = asset["version"].text("2"); version != "2" && !version.starts_with("2.")) {
        asset["version"].fail("is '{:.20}'; convert the model to glTF 2.0", version);
    }
    if (const std::string_view least = asset["minVersion"].text("2.0"); least > "2.0.0") {
        asset["minVersion"].fail("is '{:.20}', and Oriel reads glTF 2.0; export the model as that", least);
    }
}

/// Whether a buffer only stands in for compressed data.
bool is_fallback(const JsonCursor& buffer) {
    return meshopt_extension(buffer)["fallback"].boolean(false);
}

/// Decodes a data URI, or passes the FileReference of any other to `read_file`.
template <class ReadFile>
SideFile read_uri(const JsonCursor& uri, const ReadFile& read_file) {
    check_stop();
    FileReference reference;
    try {
        if (is_data_uri(uri)) return SideFile::owning(decode_data_uri(uri));
        reference = {uri.place(), std::string(uri.text()), file_name_of(uri)};
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
    return read_file(reference);
}

}  // namespace

Document::Document(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), side_files_(file.path(), options), file_(read_model_file(file)) {
    const Chunks chunks = text_of(file_).starts_with("glTF") ? split_glb(file_) : Chunks{file_};
    json_ = parse_json(chunks.json, diagnostics_);
    root_ = JsonCursor(*json_, diagnostics_);
    if (!root_["asset"] && root_["meshes"]) warn(root_["asset"], "is missing; the file is read as glTF 2.0");
    check_version((root_["meshes"] ? root_["asset"] : root_["asset"].required()).lenient());
    missing_extensions_ = MissingExtensions(root_, diagnostics_);
    read_resources(chunks.binary);
    views_ = std::vector<Decompressed>(root_["bufferViews"].size());
    unbacked_budget_ = limits::unbacked_elements;
    for (const ByteSpan part : content()) unbacked_budget_ += std::int64_t(part.size());
}

/// A buffer's own `byteLength` is often wrong, and adds nothing to what its views say.
std::vector<std::uint64_t> Document::needed_buffer_lengths() const {
    std::vector<std::uint64_t> lengths(root_["buffers"].size());
    for (const JsonCursor& view : root_["bufferViews"].items()) {
        Diagnostics().tolerate("it is reported where it is read", [&] {
            const JsonCursor range = meshopt_extension(view) ? meshopt_extension(view) : view;
            std::uint64_t& length = lengths[range["buffer"].index_into(root_["buffers"])];
            length = std::max(length, range["byteOffset"].integer(0) + range["byteLength"].integer());
        });
    }
    return lengths;
}

void Document::read_resources(std::optional<ByteSpan> binary_chunk) {
    const std::vector<std::uint64_t> lengths = needed_buffer_lengths();
    for (const JsonCursor& buffer : root_.lenient()["buffers"].items()) {
        const JsonCursor uri = buffer["uri"];
        SideFile resource;
        if (is_fallback(buffer)) {
            resource.problem = uri.describe("is not read, since the buffer is marked as a fallback");
        } else if (uri) {
            resource = read_uri(
                uri, [&](const FileReference& file) { return side_files_.read(file, lengths[buffers_.size()]); });
        } else if (buffers_.empty() && binary_chunk) {
            resource.bytes = binary_chunk;
        } else {
            resource.problem = uri.describe("is missing, so the buffer has no data");
        }
        buffers_.push_back(std::move(resource));
    }
    const auto read_image = [&](const FileReference& file) { return side_files_.read_image(file); };
    for (const JsonCursor& image : root_.lenient()["images"].items()) {
        images_.push_back(image["uri"] ? read_uri(image["uri"], read_image) : SideFile{});
    }
}

JsonCursor Document::follow(const JsonCursor& index, std::string_view list) const {
    const JsonCursor elements = root_[list];
    return elements.at(index.index_into(elements));
}

ByteSpan Document::buffer_range(const JsonCursor& range) {
    const ByteSpan bytes = side_files_.use(buffers_[range["buffer"].index_into(root_["buffers"])]);
    const std::uint64_t offset = range["byteOffset"].integer(0), length = range["byteLength"].integer();
    if (offset + length <= bytes.size()) return bytes.subspan(offset, length);
    const std::string flaw =
        range.describe("needs {} bytes, but its buffer is truncated at {}", offset + length, bytes.size());
    if (offset >= bytes.size()) fail("{}", flaw);
    diagnostics_.warn_of_loss(flaw, "what lies beyond is left out");
    return bytes.subspan(offset);
}

ByteSpan Document::view(const JsonCursor& index) {
    const JsonCursor view = follow(index, "bufferViews");
    missing_extensions_.check(view);
    const JsonCursor compression = meshopt_extension(view);
    if (!compression) return buffer_range(view);
    Decompressed& decompressed = views_[index.integer()];
    const std::scoped_lock lock(decompressed.mutex);
    if (!decompressed.bytes) decompressed.bytes = decode_meshopt(compression, buffer_range(compression));
    return *decompressed.bytes;
}

ByteSpan Document::image(uint index) {
    const JsonCursor image = root_["images"].at(index);
    if (image["uri"]) return side_files_.use(images_[index]);
    if (!image["bufferView"]) image.fail("has neither a uri nor a bufferView");
    return view(image["bufferView"]);
}

void Document::spend_unbacked(const JsonCursor& count) {
    const auto cost = std::int64_t(count.integer());
    if (unbacked_budget_.fetch_sub(cost) < cost) {
        count.fail("is {} with no buffer view, which passes the limit of {} such elements", count.integer(),
                   limits::unbacked_elements);
    }
}

std::vector<ByteSpan> Document::content() const {
    std::vector<ByteSpan> parts{file_};
    for (const std::vector<SideFile>* resources : {&buffers_, &images_}) {
        for (const SideFile& resource : *resources)
            parts.push_back(resource.bytes.value_or(bytes_of(resource.problem)));
    }
    return parts;
}

}  // namespace oriel::gltf
