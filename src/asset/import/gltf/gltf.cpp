#include "asset/import/gltf/gltf.h"

#include "asset/import/baked/cache.h"
#include "asset/import/gltf/model_reader.h"

namespace oriel {
namespace {

ModelData read_through_cache(gltf::Document& document, const LoadOptions& options) {
    if (options.cache_folder.empty()) return gltf::read_model(document, options);
    const baked::CacheEntry entry(document.content(), options);
    if (std::optional<ModelData> cached = entry.load()) return std::move(*cached);
    ModelData model = gltf::read_model(document, options);
    try {
        entry.store(model);
    } catch (const Error& error) {
        model.warnings.push_back(fmt::format("is not cached, so it will be built again next time: {}", error.what()));
    }
    return model;
}

}  // namespace

ModelData load_gltf(const std::filesystem::path& path, const LoadOptions& options) {
    const InputFile file(path, options.confine_to);
    try {
        gltf::Document document(file, options);
        ModelData model = read_through_cache(document, options);
        for (std::string& warning : model.warnings) warning = fmt::format("{}: {}", path.string(), warning);
        return model;
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    } catch (const std::bad_alloc&) {
        fail("{}: needs more memory than this machine has", path.string());
    }
}

}  // namespace oriel
