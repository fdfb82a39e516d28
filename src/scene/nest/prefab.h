#pragma once

#include <map>
#include <string>
#include <utility>

#include "scene/nest/nest.h"

namespace oriel::scene {

/// Adds an entity to a prefab, with the entities of its nested scene unless that is streamed. Returns its item.
uint add_item(Prefab& prefab, EntitySnapshot snapshot, uint parent);

/// Gives a prefab that has all its items their steps and origins, and lists their models.
void finish_prefab(Prefab& prefab);

/// Finds the items of a prefab by the text that a change gives.
class ItemFinder {
public:
    explicit ItemFinder(const Prefab& prefab);

    /// Takes a path of steps with "/" between them, or a name that only one item has. Throws if it is neither.
    uint find(const std::string& text) const;
    std::optional<uint> find_path(std::string_view path) const;

private:
    const Prefab& prefab_;
    std::map<std::pair<uint, std::string_view>, uint> by_step_;  // and by parent
    std::multimap<std::string_view, uint> by_name_;
};

}  // namespace oriel::scene
