#include "scene/nest/prefab.h"

#include <algorithm>
#include <atomic>
#include <ranges>

#include "base/error.h"
#include "base/file.h"
#include "base/spelling.h"

namespace oriel::scene {
namespace {

void add_tree(Prefab& prefab, const EntityTree& tree, uint parent) {
    const uint item = add_item(prefab, tree.snapshot, parent);
    for (const EntityTree& child : tree.children) add_tree(prefab, child, item);
}

void add_contents(Prefab& prefab, const Nest& nest, uint holder) {
    const std::vector<Prefab::Item>& items = nest.prefab->items;
    std::vector<uint> twins(items.size(), Prefab::no_item);
    for (uint item = 0; item < items.size(); ++item) {
        const uint parent = items[item].parent == Prefab::no_item ? holder : twins[items[item].parent];
        const auto found = nest.edits.find(item);
        const NestEdit* edit = found == nest.edits.end() ? nullptr : found->second.get();
        if (parent == Prefab::no_item || (edit != nullptr && !edit->state)) continue;
        twins[item] = add_item(prefab, edit != nullptr ? *edit->state : items[item].snapshot, parent);
    }
    for (const auto& [item, edit] : nest.edits) {
        if (twins[item] == Prefab::no_item) continue;
        for (const EntityTree& tree : edit->added) add_tree(prefab, tree, twins[item]);
    }
}

}  // namespace

std::string Prefab::path_of(uint item) const {
    std::string path = items[item].step;
    for (uint above = items[item].parent; above != no_item; above = items[above].parent)
        path.insert(0, items[above].step + "/");
    return path;
}

uint add_item(Prefab& prefab, EntitySnapshot snapshot, uint parent) {
    const std::shared_ptr<const Nest> nest = snapshot.nest;
    if (nest && nest->prefab) {
        prefab.files.insert(nest->prefab->files.begin(), nest->prefab->files.end());
    } else if (nest) {
        prefab.files.insert(canonical_form(nest->file));
    }
    if (nest && !nest->stream) snapshot.nest.reset();
    const auto item = uint(prefab.items.size());
    prefab.items.push_back({std::move(snapshot), parent});
    if (nest && !nest->stream) add_contents(prefab, *nest, item);
    return item;
}

void finish_prefab(Prefab& prefab) {
    static std::atomic<std::uint64_t> prefabs_made = 0;
    prefab.id = ++prefabs_made;
    std::map<std::pair<uint, std::string_view>, uint> bearers;
    std::set<const FlatModel*> listed;
    for (uint index = 0; index < prefab.items.size(); ++index) {
        auto& [snapshot, parent, step] = prefab.items[index];
        const std::string_view name =
            snapshot.name.find_first_of("/#") == std::string::npos ? snapshot.name : std::string_view();
        const uint number = ++bearers[{parent, name}];
        step = number == 1 && !name.empty() ? snapshot.name : fmt::format("{}#{}", name, number);
        snapshot.origin = {prefab.id, index};
        const auto* model = snapshot.mesh_renderer ? &snapshot.mesh_renderer->model->flat : nullptr;
        if (model != nullptr && listed.insert(model->get()).second) prefab.models.push_back(*model);
    }
}

ItemFinder::ItemFinder(const Prefab& prefab) : prefab_(prefab) {
    for (uint index = 0; index < prefab.items.size(); ++index) {
        const Prefab::Item& item = prefab.items[index];
        by_step_[{item.parent, item.step}] = index;
        if (!item.snapshot.name.empty()) by_name_.emplace(item.snapshot.name, index);
    }
}

std::optional<uint> ItemFinder::find_path(std::string_view path) const {
    std::optional<uint> item;
    for (const auto step : path | std::views::split('/')) {
        const auto found = by_step_.find({item.value_or(Prefab::no_item), std::string_view(step.begin(), step.end())});
        if (found == by_step_.end()) return std::nullopt;
        item = found->second;
    }
    return item;
}

uint ItemFinder::find(const std::string& text) const {
    if (const std::optional<uint> item = find_path(text)) return *item;
    const auto [first, end] = by_name_.equal_range(text);
    if (first != end && std::next(first) == end) return first->second;
    if (first != end)
        fail("several entities of the scene are named \"{:.100}\"; give a path such as \"{}\"", text,
             prefab_.path_of(first->second));
    constexpr std::size_t most_suggested = 1000;
    std::vector<std::string> paths;
    for (uint item = 0; item < std::min(prefab_.items.size(), most_suggested); ++item)
        paths.push_back(prefab_.path_of(item));
    fail("the scene has no entity \"{:.100}\"; {}", text, suggest(text, paths));
}

}  // namespace oriel::scene
