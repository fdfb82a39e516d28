// The program behind `oriel edit`. It is apart from `oriel`, which thus needs no window libraries.
#include <csignal>

#include "editor/editor.h"
#include "editor/window.h"

namespace oriel::editor {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

volatile std::sig_atomic_t was_told_to_end = 0;

/// The interface is drawn only when it may have changed, which leaves the CPU to the scene, or at rest.
void run_until_quit(Window& window, Engine& engine, Workspace& workspace) {
    Preview preview(engine);
    Editor editor(engine, workspace, preview);
    constexpr int frames_to_settle = 3;
    int frames_owed = frames_to_settle;
    Clock::time_point last_event;
    Clock::time_point last_frame;
    while (!workspace.has_quit() && !was_told_to_end) {
        const bool is_held = ImGui::IsAnyMouseDown();
        const Window::Events events = window.wait(frames_owed > 0 ? 0 : preview.is_drawing() || is_held ? 0.002 : 0.05);
        if (events.any) {
            frames_owed = frames_to_settle;
            last_event = Clock::now();
        }
        // Tooltips come after a delay, and progress bars move.
        const bool is_animated = Clock::now() - last_event < 1s || !workspace.jobs().empty();
        if (frames_owed > 0 || Clock::now() - last_frame > (is_held ? 15ms : is_animated ? 200ms : 24h)) {
            window.draw([&] { editor.draw(window.picture()); });
            frames_owed = std::max(frames_owed - 1, 0);
            last_frame = Clock::now();
        }
        if (events.wants_to_close) workspace.later([&] { workspace.quit(); });
        for (const fs::path& file : events.dropped) editor.drop(file);
        if (editor.advance()) {
            frames_owed = frames_to_settle;
            continue;
        }
        const bool has_drawn = workspace.messages.attempt([&] {
            const std::optional<Pictures> pictures = preview.advance();
            if (pictures) window.set_picture(*pictures);
            if (pictures) frames_owed = std::max(frames_owed, 1);
        });
        if (!has_drawn) frames_owed = frames_to_settle;
        window.set_title(editor.title());
    }
    editor.close();
}

int run(const EngineOptions& options, const fs::path& file, const SceneOptions& loading) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { was_told_to_end = 1; });
    Window window;
    Engine engine(options);
    Workspace workspace(
        {.recovery_folder = state_folder("recovery"),
         .former_recovery_folder = options.cache_folder.empty() ? fs::path() : options.cache_folder / "recovery",
         .loading = loading,
         .viewpoint_folder = state_folder("viewpoints")});
    workspace.later([&] { file.empty() ? workspace.offer_recovery({}) : workspace.open(file); });
    try {
        run_until_quit(window, engine, workspace);
    } catch (...) {
        workspace.messages.attempt([&] { workspace.keep_for_recovery(); });
        throw;
    }
    workspace.keep_for_recovery();
    engine.fence().wait();
    const std::vector<std::string> messages = engine.take_validation_messages();
    for (const std::string& message : messages) workspace.messages.error(message);
    return messages.empty() ? 0 : 1;
}

}  // namespace
}  // namespace oriel::editor

/// `oriel edit` has checked the arguments: a device, "validate" or nothing, a file or nothing, the folder to confine to
/// or nothing, and then the allowed folders.
int main(int count, char** words) {
    constexpr int first_allowed = 5;
    if (count < first_allowed) {
        std::fputs("oriel: start the editor with `oriel edit [SCENE]`\n", stderr);
        return 2;
    }
    try {
        oriel::SceneOptions loading;
        loading.allow.assign(words + first_allowed, words + count);
        if (*words[4] != '\0') loading.confine_to = words[4];
        return oriel::editor::run({.device = words[1], .validation = *words[2] != '\0'}, words[3], loading);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "oriel: %s\n", oriel::printable(error.what()).c_str());
        return 1;
    }
}
