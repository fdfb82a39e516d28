#include "editor/commands.h"

#include "editor/choices.h"
#include "editor/graph_text.h"
#include "editor/keyframes.h"
#include "editor/space.h"

namespace oriel::editor {
namespace {

/// Calls `visit` with each material in an entity's JSON that gives values to a graph's parameters.
void for_each_graph_material(Json& json, const std::function<void(Json&)>& visit) {
    if (json.contains("graph") && json.contains("parameters")) return visit(json);
    if (!json.is_structured()) return;
    for (const auto& [key, inner] : json.items()) {
        if (key != "metadata" && key != "changes") for_each_graph_material(inner, visit);
    }
}

void replace_names(Json& json, const std::set<std::string>& keys, const std::map<std::string, std::string>& renamed) {
    for (const auto& [key, value] : json.items()) {
        if (value.is_structured()) replace_names(value, keys, renamed);
        if (value.is_string() && keys.contains(key) && renamed.contains(value)) value = renamed.at(value);
    }
}

/// Replaces the names that scatters, splines and monitors give under some keys.
void follow_names(Document& document, const std::set<std::string>& keys,
                  const std::map<std::string, std::string>& renamed) {
    for (const Row& row : std::vector(document.rows())) {
        if (row.kind != Kind::scatter && !row.entity.has_component("spline") && !row.entity.has_component("capture"))
            continue;
        const Json before = live_json(row.entity);
        Json after = before;
        for (const char* part : {"scatter", "spline", "capture"}) {
            if (after.contains(part)) replace_names(after[part], keys, renamed);
        }
        if (after != before) document.change_keys(row.entity, "Rename", before, after);
    }
}

}  // namespace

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

void add_copies(Document& document, const std::vector<Entity>& originals, std::string_view label, bool keeps_parents) {
    in_one_step(document, [&] {
        std::vector<std::string> names(originals.size());
        std::ranges::transform(originals, names.begin(), &Entity::name);
        names = document.unused_names(std::move(names));
        std::vector<Entity> copies;
        for (const Entity& original : originals) {
            copies.push_back(document.add_copy(original, keeps_parents ? original.parent() : std::nullopt, label));
            copies.back().set_name(names[copies.size() - 1]);
        }
        document.selection.clear();
        for (const Entity& copy : copies) document.selection.add(copy);
    });
}

void duplicate_selection(Document& document) {
    add_copies(document, document.selection.topmost(), "Duplicate", true);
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
        document.move(*entity, "Move to the view",
                      [&](Entity& moved) { moved.set_position(local.position).set_rotation(local.rotation); });
    });
}

void key_selection(Document& document, const std::vector<std::string>& properties) {
    const std::vector<Entity> entities(document.selection.all().begin(), document.selection.all().end());
    in_one_step(document, [&] {
        document.change_all(entities, "Set a key", [&](Entity& entity) {
            const Json before = live_json(entity);
            Json after = before;
            for (const std::string& property : properties)
                set_keyframe(after, property, document.seconds(), live_value(entity, property));
            document.update_keys(entity, before, std::move(after));
        });
    });
}

void follow_renamed_paint(Document& document, const std::vector<std::string>& before,
                          const std::vector<std::string>& after) {
    if (before == after || before.size() != after.size()) return;
    const std::vector<std::string> known = names_for("/spline/paint/layer", document, {}, {});
    std::map<std::string, std::string> renamed;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (std::ranges::count(known, before[i]) == 0 && std::ranges::count(before, after[i]) == 0)
            renamed[before[i]] = after[i];
    }
    follow_names(document, {"layer", "paint"}, renamed);
}

void follow_renamed_entity(Document& document, const std::string& before, const std::string& after) {
    const auto keeps_name = [&](const Row& row) { return row.entity.name() == before; };
    if (before.empty() || after.empty() || before == after || std::ranges::any_of(document.rows(), keeps_name)) return;
    follow_names(document, {"above_water", "on_water", "meshes", "camera"}, {{before, after}});
}

void rename_parameter(Document& document, const MaterialGraph& graph, const std::string& from, const std::string& to) {
    Json renamed = parse_with_comments(graph.text());
    graph::rename(renamed, from, to);
    // An entity shows and takes only the values that its graph has names for.
    Json with_both = renamed;
    with_both["parameters"][from] = renamed["parameters"][to];
    in_one_step(document, [&] {
        document.change_graph(graph, with_both.dump());
        for (const Row& row : std::vector(document.rows())) {
            const std::vector<MaterialGraph> graphs = row.entity.material_graphs();
            if (std::ranges::count(graphs, graph) == 0) continue;
            Json json = Json::parse(row.entity.to_json());
            bool changed = false;
            for_each_graph_material(json, [&](Json& material) {
                Json& values = material["parameters"];
                if (!values.contains(from) || (graphs.size() > 1 && material["graph"] != graph.file().string())) return;
                values[to] = Json(values[from]);
                values.erase(from);
                changed = true;
            });
            if (changed)
                document.change(row.entity, "Change graph", [&](Entity& user) { document.update(user, json.dump()); });
        }
        document.change_graph(graph, graph::to_text(renamed));
    });
}

}  // namespace oriel::editor
