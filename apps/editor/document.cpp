#include "editor/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "editor/keyframes.h"
#include "editor/space.h"

namespace oriel::editor {
namespace {

/// The files that `Scene::save` makes are named by their content, and are never written over.
bool has_own_file(const MaterialGraph& graph) {
    return !graph.file().empty() && graph.file().parent_path().extension() != ".assets";
}

/// The earliest time if there is no such file.
fs::file_time_type time_of(const fs::path& file) {
    std::error_code missing;
    return fs::last_write_time(file, missing);
}

bool file_has_comments(const fs::path& file) {
    if (std::error_code missing; !fs::is_regular_file(file, missing)) return false;
    std::ifstream stream(file);
    return has_comments(std::string(std::istreambuf_iterator<char>(stream), {}));
}

/// Whether two of its axes are not at right angles.
bool has_shear(const dmat4& matrix) {
    constexpr double max_cosine = 1e-4;
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 one(matrix[axis]);
        const dvec3 other(matrix[(axis + 1) % 3]);
        if (std::abs(glm::dot(one, other)) > max_cosine * glm::length(one) * glm::length(other)) return true;
    }
    return false;
}

auto row_of(const Entity& entity) {
    return std::tuple(entity.name(), kind_of(entity), entity.visible());
}

}  // namespace

Document::Document(Scene scene, fs::path file, SceneOptions options)
    : scene_(std::move(scene)), file_(std::move(file)), file_time_(time_of(file_)), options_(std::move(options)) {
    note_change(true);
    id_ = revision_;
}

void Document::note_change(bool of_rows) {
    static std::uint64_t last_revision = 0;
    revision_ = ++last_revision;
    if (!of_rows) return;
    rows_revision_ = revision_;
    rows_.reset();
    selection.forget_the_dead();
}

void Document::list(const Entity& entity, int depth, bool visible) {
    const std::size_t index = rows_->size();
    visible = visible && entity.visible();
    rows_->push_back({entity, label_of(entity), kind_of(entity), depth, 0, visible});
    for (const Entity& child : entity.children()) list(child, depth + 1, visible);
    (*rows_)[index].end = rows_->size();
}

const std::vector<Row>& Document::rows() {
    if (!rows_) {
        rows_.emplace();
        for (const Entity& root : scene_.roots()) list(root, 0, true);
    }
    return *rows_;
}

void Document::set_seconds(double seconds) {
    scene_.set_time(seconds);
    seconds_ = seconds;
}

Document::Cell Document::cell_of(const Entity& entity) {
    Cell& cell = cells_[entity];
    if (!cell) cell = std::make_shared<Entity>(entity);
    return cell;
}

void Document::change_all(std::span<const Entity> entities, std::string_view label,
                          const std::function<void(Entity&)>& edit) {
    std::vector<std::pair<Entity, EntitySnapshot>> before;
    bool changes_rows = false;
    const std::size_t recorded = history_.open_size();
    const std::uint64_t rows_revision = rows_revision_;
    // An update that replaces a nested scene records swaps of its own, and the step takes the label of the first.
    label_ = label;
    try {
        for (Entity entity : entities) {
            before.emplace_back(entity, entity.snapshot());
            const auto row = row_of(entity);
            edit(entity);
            changes_rows |= row != row_of(entity);
        }
    } catch (...) {
        for (auto& [entity, snapshot] : before) entity.restore(snapshot);
        history_.take_back_to(recorded);
        if (rows_revision_ != rows_revision) note_change(true);
        throw;
    }
    for (const auto& [entity, snapshot] : before) {
        if (!held_entities_.insert(entity).second) continue;
        history_.record(label, [cell = cell_of(entity), other = snapshot]() mutable {
            cell->restore(std::exchange(other, cell->snapshot()));
            if (cell->probe()) cell->bake_probe();
        });
    }
    note_change(changes_rows);
}

void Document::move(std::span<const Entity> entities, std::string_view label,
                    const std::function<void(Entity&)>& edit) {
    change_all(entities, label, [&](Entity& entity) {
        const auto [known, is_new] = has_tracks_.try_emplace(entity);
        if (is_new) known->second = entity.to_json().find(R"("tracks")") != std::string::npos;
        if (!known->second) return edit(entity);
        const Json before = live_json(entity);
        edit(entity);
        Json after = before;
        write_transform(entity.transform(), after);
        update_keys(entity, before, std::move(after));
    });
}

void Document::update_keys(Entity& entity, const Json& before, Json after) {
    const auto is_edited = [&](const char* pointer) { return value_at(before, pointer) != value_at(after, pointer); };
    Transform transform = entity.transform();
    if (is_edited("/position")) transform.position = plain(vector_of(after.value("position", json_of(dvec3(0)))));
    key_changes(before, after, seconds_);
    if (!after.contains("tracks")) {
        update(entity, after.dump()).set_transform(transform);
        return;
    }
    write_transform(transform, after);
    keep_own_values(entity, after);
    update(entity, after.dump());
}

void Document::change_surroundings(const std::string& json) {
    const std::string before = scene_.to_json();
    try {
        scene_.update(json, folder(), options_for_update(false));
    } catch (const Error&) {
        // A file that was missing already must not block the other settings.
        if (surroundings_load()) throw;
        scene_.update(json, folder(), options_for_update(true));
    }
    if (!std::exchange(holds_surroundings_, true)) {
        history_.record("Change settings", [this, other = before]() mutable {
            std::string present = scene_.to_json();
            scene_.update(other, folder(), options_for_update(true));
            other = std::move(present);
        });
    }
    note_change(false);
}

void Document::change_graph(MaterialGraph graph, const std::string& json) {
    if (std::exchange(held_graph_, graph) != graph) {
        history_.record("Change graph",
                        [graph, other = graph.text()]() mutable { graph.update(std::exchange(other, graph.text())); });
    }
    const bool is_known = std::ranges::count(edited_graphs_, graph, &EditedGraph::graph) > 0;
    if (!is_known && has_own_file(graph)) edited_graphs_.push_back({graph, graph.text(), time_of(graph.file())});
    graph.update(json);
    note_change(false);
}

Document::Place Document::place_of(const Entity& entity) {
    const std::optional<Entity> parent = entity.parent();
    if (!parent) return {};
    const std::vector<Entity> siblings = parent->children();
    return {cell_of(*parent), std::size_t(std::ranges::find(siblings, entity) - siblings.begin())};
}

void Document::put(Entity entity, const Place& place) {
    entity.set_parent({});
    if (!place.parent) return;
    std::vector<Entity> siblings = place.parent->children();
    entity.set_parent(*place.parent);
    // A new child goes last.
    for (std::size_t i = place.index; i < siblings.size(); ++i) siblings[i].set_parent({}).set_parent(*place.parent);
}

Document::Subtree Document::take_away(Entity entity) {
    Subtree subtree{cell_of(entity), entity.snapshot()};
    const std::vector<Entity> children = entity.children();
    subtree.children.resize(children.size());
    for (std::size_t i = children.size(); i-- > 0;) subtree.children[i] = take_away(children[i]);
    cells_.erase(entity);
    entity.destroy();
    return subtree;
}

Entity Document::bring_back(const Subtree& subtree, const std::optional<Entity>& parent) {
    Entity entity = scene_.recreate(subtree.snapshot).set_parent(parent);
    *subtree.cell = entity;
    cells_[entity] = subtree.cell;
    for (const Subtree& child : subtree.children) bring_back(child, entity);
    return entity;
}

History::Swap Document::existence_swap(const Entity& entity) {
    return [this, cell = cell_of(entity), gone = Subtree(), place = Place()]() mutable {
        if (cell->alive()) {
            place = place_of(*cell);
            gone = take_away(*cell);
        } else {
            put(bring_back(std::exchange(gone, {}), {}), place);
        }
    };
}

Entity Document::copy_tree(const Entity& original, const std::optional<Entity>& parent) {
    const Entity entity = scene_.create().set_parent(parent).restore(original.snapshot());
    for (const Entity& child : original.children()) copy_tree(child, entity);
    return entity;
}

Entity Document::add_copy(const Entity& original, const std::optional<Entity>& parent, std::string_view label) {
    const Entity entity = copy_tree(original, parent);
    history_.record(label, existence_swap(entity));
    note_change(true);
    return entity;
}

void Document::remove(const Entity& entity) {
    History::Swap swap = existence_swap(entity);
    swap();
    history_.record("Delete", std::move(swap));
    note_change(true);
}

void Document::reparent(const Entity& entity, const std::optional<Entity>& parent) {
    if (entity.parent() == parent) return;
    for (std::optional<Entity> above = parent; above; above = above->parent()) {
        if (above == entity) throw Error(fmt::format("\"{}\" cannot lie under itself", label_of(entity)));
    }
    const dmat4 world_from_new = parent ? to_glm(parent->world_matrix()) : dmat4(1);
    if (glm::determinant(world_from_new) == 0) throw Error(fmt::format("\"{}\" has a scale of 0", label_of(*parent)));
    const dmat4 new_from_entity = glm::inverse(world_from_new) * to_glm(entity.world_matrix());
    if (has_shear(new_from_entity)) {
        throw Error(
            fmt::format("\"{}\" would be deformed there, since it is turned against a parent whose scale is "
                        "uneven; make that scale even first",
                        label_of(entity)));
    }
    const Transform local = transform_of(new_from_entity);
    const dmat4 new_from_old = glm::inverse(world_from_new) * world_from_parent(entity);
    change(entity, "Reparent", [&](Entity& moved) { change_space(moved, local, new_from_old); });

    const Place last{parent ? cell_of(*parent) : nullptr, std::numeric_limits<std::size_t>::max()};
    History::Swap swap = [this, cell = cell_of(entity), other = last]() mutable {
        put(*cell, std::exchange(other, place_of(*cell)));
    };
    swap();
    history_.record("Reparent", std::move(swap));
    note_change(true);
}

std::vector<std::string> Document::unused_names(std::vector<std::string> names) {
    std::set<std::string> taken;
    for (const Row& row : rows()) taken.insert(row.label);
    std::map<std::string, int> last_numbers;
    for (std::string& name : names) {
        if (name.empty()) continue;
        const std::size_t last = name.find_last_not_of("0123456789");
        const bool is_numbered = last != std::string::npos && name[last] == ' ' && last + 1 < name.size();
        const std::string stem = is_numbered ? name.substr(0, last) : name;
        int& number = last_numbers.try_emplace(stem, 1).first->second;
        while (!taken.insert(name).second) name = fmt::format("{} {}", stem, ++number);
    }
    return names;
}

void Document::commit() {
    // A bake is too slow to follow a drag.
    for (Entity entity : std::exchange(held_entities_, {})) {
        if (!entity.alive() || !entity.probe()) continue;
        entity.bake_probe();
        note_change(false);
    }
    held_graph_.reset();
    has_tracks_.clear();
    holds_surroundings_ = false;
    history_.commit();
}

void Document::cancel() {
    history_.cancel();
    commit();
    note_change(true);
}

void Document::undo() {
    commit();
    history_.undo();
    note_change(true);
}

void Document::redo() {
    commit();
    history_.redo();
    note_change(true);
}

std::optional<fs::path> Document::outdated_file() const {
    if (fs::exists(file_) && time_of(file_) != file_time_) return file_;
    for (const EditedGraph& edited : edited_graphs_) {
        fs::path file = edited.graph.file();
        if (edited.is_due() && fs::exists(file) && time_of(file) != edited.file_time) return file;
    }
    return {};
}

bool Document::is_renamed_by(const fs::path& file) const {
    return !file_.empty() && fs::weakly_canonical(file) != fs::weakly_canonical(file_);
}

std::optional<fs::path> Document::commented_file(const fs::path& file) const {
    if (file_has_comments(file)) return file;
    for (const EditedGraph& edited : edited_graphs_) {
        if (!edited.is_due() || is_renamed_by(file) || has_comments(edited.graph.text())) continue;
        if (file_has_comments(edited.graph.file())) return edited.graph.file();
    }
    return {};
}

void Document::save(const fs::path& file) {
    commit();
    const bool is_renamed = is_renamed_by(file);
    for (EditedGraph& edited : edited_graphs_) {
        if (is_renamed || !edited.is_due()) continue;
        edited.graph.save(edited.graph.file());
        edited = {edited.graph, edited.graph.text(), time_of(edited.graph.file())};
    }
    scene_.save(file);
    for (EditedGraph& edited : edited_graphs_) edited.is_copied |= edited.is_due();
    file_ = fs::absolute(file);
    file_time_ = time_of(file_);
    saved_state_ = history_.state();
    note_change(false);
}

}  // namespace oriel::editor
