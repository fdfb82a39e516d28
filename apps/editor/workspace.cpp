#include "editor/workspace.h"

#include <fmt/format.h>

#include "editor/json.h"
#include "editor/presets.h"
#include "editor/space.h"

namespace oriel::editor {

const std::vector<std::string>& model_extensions() {
    static const std::vector<std::string> extensions = {".glb", ".gltf", ".oriel"};
    return extensions;
}

const std::vector<std::string>& environment_extensions() {
    static const std::vector<std::string> extensions = {".hdr", ".exr"};
    return extensions;
}

Workspace::Workspace(const fs::path& recovery_folder) : recovery_folder_(recovery_folder), recovery_(recovery_folder) {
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
        Job& job = jobs_.front();
        if (!job.loading.is_cancelled()) {
            if (!messages.attempt([&] { job.take(job.loading.take()); }) && job.replaces_document) {
                dialogs.ask({"The scene was not opened", messages.all().back().text, {{"Close"}}});
            }
            if (job.afterwards) messages.attempt(job.afterwards);
        }
        jobs_.pop_front();
    }
    try {
        recovery_.follow(*original_);
    } catch (const std::exception& error) {
        messages.add(Messages::Level::warning, fmt::format("no copy was kept for recovery: {}", error.what()));
    }
    return happened || messages.revision() != told;
}

void Workspace::show(const Scene& scene, const fs::path& file) {
    recovery_.discard();
    stop();
    original_ = std::make_unique<Document>(scene, file);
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
    show(Scene::parse(new_scene_json()), {});
}

void Workspace::open(const fs::path& file) {
    const bool is_scene_file = lower_extension(file) == ".json";
    const auto take = [=, this](const Scene& scene) {
        // A model opens as a new scene that holds it.
        show(scene, is_scene_file ? fs::absolute(file) : fs::path());
        messages.note("Opened " + file.string());
        for (const std::string& warning : scene.warnings()) messages.add(Messages::Level::warning, warning);
    };
    const auto load = [file](const SceneOptions& options) { return Scene::load(file, options); };
    Job& job = jobs_.emplace_back(file.filename().string(), load, take, true);
    if (is_scene_file) job.afterwards = [this, file] { offer_recovery(file); };
}

void Workspace::offer_recovery(const fs::path& file) {
    const std::optional<LeftWork> work = find_left_work(recovery_folder_, file);
    if (!work) return;
    const auto take = [this, work](const Scene& scene) {
        show(scene, work->original);
        original_->mark_modified();
        recovery_.adopt(*work);
        messages.note("Recovered the changes. Save to keep them.");
    };
    const auto load = [work](const SceneOptions& options) { return Scene::load(work->scene, options); };
    std::error_code missing;
    const bool is_outdated = fs::last_write_time(work->original, missing) > work->time;
    dialogs.ask({"Recover unsaved changes?",
                 fmt::format("The editor ended before the changes to {} were saved.{}",
                             work->original.empty() ? "a new scene" : work->original.string(),
                             is_outdated ? " That file has been written since." : ""),
                 {{"Recover", [=, this] { jobs_.emplace_back("the recovered scene", load, take, true); }},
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
    messages.note("Saved " + file.string());
    if (then) then();
}

void Workspace::save(const Action& then) {
    const fs::path file = original_->file();
    if (file.empty()) return save_as(then);
    const std::optional<fs::path> outdated = original_->outdated_file();
    if (!outdated) return save_to(file, then);
    dialogs.ask({"The file has changed",
                 fmt::format("Another program has written {} since it was read.", outdated->string()),
                 {{"Save as...", [=, this] { save_as(then); }},
                  {"Overwrite", [=, this] { save_to(file, then); }},
                  {"Cancel"}}});
}

void Workspace::save_as(const Action& then) {
    dialogs.choose_file({.title = "Save the scene",
                         .start = original_->file().empty() ? original_->folder() / "scene.json" : original_->file(),
                         .extensions = {".json"},
                         .is_new = true,
                         .take = [=, this](const fs::path& file) { save_to(file, then); }});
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
        entity.set_position(plain(to_glm(entity.transform().position) + to_glm(offset)));
        const std::vector<std::string> known = target.scene().warnings();
        target.selection.set(target.add_copy(entity, {}, "Add " + name));
        target.commit();
        // What a scatter has to stand on shows only in the scene that it has joined.
        for (const std::string& warning : (entity.model() ? scene : target.scene()).warnings()) {
            if (std::ranges::count(known, warning) == 0) messages.add(Messages::Level::warning, warning);
        }
    };
    jobs_.emplace_back(name, load, take, false);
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
        document().change_surroundings(surroundings.dump());
        document().commit();
    } else if (extension == ".json") {
        after_closing([this, file] { open(file); });
    } else {
        throw Error(path + ": the editor takes a .glb, .gltf or .oriel model, a .hdr or .exr sky, or a .json scene");
    }
}

void Workspace::play() {
    original_->commit();
    played_ = std::make_unique<Document>(original_->scene().copy(), original_->file());
    played_->set_seconds(original_->seconds());
    ++play_count_;
}

}  // namespace oriel::editor
