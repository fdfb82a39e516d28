// The life of the open document: loading, importing, playing, saving and closing.
#pragma once

#include <deque>
#include <list>

#include "editor/clipboard.h"
#include "editor/dialogs.h"
#include "editor/loading.h"
#include "editor/messages.h"
#include "editor/recovery.h"

namespace oriel::editor {

struct WorkspaceOptions {
    fs::path recovery_folder;  ///< If empty, nothing is kept for recovery.
    /// Where version 0.1 kept unsaved work. That work names files by relative paths, so it is offered from there.
    fs::path former_recovery_folder;
    SceneOptions loading;       ///< For every load and edit.
    fs::path viewpoint_folder;  ///< If empty, no viewpoint is remembered.
};

class Workspace {
public:
    using Action = std::function<void()>;

    /// Starts with a new scene.
    explicit Workspace(WorkspaceOptions options);

    /// The document that is shown and edited. In play mode, that is the copy.
    Document& document() { return played_ ? *played_ : *original_; }
    const Document& original() const { return *original_; }
    /// A number that changes when another scene is opened.
    std::uint64_t opened_count() const { return opened_count_; }

    /// Queues an action for between two frames of the interface, when nothing refers to the document. Actions run in
    /// order, and what they throw is reported.
    void later(Action action) { actions_.push_back(std::move(action)); }
    /// Runs actions for as long as `may_run` holds, and takes in what has loaded. Returns whether anything happened.
    bool advance(const std::function<bool()>& may_run);

    /// Runs an action once unsaved changes have been saved or given up.
    void after_closing(const Action& action);
    void start_new();
    void open(const fs::path& file);
    /// Asks about what a crash has left of this file, or with an empty path, of any.
    void offer_recovery(const fs::path& file);
    void save(const Action& then = {});
    void save_as(const Action& then = {});
    void quit();
    bool has_quit() const { return has_quit_; }
    /// Saves a recovery copy now, before an exit that the user did not choose.
    void keep_for_recovery() { recovery_.flush(*original_); }

    /// Adds an entity from the text of a scene file, moved by `offset`, and selects it.
    void insert(const std::string& name, const std::string& entity_json, const Vec3& offset);
    /// A model is inserted, an environment is set, and a scene is opened.
    void import(const fs::path& file, const Vec3& place);

    /// Copies the selection, and returns the text for the clipboard.
    std::string copy();
    /// Adds the entities of the clipboard's text at the top level, and selects them.
    void paste(const std::string& text);

    const WorkspaceOptions& options() const { return options_; }

    bool is_playing() const { return played_ != nullptr; }
    std::uint64_t play_count() const { return play_count_; }
    void play();
    void stop() { played_.reset(); }

    /// A load, and what is done with its scene.
    struct Task {
        std::string title;
        Loading::Load load;
        std::function<void(const Scene&)> take;
        bool replaces_document = false;
        Action afterwards;  ///< Runs after the load, even if that fails.
    };
    struct Job : Task {
        Job(const Task& task, const SceneOptions& options) : Task(task), loading(title, load, options) {}

        Loading loading;
    };
    std::list<Job>& jobs() { return jobs_; }

    Messages messages;
    Dialogs dialogs;

private:
    void show(const Scene& scene, const fs::path& file);
    void start(const Task& task);
    void finish(Job& job);
    void offer_to_allow(const Folders& folders, const Action& retry);
    void report_new_warnings(const Scene& scene, const std::vector<std::string>& known);
    void report_opened_scene();
    void save_unless_comments_are_lost(const fs::path& file, const Action& then);
    void save_to(const fs::path& file, const Action& then);

    WorkspaceOptions options_;
    std::unique_ptr<Document> original_;
    std::unique_ptr<Document> played_;
    Recovery recovery_;
    std::deque<Action> actions_;
    std::list<Job> jobs_;
    std::optional<Copied> copied_;
    std::deque<Question> offers_;  ///< They wait until no other dialog is open.
    std::uint64_t opened_count_ = 0;
    std::uint64_t play_count_ = 0;
    bool has_quit_ = false;
};

/// The extensions of each kind of file.
const std::vector<std::string>& image_extensions();
const std::vector<std::string>& environment_extensions();

}  // namespace oriel::editor
