#include "asset/import/gltf/side_files.h"

#include <algorithm>

#include "asset/image/image_io.h"
#include "asset/import/gltf/uri.h"

namespace oriel::gltf {
namespace {

namespace fs = std::filesystem;

Resource owning(Bytes bytes) {
    const auto owner = std::make_shared<const Bytes>(std::move(bytes));
    return {owner, *owner};
}

}  // namespace

SideFiles::SideFiles(const fs::path& model, const LoadOptions& options)
    : folder_(model.has_parent_path() ? model.parent_path() : "."), options_(options) {}

std::optional<Resource> SideFiles::forbid(const JsonCursor& uri, const fs::path& path) const {
    if (!is_inside(path, options_.confine_to)) {
        return Resource{.problem = uri.describe("is '{}', which lies outside {}, the folder that files are confined to",
                                                uri.text(), options_.confine_to.string()),
                        .is_forbidden = true};
    }
    const auto holds_it = [&](const fs::path& folder) { return is_inside(path, folder); };
    if (holds_it(folder_) || std::ranges::any_of(options_.allow, holds_it)) return {};
    std::error_code absent;
    const fs::path found = fs::canonical(path, absent);
    if (absent)
        return Resource{.problem = uri.describe("names {}: cannot be read: {}", path.string(), absent.message())};
    return Resource{.problem = uri.describe("is '{0}', which lies outside the model's folder; to let the model read "
                                            "there, give --allow '{1}', or allow=['{1}'] in a program",
                                            uri.text(), found.parent_path().string()),
                    .is_forbidden = true,
                    .to_allow = found.parent_path()};
}

template <class Read>
Resource SideFiles::read(const JsonCursor& uri, std::uint64_t length, const Read& read_bytes) {
    check_stop();
    std::string name;
    try {
        if (is_data_uri(uri)) return owning(decode_data_uri(uri));
        name = file_name_of(uri);
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
    try {
        const fs::path path = resolve(folder_, name, options_.confine_to);
        if (std::optional<Resource> forbidden = forbid(uri, path)) return std::move(*forbidden);
        auto& [asked, resource] = read_[fs::weakly_canonical(path)];
        if (!resource.bytes || asked < length) resource = owning(read_bytes(path));
        asked = std::max(asked, length);
        return resource;
    } catch (const std::runtime_error& error) {
        return {.problem = uri.describe("names {}", error.what())};
    }
}

Resource SideFiles::buffer(const JsonCursor& uri, std::uint64_t length) {
    return read(uri, length, [&](const fs::path& path) { return InputFile(path, options_.confine_to).head(length); });
}

Resource SideFiles::image(const JsonCursor& uri) {
    return read(uri, ~std::uint64_t{0},
                [&](const fs::path& path) { return read_image_file(path, options_.confine_to); });
}

}  // namespace oriel::gltf
