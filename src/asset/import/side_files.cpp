#include "asset/import/side_files.h"

#include <algorithm>
#include <stdexcept>

#include "asset/image/image_io.h"
#include "base/diagnostics.h"

namespace oriel {

namespace fs = std::filesystem;

SideFile SideFile::owning(Bytes content) {
    const auto shared = std::make_shared<const Bytes>(std::move(content));
    return {shared, *shared};
}

SideFiles::SideFiles(const fs::path& model, const LoadOptions& options)
    : folder_(model.has_parent_path() ? model.parent_path() : "."), options_(options) {}

std::optional<SideFile> SideFiles::forbid(const FileReference& reference, const fs::path& path) const {
    if (!is_inside(path, options_.confine_to)) {
        return SideFile{
            .problem = fmt::format("{} is '{}', which lies outside {}, the folder that files are confined to",
                                   reference.place, reference.text, options_.confine_to.string()),
            .is_forbidden = true};
    }
    const auto holds_it = [&](const fs::path& folder) { return is_inside(path, folder); };
    if (holds_it(folder_) || std::ranges::any_of(options_.allow, holds_it)) return {};
    std::error_code absent;
    const fs::path found = fs::canonical(path, absent);
    if (absent) {
        return SideFile{.problem = fmt::format("{} names {}: cannot be read: {}", reference.place, path.string(),
                                               absent.message())};
    }
    return SideFile{.problem = fmt::format("{0} is '{1}', which lies outside the model's folder; to let the model read "
                                           "there, give --allow '{2}', or allow=['{2}'] in a program",
                                           reference.place, reference.text, found.parent_path().string()),
                    .is_forbidden = true,
                    .to_allow = found.parent_path()};
}

template <class Read>
SideFile SideFiles::read_with(const FileReference& reference, std::uint64_t length, const Read& read_bytes) {
    check_stop();
    try {
        const fs::path path = resolve(folder_, reference.file_name, options_.confine_to);
        if (std::optional<SideFile> forbidden = forbid(reference, path)) return std::move(*forbidden);
        auto& [asked, file] = read_[fs::weakly_canonical(path)];
        if (!file.bytes || asked < length) file = SideFile::owning(read_bytes(path));
        asked = std::max(asked, length);
        return file;
    } catch (const std::runtime_error& error) {
        return {.problem = fmt::format("{} names {}", reference.place, error.what())};
    }
}

SideFile SideFiles::read(const FileReference& reference, std::uint64_t length) {
    return read_with(reference, length,
                     [&](const fs::path& path) { return InputFile(path, options_.confine_to).head(length); });
}

SideFile SideFiles::read_image(const FileReference& reference) {
    return read_with(reference, ~std::uint64_t{0},
                     [&](const fs::path& path) { return read_image_file(path, options_.confine_to); });
}

fs::path SideFiles::locate(const FileReference& reference) {
    use(read(reference, 0));
    return resolve(folder_, reference.file_name, options_.confine_to);
}

ByteSpan SideFiles::use(const SideFile& file) const {
    if (file.bytes) return *file.bytes;
    if (!file.is_forbidden) fail("{}", file.problem);
    if (options_.on_refused && !file.to_allow.empty())
        std::call_once(refusal_told_, options_.on_refused, file.to_allow);
    throw FatalError(file.problem);
}

}  // namespace oriel
