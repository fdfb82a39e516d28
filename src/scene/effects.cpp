#include "scene/effects.h"

#include <algorithm>

#include "scene/texture_files.h"

namespace oriel::scene {

std::shared_ptr<const Effects> load_effects(Effects effects, const std::string& /*place*/,
                                            const std::filesystem::path& folder,
                                            const std::filesystem::path& /*confine_to*/) {
    const FieldTable& table = table_of<Effects>();
    if (std::ranges::all_of(table.fields, [&](const Field& field) { return field.items(&effects).empty(); })) {
        return nullptr;
    }
    resolve_files(table, &effects, folder);
    return std::make_shared<const Effects>(std::move(effects));
}

}  // namespace oriel::scene
