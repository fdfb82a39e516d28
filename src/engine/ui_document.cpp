#include <oriel/ui.h>

#include <algorithm>

#include "base/field_io.h"
#include "base/spelling.h"
#include "engine/internals.h"
#include "proxy/components/effects.h"
#include "proxy/overlays.h"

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

/// `effects` are those of the entity, or a copy.
auto& element_in(auto& effects, const Entity& entity, std::string_view id) {
    const auto label = [&] { return Internals::world(entity).label(Internals::index(entity)); };
    if (!effects.ui) fail("{} has no component \"ui\"", label());
    if (id.empty()) return effects.ui->root;
    std::vector<std::string> others;
    auto* found = search(effects.ui->root, id, others);
    if (found == nullptr) fail("{} has no UI element \"{}\"; {}", label(), id, suggest(id, others));
    return *found;
}

const Effects& document_effects(const Entity& entity) {
    return effects_of(Internals::world(entity), Internals::index(entity));
}

void change_element(const Entity& entity, std::string_view id, const std::function<void(UiElement&)>& change) {
    change_effects(Internals::world(entity), Internals::index(entity),
                   [&](Effects& effects) { change(element_in(effects, entity, id)); });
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
    const Effects& effects = document_effects(entity_);
    if (&element_in(effects, entity_, id) == &element_in(effects, entity_, "")) {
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
    return get_field(table_of<UiElement>(), &element_in(document_effects(entity_), entity_, id), field);
}

std::optional<UiBox> UiDocument::box(std::string_view id) const {
    const Effects& effects = document_effects(entity_);
    const std::string& own = element_in(effects, entity_, id).id;
    const std::vector<UiArea>& areas = effects.overlays->areas;
    const auto found = std::ranges::find(areas, own, &UiArea::id);
    if (found == areas.end()) return std::nullopt;
    return UiBox{found->corner.x, found->corner.y, found->size.x, found->size.y};
}

}  // namespace oriel::inline v1
