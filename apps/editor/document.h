// A scene that is being edited. Every change goes through here, and so can be undone.
#pragma once

#include <map>

#include "editor/history.h"
#include "editor/json.h"
#include "editor/kinds.h"
#include "editor/refused_folders.h"
#include "editor/selection.h"

namespace oriel::editor {

namespace fs = std::filesystem;

/// An entity in the order of the outliner: parents before their children.
struct Row {
    Entity entity;
    std::string label;
    Kind kind = Kind::group;
    int depth = 0;
    std::size_t end = 0;  ///< The row after its last descendant.
    bool visible = true;  ///< With all its ancestors.
};

class Draft;

class Document {
public:
    /// Edits load their files with `options`.
    explicit Document(Scene scene = {}, fs::path file = {}, SceneOptions options = {});
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// A number that no other document has.
    std::uint64_t id() const { return id_; }
    const Scene& scene() const { return scene_; }
    /// The scene's file, which is empty until the document is saved.
    const fs::path& file() const { return file_; }
    /// The folder that relative paths start from.
    fs::path folder() const { return file_.empty() ? fs::current_path() : file_.parent_path(); }

    /// A number that changes with every edit that changes the picture. No two documents share a value.
    std::uint64_t revision() const { return revision_; }
    /// A number that changes when `rows` does.
    std::uint64_t rows_revision() const { return rows_revision_; }
    const std::vector<Row>& rows();

    /// The entities that could not be loaded.
    std::vector<Entity> placeholders();
    /// Tries to load the placeholders again. That changes none of their keys, and is a step to undo only for a nested
    /// scene.
    void reload_placeholders();

    const SceneOptions& options() const { return options_; }
    /// Lets models read in these folders too, and loads the placeholders again.
    void allow(const Folders& folders);
    /// The folders that models were not allowed to read. Each is returned once, until `forget_refusals`.
    Folders take_refused();
    void note_refused(const fs::path& folder) { refused_.add(folder); }
    void forget_refusals() { reported_folders_.clear(); }

    /// The clock is neither saved nor undone.
    double seconds() const { return seconds_; }
    void set_seconds(double seconds);

    // Edits join one step to undo until `commit` is called. An edit that throws has changed nothing.
    void change(const Entity& entity, std::string_view label, const std::function<void(Entity&)>& edit) {
        change_all({&entity, 1}, label, edit);
    }
    /// Changes each of several entities, or if one edit throws, none of them.
    void change_all(std::span<const Entity> entities, std::string_view label, const std::function<void(Entity&)>& edit);
    /// Changes transforms, as `change_all` does. Where a track drives one, that gets a key at the clock's time.
    void move(std::span<const Entity> entities, std::string_view label, const std::function<void(Entity&)>& edit);
    void move(const Entity& entity, std::string_view label, const std::function<void(Entity&)>& edit) {
        move({&entity, 1}, label, edit);
    }
    /// Gives an entity the keys of `after`, which is an edited copy of `before`, for use within `change`. The transform
    /// stays as it is unless the two differ in it. A value that a track drives gets a key at the clock's time.
    void update_keys(Entity& entity, const Json& before, Json after);
    /// `update_keys` as a change of its own.
    void change_keys(const Entity& entity, std::string_view label, const Json& before, const Json& after) {
        change(entity, label, [&](Entity& changed) { update_keys(changed, before, after); });
    }
    /// `Entity::update` with the document's options, for use within `change`. Only a placeholder may fail to load.
    Entity& update(Entity& entity, const std::string& json);
    /// Changes the settings and the environment, from the JSON that `Scene::update` takes.
    void change_surroundings(const std::string& json);
    void change_graph(MaterialGraph graph, const std::string& json);
    /// Adds a copy of an entity of any scene, with its descendants.
    Entity add_copy(const Entity& original, const std::optional<Entity>& parent, std::string_view label);
    void remove(const Entity& entity);
    /// Gives an entity another parent, and keeps its transform in the world. Throws if that would need a shear.
    void reparent(const Entity& entity, const std::optional<Entity>& parent);
    /// Returns the names, with a number added to each that an entity or an earlier name already has.
    std::vector<std::string> unused_names(std::vector<std::string> names);

    void commit();
    void cancel();
    void undo();
    void redo();
    const History& history() const { return history_; }

    bool is_modified() const { return history_.state() != saved_state_; }
    void mark_modified() { saved_state_.reset(); }
    /// A file that a save would replace, and that another program has written since it was read or saved.
    std::optional<fs::path> outdated_file() const;
    /// A file that a save to `file` would replace, and whose comments would be lost.
    std::optional<fs::path> commented_file(const fs::path& file) const;
    /// Writes the graphs that were edited to their own files, and then the scene. A scene that had another name keeps
    /// copies of them instead, from then on.
    void save(const fs::path& file);

    Selection selection;
    /// For each form that shows values which the library has refused, the names of those values, which a save leaves
    /// out.
    std::map<const Draft*, std::string> refused_edits;

private:
    /// A shared handle that follows an entity through being deleted and made again.
    using Cell = std::shared_ptr<Entity>;
    struct Subtree {
        Cell cell;
        EntitySnapshot snapshot;
        std::vector<Subtree> children;
    };
    struct Place {
        Cell parent;
        std::size_t index = 0;
    };

    /// A graph that has been edited, and that has a file of its own.
    struct EditedGraph {
        MaterialGraph graph;
        std::string file_text;
        fs::file_time_type file_time;
        bool is_copied = false;

        bool is_due() const { return !is_copied && graph.text() != file_text; }
    };

    SceneOptions options_for_update(bool placeholders);
    bool surroundings_load();
    bool is_renamed_by(const fs::path& file) const;
    Cell cell_of(const Entity& entity);
    Place place_of(const Entity& entity);
    static void put(Entity entity, const Place& place);
    Subtree take_away(Entity entity);
    Entity bring_back(const Subtree& subtree, const std::optional<Entity>& parent);
    History::Swap existence_swap(const Entity& entity);
    Entity copy_tree(const Entity& original, const std::optional<Entity>& parent);
    void list(const Entity& entity, int depth, bool visible);
    void note_change(bool of_rows);

    Scene scene_;
    fs::path file_;
    fs::file_time_type file_time_;
    SceneOptions options_;
    RefusedFolders refused_;
    Folders reported_folders_;
    History history_;
    std::string label_;  ///< Of the change that is being made.
    std::optional<std::uint64_t> saved_state_ = 0;
    std::map<Entity, Cell> cells_;
    std::vector<EditedGraph> edited_graphs_;
    double seconds_ = 0;

    // The things whose earlier state the open step has already recorded.
    std::set<Entity> held_entities_;
    std::optional<MaterialGraph> held_graph_;
    bool holds_surroundings_ = false;
    /// The entities that the open step has moved, and whether each has tracks.
    std::map<Entity, bool> has_tracks_;

    std::uint64_t id_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t rows_revision_ = 0;
    std::optional<std::vector<Row>> rows_;
};

}  // namespace oriel::editor
