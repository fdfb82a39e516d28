// Makes a ComponentType from a component's struct C, which declares:
//
//     using Entry = ...;                           the struct with the field table of its keys in a scene file
//     static const ComponentType component_type;   defined as `define_component<C>({...})`
//
// If C is or derives from its Entry, its paths are made absolute on loading and relative on saving, and the first two
// functions below are optional. The others always are.
//
//     static C load(Entry entry, const ComponentSource& source, const C* earlier);
//     Entry describe(const std::string& label, SavedFiles& files) const;
//     static double count(const Entry& entry);     if absent, each component counts as 1
//     Box bounds(const dmat4& world_from_entity) const;
//     MeshRenderer make_geometry() const;
//     static ComponentProxy proxy(const std::shared_ptr<const C>& self);
//     static std::unique_ptr<ComponentExtractor> make_extractor(WorldId world, Channel& channel);
//
// ComponentType says what each is for.
#pragma once

#include <type_traits>
#include <utility>

#include "scene/assets/texture_files.h"
#include "scene/components/component_type.h"
#include "scene/io/saved_files.h"

namespace oriel::scene {

/// The functions of a ComponentType, which take its entries and values without their types.
template <class C>
struct ErasedComponent {
    using Entry = typename C::Entry;
    static constexpr bool holds_entry = std::is_base_of_v<Entry, C>;

    static void* open(std::any& entry) {
        return entry.has_value() ? std::any_cast<Entry>(&entry) : &entry.emplace<Entry>();
    }

    static const void* read(const std::any& entry) { return std::any_cast<Entry>(&entry); }

    static double count([[maybe_unused]] const std::any& entry) {
        if constexpr (requires { &C::count; }) {
            return C::count(std::any_cast<const Entry&>(entry));
        } else {
            return 1;
        }
    }

    static std::shared_ptr<const void> load(const std::any& erased, const ComponentSource& source,
                                            [[maybe_unused]] const void* earlier) {
        auto entry = std::any_cast<Entry>(erased);
        if constexpr (holds_entry) resolve_files(table_of<Entry>(), &entry, source.folder, source.confine_to);
        if constexpr (requires { &C::load; }) {
            return std::make_shared<const C>(C::load(std::move(entry), source, static_cast<const C*>(earlier)));
        } else {
            return std::make_shared<const C>(C{std::move(entry)});
        }
    }

    static std::any describe(const void* value, [[maybe_unused]] const std::string& label, SavedFiles& files) {
        const C& component = *static_cast<const C*>(value);
        if constexpr (requires { &C::describe; }) {
            return component.describe(label, files);
        } else {
            Entry entry = component;
            files.refer_to_files(entry);
            return entry;
        }
    }

    static Box bounds(const void* value, const dmat4& world_from_entity) {
        return static_cast<const C*>(value)->bounds(world_from_entity);
    }

    static ComponentProxy proxy(const std::shared_ptr<const void>& value) {
        return C::proxy(std::static_pointer_cast<const C>(value));
    }
};

template <class C>
constexpr ComponentType define_component(const ComponentInfo& info) {
    using Erased = ErasedComponent<C>;
    ComponentType type{info};
    type.table = &table_of<typename C::Entry>;
    type.open = &Erased::open;
    type.read = &Erased::read;
    type.count = &Erased::count;
    type.load = &Erased::load;
    type.describe = &Erased::describe;
    if constexpr (requires { &C::bounds; }) type.bounds = &Erased::bounds;
    if constexpr (requires { &C::make_geometry; }) {
        type.make_geometry = [](const void* value) { return static_cast<const C*>(value)->make_geometry(); };
    }
    if constexpr (requires { &C::proxy; }) type.proxy = &Erased::proxy;
    if constexpr (requires { &C::make_extractor; }) type.make_extractor = &C::make_extractor;
    return type;
}

}  // namespace oriel::scene
