#include <oriel/ui.h>

#include <algorithm>

#include "base/field_io.h"
#include "base/spelling.h"
#include "engine/internals.h"
#include "scene/components/overlay/ui.h"
#include "scene/io/edit.h"

namespace oriel::inline v1 {
namespace {

template <class Element>
Element* search(Element& element, std::string_view id, std::vector<std::string>& others) {
    if (element.id == id) return &element;
    if (!element.id.empty()) others.push_back(element.id);
    for (Element& child : element.children) {
        if (Element* found = search(child, id, others)) return found;
    }
    return nullptr;
}

std::string label_of(const Entity& entity) {
    return Internals::world(entity).label(Internals::index(entity));
}

const scene::component::Ui& document_of(const Entity& entity) {
    const auto* ui = Internals::world(entity)[Internals::index(entity)].get<scene::component::Ui>();
    if (ui == nullptr) fail("{} has no component \"ui\"", label_of(entity));
    return *ui;
}

/// Finds an element under `root`, which is that of the entity's document or of a copy. An empty id gives the root.
template <class Element>
Element& element_in(Element& root, const Entity& entity, std::string_view id) {
    std::vector<std::string> others;
    Element* found = id.empty() ? &root : search(root, id, others);
    if (found == nullptr) fail("{} has no UI element \"{}\"; {}", label_of(entity), id, suggest(id, others));
    return *found;
}

void change_element(const Entity& entity, std::string_view id, const std::function<void(UiElement&)>& change) {
    document_of(entity);  // throws if the component has been removed
    const auto edit = [&](scene::ComponentEntries& entries) {
        change(element_in(entries.open<scene::component::Ui>().root, entity, id));
    };
    scene::edit_component(Internals::world(entity), Internals::index(entity), scene::component::Ui::component_type,
                          edit);
}

void erase_within(UiElement& element, std::string_view id) {
    std::erase_if(element.children, [&](const UiElement& child) { return child.id == id; });
    for (UiElement& child : element.children) erase_within(child, id);
}

}  // namespace

UiDocument::UiDocument(const Entity& entity) : entity_(entity) {
    if (!entity_.has_component("ui")) entity_.add_component("ui");
}

UiDocument& UiDocument::add(std::string_view parent, std::string_view type, std::string_view id) {
    if (id.empty()) fail("a UI element that code adds needs an id");
    change_element(entity_, parent, [&](UiElement& element) {
        set_field(table_of<UiElement>(), &element.children.emplace_back(UiElement{.id = std::string(id)}), "type",
                  type);
    });
    return *this;
}

UiDocument& UiDocument::remove(std::string_view id) {
    if (const UiElement& root = document_of(entity_).root; &element_in(root, entity_, id) == &root) {
        fail("the root of a UI document cannot be removed; remove the component \"ui\"");
    }
    change_element(entity_, "", [&](UiElement& root) { erase_within(root, id); });
    return *this;
}

UiDocument& UiDocument::set(std::string_view id, std::string_view field, std::string_view value) {
    change_element(entity_, id, [&](UiElement& element) { set_field(table_of<UiElement>(), &element, field, value); });
    return *this;
}

UiDocument& UiDocument::set_number(std::string_view id, std::string_view field, double value) {
    return set(id, field, fmt::format("{}", value));
}

std::string UiDocument::get(std::string_view id, std::string_view field) const {
    return get_field(table_of<UiElement>(), &element_in(document_of(entity_).root, entity_, id), field);
}

std::optional<UiBox> UiDocument::box(std::string_view id) const {
    const scene::component::Ui& ui = document_of(entity_);
    const auto found = std::ranges::find(ui.areas, element_in(ui.root, entity_, id).id, &scene::UiArea::id);
    if (found == ui.areas.end()) return std::nullopt;
    return UiBox{found->corner.x, found->corner.y, found->size.x, found->size.y};
}

}  // namespace oriel::inline v1
