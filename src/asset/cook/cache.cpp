#include "asset/cook/cache.h"

#include <algorithm>
#include <set>

#include "asset/content_cache.h"
#include "asset/cook/baked/baked.h"
#include "base/error.h"

namespace oriel {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t key_digits = 32;

std::string content_key(std::span<const ByteSpan> content, bool lod) {
    std::vector<std::uint64_t> summary{baked_format_version, cooker_version, lod};
    for (const ByteSpan part : content) std::ranges::copy(hash_content(part), std::back_inserter(summary));
    const ContentHash hash =
        hash_content({reinterpret_cast<const std::uint8_t*>(summary.data()), std::span(summary).size_bytes()});
    return fmt::format("{:016x}{:016x}", hash[1], hash[0]);
}

std::uint64_t distinct_triangles(const ModelData& model) {
    std::set<const ClusterMesh*> seen;
    std::uint64_t count = 0;
    for (const ModelData::Mesh& mesh : model.meshes) {
        for (const ModelData::Primitive& primitive : mesh.primitives) {
            if (seen.insert(primitive.mesh.get()).second) count += primitive.mesh->triangle_count;
        }
    }
    return count;
}

bool is_entry(const fs::path& path) {
    const std::string stem = path.stem().string();
    return path.extension() == baked_extension && stem.size() == key_digits &&
           stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// Errors are passed over: another process may be deleting the same files.
void shrink(const fs::path& folder, std::uint64_t max_bytes) {
    constexpr std::chrono::hours abandoned_after(24);
    std::vector<std::tuple<fs::file_time_type, fs::path, std::uint64_t>> entries;
    std::error_code error;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
        const fs::file_time_type used = file.last_write_time(error);
        if (error) continue;
        if (is_partial_file(file.path()) && fs::file_time_type::clock::now() - used > abandoned_after) {
            fs::remove(file.path(), error);
        }
        const std::uint64_t size = file.file_size(error);
        if (!error && is_entry(file.path())) entries.emplace_back(used, file.path(), size);
    }
    std::ranges::sort(entries, std::greater());
    std::uint64_t total = 0;
    for (const auto& [used, path, size] : entries) {
        total += size;
        if (total > max_bytes) fs::remove(path, error);
    }
}

}  // namespace

CookCacheEntry::CookCacheEntry(std::span<const ByteSpan> content, const LoadOptions& options)
    : path_(options.cache_folder / (content_key(content, options.lod) += baked_extension)),
      max_bytes_(options.cache_max_bytes) {}

std::optional<ModelData> CookCacheEntry::load() const {
    try {
        ModelData model = load_baked(path_);
        std::error_code read_only;
        fs::last_write_time(path_, fs::file_time_type::clock::now(), read_only);
        return model;
    } catch (const Error&) {
        return {};
    }
}

void CookCacheEntry::store(const ModelData& model) const {
    if (distinct_triangles(model) < least_cached_triangles) return;
    const Bytes bytes = encode_baked(model);
    if (bytes.size() > max_bytes_) return;
    std::error_code reported_by_the_write;
    fs::create_directories(path_.parent_path(), reported_by_the_write);
    fs::remove(path_, reported_by_the_write);
    shrink(path_.parent_path(), max_bytes_ - bytes.size());
    write_file(path_, bytes);
}

}  // namespace oriel
