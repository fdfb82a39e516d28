// A component type: all that the scene, its files, the renderer's extraction and editors know of one kind of component.
// define_component.h makes one from a struct, and component_types.cpp lists them all.
#pragma once

#include <any>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/fields.h"
#include "proxy/component_proxy.h"
#include "proxy/ids.h"

namespace oriel::scene {

class ComponentExtractor;
class MaterialLoader;
class SavedFiles;
struct Channel;
struct MeshRenderer;

/// The most that the components of one type may add up to in a scene file.
struct ComponentLimit {
    std::string_view things;  // what messages call them, in the plural; empty if there is no limit
    double most = 0;
    bool counts_hidden = false;  // hidden entities count too
};

/// An entity that an editor offers to add.
struct ComponentPreset {
    std::string_view menu;
    std::string_view name;
    std::string_view entity_json;
};

/// How editors show a component. The members are those of ComponentDescription in oriel/components.h.
struct EditorHints {
    std::string_view icon;
    bool has_size_box = false;
    std::string_view starter_json = "{}";
    std::span<const ComponentPreset> presets;
};

/// The part of a component type that is plain data.
struct ComponentInfo {
    std::string_view key;  // in an entity of a scene file
    std::string_view help;
    ComponentLimit limit;
    bool has_object_id = false;         // the id output shows the component as an object of its own
    bool stays_on_placeholder = false;  // the component still works when its entity's files cannot be loaded
    uint nested_levels = 0;             // how many levels of children its own keys may hold
    EditorHints editor;
};

/// Where a component is being loaded from.
struct ComponentSource {
    std::string place;  // of the component's key; errors begin with it
    const std::filesystem::path& folder;
    const std::filesystem::path& confine_to;
    MaterialLoader& materials;
};

/// An "entry" is a component as a scene file holds it. A "value" is the loaded, immutable component of a living entity.
struct ComponentType : ComponentInfo {
    const FieldTable& (*table)() = nullptr;
    /// Returns the struct that `table` describes, and first gives an empty entry its defaults.
    void* (*open)(std::any& entry) = nullptr;
    const void* (*read)(const std::any& entry) = nullptr;
    /// How much an entry adds toward `limit`.
    double (*count)(const std::any& entry) = nullptr;

    /// Checks an entry and loads its assets. `earlier` is the value that it replaces, or null.
    std::shared_ptr<const void> (*load)(const std::any& entry, const ComponentSource& source,
                                        const void* earlier) = nullptr;
    /// The entry that loads as this value. Errors name `label`, that of the entity.
    std::any (*describe)(const void* value, const std::string& label, SavedFiles& files) = nullptr;

    // Each of the following is null for a type that does not need it.

    /// A rough box around the component in the world. Framing uses it in a world that has no geometry.
    Box (*bounds)(const void* value, const dmat4& world_from_entity) = nullptr;
    /// Makes geometry for one entity, which then has no other.
    MeshRenderer (*make_geometry)(const void* value) = nullptr;
    /// What command::SetComponent gives the renderer.
    ComponentProxy (*proxy)(const std::shared_ptr<const void>& value) = nullptr;
    /// Replaces `proxy` for a component that has commands of its own.
    std::unique_ptr<ComponentExtractor> (*make_extractor)(WorldId world, Channel& channel) = nullptr;

    bool is_extracted() const { return proxy != nullptr || make_extractor != nullptr; }
};

/// The built-in types, in the order in which scene files are written.
std::span<const ComponentType* const> component_types();

/// Returns null if no built-in type has this key.
const ComponentType* find_component_type(std::string_view key);

}  // namespace oriel::scene
