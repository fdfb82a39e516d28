#include "scene/components/component_entries.h"

#include <vector>

namespace oriel::scene {

Fields ComponentEntries::fields() {
    Fields fields;
    for (const ComponentType* type : component_types()) {
        const auto items = [type](const void* owner) -> std::vector<const void*> {
            if (const std::any* entry = static_cast<const ComponentEntries*>(owner)->find(*type)) {
                return {type->read(*entry)};
            }
            return {};
        };
        fields.push_back(
            {.name = type->key,
             .help = type->help,
             .kind = Field::Kind::object,
             .table = type->table,
             .open = [type](void* owner) { return static_cast<ComponentEntries*>(owner)->open(*type); },
             .items = items,
             .clear = [type](void* owner) { static_cast<ComponentEntries*>(owner)->by_type.erase(type); }});
    }
    return fields;
}

}  // namespace oriel::scene
