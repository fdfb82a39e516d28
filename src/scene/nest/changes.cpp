#include "scene/nest/changes.h"

#include "base/field_io.h"
#include "base/field_patch.h"
#include "scene/io/describe.h"
#include "scene/nest/prefab.h"
#include "scene/terrain/terrain.h"

namespace oriel::scene {
namespace {

EntityTree load_tree(const Entity& entry, const std::string& place, EntityLoader& loader) {
    EntityTree tree{loader.load_as_allowed(entry, place, dmat4(1))};
    for (const Entity& child : entry.children) {
        tree.children.push_back(load_tree(child, fmt::format("{}/children/{}", place, tree.children.size()), loader));
    }
    return tree;
}

std::string text_of(const Entity& entry) {
    return write_fields(table_of<Entity>(), &entry);
}

/// Loads the keys of `patched`. What they share with `snapshot`, whose keys are `described`, is not loaded again.
EntitySnapshot load_patched(const std::string& patched, const Entity& described, const EntitySnapshot& snapshot,
                            const std::string& place, EntityLoader& loader) {
    Entity entry;
    JsonObject(patched, place, JsonObject::within).read(table_of<Entity>(), &entry);
    if (!entry.children.empty()) fail("{}/children belongs beside \"set\", not in it", place);
    if (entry.look_at && entry.rotation == described.rotation) entry.rotation.reset();

    // A terrain whose edits the patch names is loaded anew with them.
    const bool starts_afresh = snapshot.placeholder || (entry.terrain && !entry.terrain->edits.empty());
    return starts_afresh ? loader.load_as_allowed(entry, place, dmat4(1))
                         : loader.load(entry, place, dmat4(1), {described, snapshot});
}

EntitySnapshot with_patch(const EntitySnapshot& snapshot, const std::string& patch, const std::string& place,
                          EntityLoader& loader) {
    const std::size_t known_materials = loader.loaded().materials.size();
    SavedFiles files(loader.loaded());
    const Entity described = describe_entity(snapshot, place, files);
    EntitySnapshot changed =
        load_patched(apply_patch(table_of<Entity>(), text_of(described), patch), described, snapshot, place, loader);
    loader.loaded().materials.resize(known_materials);
    return changed;
}

/// Carries an edit over to the item of a file that has been read again, and may have changed meanwhile.
NestEdit rebased(NestEdit edit, const EntitySnapshot& original, const std::string& place, EntityLoader& loader) {
    const auto text_alone = [&](const EntitySnapshot& snapshot) {
        LoadedAssets unused(std::filesystem::path{});
        SavedFiles files(unused);
        return text_of(describe_entity(snapshot, place, files));
    };
    if (!edit.state || text_alone(edit.original) == text_alone(original)) return edit;
    const std::size_t known_materials = loader.loaded().materials.size();
    SavedFiles files(loader.loaded());
    const Entity described = describe_entity(*edit.state, place, files);
    const std::string patch =
        make_patch(table_of<Entity>(), text_of(describe_entity(edit.original, place, files)), text_of(described));
    const std::string base = text_of(describe_entity(original, place, files));
    edit.state = load_patched(patch.empty() ? base : apply_patch(table_of<Entity>(), base, patch), described,
                              *edit.state, place, loader);
    edit.original = original;
    loader.loaded().materials.resize(known_materials);
    return edit;
}

/// Such files may be deleted with their scene, so a save must read them to copy them.
bool names_files_of_saved_scene(std::vector<ChangeEntry> changes) {
    bool is_found = false;
    for (ChangeEntry& change : changes) {
        change_files(table_of<ChangeEntry>(), &change, [&](const std::string& path) {
            is_found |= belongs_to_saved_scene(path);
            return path;
        });
    }
    return is_found;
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

/// An entity's own keys leave out the edits of its terrain, since an update keeps them. A change must name them, since
/// its entity is made anew when the changes are updated.
Entity describe_changed(const EntitySnapshot& snapshot, const Landform* original, const std::string& label,
                        SavedFiles& files) {
    Entity entry = describe_entity(snapshot, label, files);
    const auto* terrain = dynamic_cast<const TerrainForm*>(snapshot.landform.get());
    if (!files.writes() && terrain != nullptr && terrain != original && terrain->has_edits())
        entry.terrain->edits = files.edits_of(snapshot.landform);
    return entry;
}

Entity describe_tree(const EntityTree& tree, const std::string& label, SavedFiles& files) {
    Entity entry = describe_changed(tree.snapshot, nullptr, label, files);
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
    for (const auto& [old_item, edit] : earlier_edits) {
        const std::string place = nest.place + "/changes";
        const uint item = referred_from(place, [&] { return finder.find(edit->path); });
        nest.edits[item] =
            std::make_shared<const NestEdit>(rebased(*edit, nest.prefab->items[item].snapshot, place, loader));
    }
    for (std::size_t i = 0; unread && i < unread->size(); ++i)
        add_change(nest, (*unread)[i], finder, fmt::format("{}/changes/{}", nest.place, i), loader);
    return nest;
}

void describe_nest(const Nest& nest, const std::string& label, SavedFiles& files, Entity& entry) {
    if (nest.unread && files.writes() && names_files_of_saved_scene(*nest.unread)) {
        std::vector<std::string> warnings;
        EntityLoader loader({}, nest.context->options, warnings, nest.context->scope);
        return describe_nest(files.hold(open_nest(nest, loader)), label, files, entry);
    }
    entry.scene = files.refer_to(nest.file);
    entry.stream = nest.stream;
    if (nest.unread) entry.changes = *nest.unread;
    for (ChangeEntry& change : entry.changes) files.refer_to_files(change);
    for (const auto& [item, edit] : nest.edits) {
        ChangeEntry change{.entity = edit->path, .remove = !edit->state};
        if (edit->state) {
            Entity original = describe_entity(edit->original, label, files);
            files.undo_graph_edits(original);
            change.set =
                make_patch(table_of<Entity>(), text_of(original),
                           text_of(describe_changed(*edit->state, edit->original.landform.get(), label, files)));
        }
        for (const EntityTree& tree : edit->added) change.children.push_back(describe_tree(tree, label, files));
        if (change.remove || !change.set.empty() || !change.children.empty())
            entry.changes.push_back(std::move(change));
    }
}

}  // namespace oriel::scene
