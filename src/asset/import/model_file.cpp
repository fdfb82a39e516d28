#include "asset/import/model_file.h"

#include <new>
#include <optional>

#include "asset/cook/baked/baked.h"
#include "asset/cook/cache.h"
#include "asset/cook/cook.h"
#include "asset/import/formats.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel {
namespace {

ModelData cook_through_cache(ModelReader& reader, const LoadOptions& options, Diagnostics& diagnostics) {
    const CookOptions cooking{options.lod ? Detail::all_levels : Detail::source_only, true, options.progress};
    if (options.cache_folder.empty()) return cook_model(reader.read(), diagnostics, cooking);
    const CookCacheEntry entry(reader.content(), options);
    if (std::optional<ModelData> cached = entry.load()) return std::move(*cached);
    ModelData model = cook_model(reader.read(), diagnostics, cooking);
    try {
        entry.store(model);
    } catch (const Error& error) {
        model.warnings.push_back(fmt::format("is not cached, so it will be built again next time: {}", error.what()));
    }
    return model;
}

}  // namespace

ModelData import_model(const std::filesystem::path& path, const ModelFormat& format, const LoadOptions& options) {
    const InputFile file(path, options.confine_to);
    try {
        Diagnostics diagnostics;
        const std::unique_ptr<ModelReader> reader = format.open(file, options, diagnostics);
        ModelData model = cook_through_cache(*reader, options, diagnostics);
        model.has_up_axis = format.has_up_axis;
        for (std::string& warning : model.warnings) warning = fmt::format("{}: {}", path.string(), warning);
        return model;
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    } catch (const std::bad_alloc&) {
        fail("{}: needs more memory than this machine has", path.string());
    }
}

ModelData load_model(const std::filesystem::path& path, const LoadOptions& options) {
    const StopScope scope(options.should_stop);
    ModelData model = lower_extension(path) == baked_extension ? load_baked(path, options.confine_to)
                                                               : import_model(path, model_format_of(path), options);
    for (std::string& warning : model.warnings) warning = printable(warning);
    return model;
}

}  // namespace oriel
