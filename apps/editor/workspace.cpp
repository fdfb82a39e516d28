#include "editor/workspace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "editor/commands.h"
#include "editor/json.h"
#include "editor/presets.h"
#include "editor/schema.h"
#include "editor/splines.h"

namespace oriel::editor {
namespace {

std::vector<std::string> names_of(const Folders& folders) {
    std::vector<std::string> names;
    for (const fs::path& folder : folders) names.push_back(printable(folder.string()));
    return names;
}

}  // namespace

const std::vector<std::string>& image_extensions() {
    static const std::vector<std::string> extensions = {".png", ".jpg", ".jpeg", ".webp"};
    return extensions;
}

const std::vector<std::string>& environment_extensions() {
    static const std::vector<std::string> extensions = {".hdr", ".exr"};
    return extensions;
}

Workspace::Workspace(WorkspaceOptions options) : options_(std::move(options)), recovery_(options_.recovery_folder) {
    start_new();
}

bool Workspace::advance(const std::function<bool()>& may_run) {
    const std::size_t told = messages.revision();
    bool happened = false;
    for (; !actions_.empty() && may_run(); happened = true) {
        const Action action = std::move(actions_.front());
        actions_.pop_front();
        messages.attempt(action);
    }
    // What has loaded waits for the end of a drag, so as not to join its step.
    for (; !jobs_.empty() && jobs_.front().loading.is_done() && !document().history().is_open(); happened = true) {
        if (!jobs_.front().loading.is_cancelled()) finish(jobs_.front());
        jobs_.pop_front();
    }
    if (const Folders refused = document().take_refused(); !refused.empty()) offer_to_allow(refused, {});
    const bool is_idle = !dialogs.is_open() && jobs_.empty() && actions_.empty() && !document().history().is_open();
    if (is_idle && !offers_.empty()) {
        dialogs.ask(std::move(offers_.front()));
        offers_.pop_front();
        happened = true;
    }
    try {
        recovery_.follow(*original_);
    } catch (const std::exception& error) {
        messages.add(Messages::Level::warning, fmt::format("no copy was kept for recovery: {}", error.what()));
    }
    return happened || messages.revision() != told;
}

void Workspace::start(const Task& task) {
    jobs_.emplace_back(task, options_.loading);
}

void Workspace::finish(Job& job) {
    refresh_schema();
    const Folders refused = job.loading.take_refused();
    if (messages.attempt([&] { job.take(job.loading.take()); })) {
        for (const fs::path& folder : refused) document().note_refused(folder);
    } else if (!refused.empty()) {
        offer_to_allow(refused, [this, task = static_cast<const Task&>(job)] { start(task); });
    } else if (job.replaces_document) {
        dialogs.ask({"The scene was not opened", messages.all().back().text, {{"Close"}}});
    }
    if (job.afterwards) messages.attempt(job.afterwards);
}

void Workspace::offer_to_allow(const Folders& folders, const Action& retry) {
    const auto allow = [=, this] {
        std::vector<fs::path>& allowed = options_.loading.allow;
        allowed.insert(allowed.end(), folders.begin(), folders.end());
        original_->allow(folders);
        if (played_) played_->allow(folders);
        messages.note(fmt::format("Allowed {}", fmt::join(names_of(folders), " and ")));
        if (retry) retry();
    };
    offers_.push_back(
        {folders.size() == 1 ? "Allow this folder?" : "Allow these folders?",
         fmt::format("A model names files outside its own folder, in\n\n{}\n\nIf you allow it, models can "
                     "put any image from there into the picture until the editor closes.",
                     fmt::join(names_of(folders), "\n")),
         {{"Allow", allow}, {"Don't allow"}}});
}

void Workspace::report_new_warnings(const Scene& scene, const std::vector<std::string>& known) {
    for (const std::string& warning : scene.warnings()) {
        if (std::ranges::count(known, warning) == 0) messages.add(Messages::Level::warning, warning);
    }
}

void Workspace::report_opened_scene() {
    report_new_warnings(original_->scene(), {});
    const std::size_t count = original_->placeholders().size();
    if (count == 0) return;
    messages.add(Messages::Level::warning,
                 count == 1
                     ? "1 entity could not be loaded. Select its placeholder to relink it."
                     : fmt::format("{} entities could not be loaded. Select a placeholder to relink it.", count));
}

void Workspace::show(const Scene& scene, const fs::path& file) {
    recovery_.discard();
    stop();
    offers_.clear();
    original_ = std::make_unique<Document>(scene, file, options_.loading);
    ++opened_count_;
}

void Workspace::after_closing(const Action& action) {
    if (!original_->is_modified()) return action();
    const std::string name = original_->file().empty() ? "The new scene" : original_->file().filename().string();
    dialogs.ask({"Save the changes?",
                 name + " has changes that are not saved.",
                 {{"Save", [this, action] { save(action); }}, {"Don't save", action}, {"Cancel"}}});
}

void Workspace::start_new() {
    show(Scene::parse(new_scene_json(), {}, options_.loading), {});
}

void Workspace::open(const fs::path& file) {
    const bool is_scene_file = lower_extension(file) == ".json";
    const auto take = [=, this](const Scene& scene) {
        // A model opens as a new scene that holds it.
        show(scene, is_scene_file ? fs::absolute(file) : fs::path());
        messages.note("Opened " + file.string());
        report_opened_scene();
    };
    const auto load = [=](SceneOptions options) {
        options.placeholders = is_scene_file;
        return Scene::load(file, options);
    };
    const Action afterwards = [this, file] { offer_recovery(file); };
    start({file.filename().string(), load, take, true, is_scene_file ? afterwards : nullptr});
}

void Workspace::offer_recovery(const fs::path& file) {
    std::optional<LeftWork> work = find_left_work(options_.recovery_folder, file);
    const std::optional<LeftWork> former = find_left_work(options_.former_recovery_folder, file);
    if (former && (!work || former->time > work->time)) work = former;
    if (!work) return;
    const auto take = [this, work](const Scene& scene) {
        show(scene, work->original);
        original_->mark_modified();
        recovery_.adopt(*work);
        messages.note("Recovered the changes. Save to keep them.");
        report_opened_scene();
    };
    const auto load = [work](SceneOptions options) {
        options.placeholders = true;
        options.confine_to.reset();  // The copy lies in the recovery folder. Later edits are confined again.
        return Scene::load(work->scene, options);
    };
    std::error_code missing;
    const bool is_outdated = fs::last_write_time(work->original, missing) > work->time;
    dialogs.ask({"Recover unsaved changes?",
                 fmt::format("The editor ended before the changes to {} were saved.{}",
                             work->original.empty() ? "a new scene" : work->original.string(),
                             is_outdated ? " That file has been written since." : ""),
                 {{"Recover", [=, this] { start({"the recovered scene", load, take, true}); }},
                  {"Discard", [work] { work->discard(); }},
                  {"Later"}}});
}

void Workspace::save_to(const fs::path& file, const Action& then) {
    original_->commit();
    messages.attempt([&] { keep_for_recovery(); });
    try {
        original_->save(file);
    } catch (const std::exception& error) {
        dialogs.ask(
            {"The scene was not saved", error.what(), {{"Save as...", [=, this] { save_as(then); }}, {"Cancel"}}});
        throw;
    }
    if (original_->refused_edits.empty()) {
        messages.note("Saved " + file.string());
    } else {
        messages.add(Messages::Level::warning,
                     fmt::format("{} was written without {}", file.filename().string(),
                                 fmt::join(std::views::values(original_->refused_edits), " and ")));
    }
    if (then) then();
}

void Workspace::save_unless_comments_are_lost(const fs::path& file, const Action& then) {
    const std::optional<fs::path> commented = original_->commented_file(file);
    if (!commented) return save_to(file, then);
    dialogs.ask({"The file has comments",
                 fmt::format("{} has comments, which a save does not keep.", commented->string()),
                 {{"Save as...", [=, this] { save_as(then); }},
                  {"Overwrite", [=, this] { save_to(file, then); }},
                  {"Cancel"}}});
}

void Workspace::save(const Action& then) {
    const fs::path file = original_->file();
    if (file.empty()) return save_as(then);
    const std::optional<fs::path> outdated = original_->outdated_file();
    if (!outdated) return save_unless_comments_are_lost(file, then);
    dialogs.ask({"The file has changed",
                 fmt::format("Another program has written {} since it was read.", outdated->string()),
                 {{"Save as...", [=, this] { save_as(then); }},
                  {"Overwrite", [=, this] { save_unless_comments_are_lost(file, then); }},
                  {"Cancel"}}});
}

void Workspace::save_as(const Action& then) {
    dialogs.choose_file({.title = "Save the scene",
                         .start = original_->file().empty() ? original_->folder() / "scene.json" : original_->file(),
                         .extensions = {".json"},
                         .is_new = true,
                         .take = [=, this](const fs::path& file) { save_unless_comments_are_lost(file, then); }});
}

void Workspace::quit() {
    after_closing([this] {
        recovery_.discard();
        original_ = std::make_unique<Document>();
        has_quit_ = true;
    });
}

void Workspace::insert(const std::string& name, const std::string& entity_json, const Vec3& offset) {
    const auto load = [entity_json](const SceneOptions& options) {
        return Scene::parse(R"({"entities": [)" + entity_json + "]}", {}, options);
    };
    const auto take = [=, this, was_playing = is_playing()](const Scene& scene) {
        if (was_playing && !is_playing()) return;
        Document& target = was_playing ? *played_ : *original_;
        Entity entity = scene.roots().front();
        entity.set_name(target.unused_names({name}).front());
        // A point under the pointer has digits that nobody means.
        entity.set_position(plain(tidy(to_glm(entity.transform().position) + to_glm(offset))));
        const std::vector<std::string> known = target.scene().warnings();
        target.selection.set(target.add_copy(entity, {}, "Add " + name));
        // A river keeps its own heights, which make it run downhill.
        if (entity.has_component("spline") && !entity.has_component("water")) lay_splines_on_ground(target);
        target.commit();
        // What a scatter has to stand on shows only in the scene that it has joined.
        report_new_warnings(entity.model() || kind_of(entity) == Kind::scene ? scene : target.scene(), known);
    };
    start({name, load, take});
}

void Workspace::import(const fs::path& file, const Vec3& place) {
    const std::string extension = lower_extension(file);
    const std::string path = fs::absolute(file).string();
    if (std::ranges::count(model_extensions(), extension) > 0) {
        insert(file.stem().string(), Json{{"model", path}}.dump(), place);
    } else if (std::ranges::count(environment_extensions(), extension) > 0) {
        Json surroundings = Json::parse(document().scene().to_json());
        surroundings["environment"]["file"] = path;
        surroundings["environment"].erase("gradient");
        const std::vector<std::string> known = document().scene().warnings();
        document().change_surroundings(surroundings.dump());
        document().commit();
        report_new_warnings(document().scene(), known);
    } else if (extension == ".json") {
        after_closing([this, file] { open(file); });
    } else {
        throw Error(path +
                    ": the editor takes a .glb, .gltf, .oriel, .obj, .stl, .ply, .dae, .fbx or .urdf model, a .hdr or "
                    ".exr sky, a .png, .jpg or .webp "
                    "image, or a .json scene or graph");
    }
}

std::string Workspace::copy() {
    copied_ = copy_selection(document());
    if (copied_->may_lack_edits) {
        messages.note("Copied. Sculpting and paint are pasted only in this editor, into any scene.");
    }
    return copied_->text;
}

void Workspace::paste(const std::string& text) {
    if (copied_ && copied_->text == text) return add_copies(document(), copied_->scene.roots(), "Paste", false);
    const auto load = [json = scene_of_pasted(text), folder = document().folder()](const SceneOptions& options) {
        return Scene::parse(json, folder, options);
    };
    const auto take = [this, id = document().id()](const Scene& scene) {
        // Play may have begun or ended meanwhile.
        Document& target = id == original_->id() ? *original_ : document();
        if (target.id() != id) return;
        add_copies(target, scene.roots(), "Paste", false);
    };
    start({"the clipboard", load, take});
}

void Workspace::play() {
    original_->commit();
    played_ = std::make_unique<Document>(original_->scene().copy(), original_->file(), options_.loading);
    played_->set_seconds(original_->seconds());
    ++play_count_;
}

}  // namespace oriel::editor
