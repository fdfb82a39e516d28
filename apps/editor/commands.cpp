#include "editor/commands.h"

#include "editor/space.h"

namespace oriel::editor {
namespace {

/// All of it, or if it throws, none.
void in_one_step(Document& document, const std::function<void()>& edit) {
    document.commit();
    try {
        edit();
    } catch (...) {
        document.cancel();
        throw;
    }
    document.commit();
}

void enclose(std::optional<Bounds>& all, const Entity& entity) {
    const dvec3 position = to_glm(entity.world_position());
    const std::vector<Entity> children = entity.children();
    for (const Entity& child : children) enclose(all, child);
    if (!entity.bounds() && !children.empty()) return;
    const Bounds own = entity.bounds().value_or(Bounds{plain(position - 1.0), plain(position + 1.0)});
    if (!all) all = own;
    all = {plain(glm::min(to_glm(all->min), to_glm(own.min))), plain(glm::max(to_glm(all->max), to_glm(own.max)))};
}

}  // namespace

void duplicate_selection(Document& document) {
    in_one_step(document, [&] {
        const std::vector<Entity> originals = document.selection.topmost();
        std::vector<std::string> names(originals.size());
        std::ranges::transform(originals, names.begin(), &Entity::name);
        names = document.unused_names(std::move(names));
        std::vector<Entity> copies;
        for (const Entity& original : originals) {
            copies.push_back(document.add_copy(original, original.parent(), "Duplicate"));
            copies.back().set_name(names[copies.size() - 1]);
        }
        document.selection.clear();
        for (const Entity& copy : copies) document.selection.add(copy);
    });
}

void delete_selection(Document& document) {
    in_one_step(document, [&] {
        const std::vector<Entity> doomed = document.selection.topmost();
        document.selection.clear();
        for (const Entity& entity : doomed) document.remove(entity);
    });
}

void reparent_selection(Document& document, const std::optional<Entity>& parent) {
    in_one_step(document, [&] {
        for (const Entity& entity : document.selection.topmost()) document.reparent(entity, parent);
    });
}

void hide_selection(Document& document) {
    if (!document.selection.lead()) return;
    const bool shows = !document.selection.lead()->visible();
    in_one_step(document, [&] {
        for (const Entity& entity : document.selection.topmost()) {
            document.change(entity, shows ? "Show" : "Hide", [&](Entity& changed) { changed.set_visible(shows); });
        }
    });
}

void select_all(Document& document) {
    for (const Row& row : document.rows()) document.selection.add(row.entity);
}

void move_to_camera(Document& document, const Camera& camera) {
    const std::optional<Entity> entity = document.selection.lead();
    if (!entity) return;
    const dmat4 world = glm::translate(dmat4(1), to_glm(camera.position)) * glm::mat4_cast(to_glm(camera.rotation));
    const Transform local = transform_of(parent_from_world(*entity) * world);
    in_one_step(document, [&] {
        document.change(*entity, "Move to the view",
                        [&](Entity& moved) { moved.set_position(local.position).set_rotation(local.rotation); });
    });
}

std::optional<Bounds> bounds_to_frame(const Document& document) {
    if (!document.selection.lead()) return document.scene().bounds();
    std::optional<Bounds> all;
    for (const Entity& entity : document.selection.topmost()) enclose(all, entity);
    return all;
}

}  // namespace oriel::editor
