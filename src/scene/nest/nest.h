// A nested scene: the entities of another scene file, placed as the descendants of one entity, its holder.
//
// The file is read into a prefab, whose items are placed in order and taken away in reverse. While an item is placed,
// its entity is all the state there is. While it is not, an edit holds whatever differs from the prefab.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "asset/content_cache.h"
#include "asset/load_options.h"
#include "scene/assets/texture_files.h"
#include "scene/io/census.h"
#include "scene/io/entity_entry.h"
#include "scene/world/entity_snapshot.h"

namespace oriel::scene {

/// An entity with its descendants, as a value.
struct EntityTree {
    EntitySnapshot snapshot;
    std::vector<EntityTree> children;
};

/// The entities of a scene file, each before its children. Those of the scenes that it nests are among them, unless
/// they are streamed.
struct Prefab {
    static constexpr uint no_item = ~0u;

    struct Item {
        EntitySnapshot snapshot;
        uint parent = no_item;
        std::string step;  // its part of a path: its name, and unless it is the first sibling of that name, a number
    };

    std::uint64_t id = 0;  // unique in the process
    std::vector<Item> items;
    Tallies tallies;
    std::set<std::filesystem::path> files;  // its own and all that it nests, in canonical form
    std::vector<std::shared_ptr<const FlatModel>> models;
    std::vector<std::string> warnings;

    std::string path_of(uint item) const;
};

/// How one item of a prefab differs in one placement.
struct NestEdit {
    std::string path;
    EntitySnapshot original;
    std::optional<EntitySnapshot> state;  // absent if the entity is removed
    std::vector<EntityTree> added;        // children
};

/// What all the files of one load share, for as long as anything holds it.
struct SharedAssets {
    using Version = std::pair<std::filesystem::path, FileStamp>;

    explicit SharedAssets(const std::filesystem::path& confine_to)
        : textures(std::make_shared<TextureFiles>(confine_to)) {}

    std::shared_ptr<TextureFiles> textures;
    WeakCache<Version, ModelAsset> models;
    WeakCache<Version, Prefab> prefabs;
};

/// Where a file is loaded, among the files that nest it.
struct NestScope {
    std::vector<std::filesystem::path> chain;  // from the outermost file to this one, in canonical form
    std::shared_ptr<SharedAssets> assets;      // null stands for new ones
};

/// How the file that names a nested scene was loaded.
struct NestContext {
    LoadOptions options;  // without its functions
    NestScope scope;
};

/// The record of a nested scene in its holder. A shared one is never changed.
struct Nest {
    std::filesystem::path file;  // absolute
    std::optional<StreamEntry> stream;
    std::string place;  // of the holder's keys, for errors
    std::shared_ptr<const NestContext> context;
    /// The changes that the holder's keys give, with absolute paths, until the file is first read.
    std::shared_ptr<const std::vector<ChangeEntry>> unread;

    std::shared_ptr<const Prefab> prefab;                   // null while the scene is streamed out
    uint placed = 0;                                        // how many of the prefab's items have been placed
    std::map<uint, std::shared_ptr<const NestEdit>> edits;  // by item of the latest prefab

    bool is_complete() const { return prefab && placed == prefab->items.size(); }
};

}  // namespace oriel::scene
