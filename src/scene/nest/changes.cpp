#include "scene/nest/changes.h"

#include "base/field_io.h"
#include "base/field_patch.h"
#include "scene/io/describe.h"
#include "scene/nest/prefab.h"

namespace oriel::scene {
namespace {

EntityTree load_tree(const Entity& entry, const std::string& place, EntityLoader& loader) {
    EntityTree tree{loader.load_as_allowed(entry, place, dmat4(1))};
    for (const Entity& child : entry.children) {
        tree.children.push_back(load_tree(child, fmt::format("{}/children/{}", place, tree.children.size()), loader));
    }
    return tree;
}

EntitySnapshot with_patch(const EntitySnapshot& snapshot, const std::string& patch, const std::string& place,
                          EntityLoader& loader) {
    const FieldTable& table = table_of<Entity>();
    const std::size_t known_materials = loader.loaded().materials.size();
    SavedFiles files(loader.loaded());
    const Entity described = describe_entity(snapshot, place, files);
    Entity entry;
    JsonObject(apply_patch(table, write_fields(table, &described), patch), place, JsonObject::within)
        .read(table, &entry);
    if (!entry.children.empty()) fail("{}/children belongs beside \"set\", not in it", place);
    if (entry.look_at && entry.rotation == described.rotation) entry.rotation.reset();

    // A terrain whose edits the patch names is loaded anew with them.
    const bool starts_afresh = snapshot.placeholder || (entry.terrain && !entry.terrain->edits.empty());
    EntitySnapshot changed = starts_afresh ? loader.load_as_allowed(entry, place, dmat4(1))
                                           : loader.load(entry, place, dmat4(1), {described, snapshot});
    loader.loaded().materials.resize(known_materials);
    return changed;
}

void add_change(Nest& nest, const ChangeEntry& change, const ItemFinder& finder, const std::string& place,
                EntityLoader& loader) {
    const uint item = referred_from(place + "/entity", [&] { return finder.find(change.entity); });
    const EntitySnapshot& original = nest.prefab->items[item].snapshot;
    if (change.remove && (!change.set.empty() || !change.children.empty()))
        fail("{} both removes and changes its entity; keep one", place);
    if (nest.edits.contains(item))
        fail("{} names the entity \"{:.100}\" again; give it one entry", place, change.entity);
    NestEdit edit{nest.prefab->path_of(item), original};
    if (!change.remove)
        edit.state = change.set.empty() ? original : with_patch(original, change.set, place + "/set", loader);
    for (const Entity& child : change.children) {
        edit.added.push_back(load_tree(child, fmt::format("{}/children/{}", place, edit.added.size()), loader));
    }
    nest.edits[item] = std::make_shared<const NestEdit>(std::move(edit));
}

Entity describe_tree(const EntityTree& tree, const std::string& label, SavedFiles& files) {
    Entity entry = describe_entity(tree.snapshot, label, files);
    for (const EntityTree& child : tree.children) entry.children.push_back(describe_tree(child, label, files));
    return entry;
}

}  // namespace

Fields ChangeEntry::fields() {
    using Self = ChangeEntry;
    return {
        field<&Self::entity>(
            "entity", "An entity of the nested scene: a name that is unique there, or a path such as `house/door`"),
        json_field<&Self::set>("set", "Keys to merge into that entity's own. `null` removes a key", &table_of<Entity>),
        field<&Self::remove>("remove", "True leaves the entity and its descendants out"),
        field<&Self::children>("children", "Entities to add as that entity's children")};
}

Nest open_nest(Nest nest, EntityLoader& loader) {
    nest.prefab = referred_from(nest.place + "/scene", [&] { return loader.prefab_at(nest.file); });
    const auto earlier_edits = std::exchange(nest.edits, {});
    const auto unread = std::exchange(nest.unread, nullptr);
    if (earlier_edits.empty() && !unread) return nest;
    const ItemFinder finder(*nest.prefab);
    // The file may have changed since those edits were made.
    for (const auto& [item, edit] : earlier_edits) {
        nest.edits[referred_from(nest.place + "/changes", [&] { return finder.find(edit->path); })] = edit;
    }
    for (std::size_t i = 0; unread && i < unread->size(); ++i)
        add_change(nest, (*unread)[i], finder, fmt::format("{}/changes/{}", nest.place, i), loader);
    return nest;
}

void describe_nest(const Nest& nest, const std::string& label, SavedFiles& files, Entity& entry) {
    const FieldTable& table = table_of<Entity>();
    entry.scene = files.refer_to(nest.file);
    entry.stream = nest.stream;
    if (nest.unread) entry.changes = *nest.unread;
    for (ChangeEntry& change : entry.changes) files.refer_to_files(change);
    const auto text_of = [&](const EntitySnapshot& snapshot) {
        const Entity described = describe_entity(snapshot, label, files);
        return write_fields(table, &described);
    };
    for (const auto& [item, edit] : nest.edits) {
        ChangeEntry change{.entity = edit->path, .remove = !edit->state};
        if (edit->state) change.set = make_patch(table, text_of(edit->original), text_of(*edit->state));
        for (const EntityTree& tree : edit->added) change.children.push_back(describe_tree(tree, label, files));
        if (change.remove || !change.set.empty() || !change.children.empty())
            entry.changes.push_back(std::move(change));
    }
}

}  // namespace oriel::scene
