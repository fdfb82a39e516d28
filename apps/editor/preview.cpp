#include "editor/preview.h"

#include <chrono>
#include <utility>

namespace oriel::editor {
namespace {

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void Preview::show(View view, bool needs_hud) {
    needs_hud_ = needs_hud;
    constexpr int frames_for_taa = 24;
    view.camera_cut |= view_ && view_->camera_cut;
    view_ = std::move(view);
    pacing_.settling_count =
        view_->settings->get("antialiasing.mode").find("taa") != std::string::npos ? frames_for_taa : 1;
    pacing_.note_change(now());
}

void Preview::pick(const Camera& pixel_camera, std::function<void(const std::optional<Entity>&)> take) {
    if (!view_) return;
    pick_camera_ = pixel_camera;
    take_pick_ = std::move(take);
    pacing_.note_change(now());
}

std::optional<Pictures> Preview::advance() {
    if (pending_ && !pending_->is_ready()) return {};
    try {
        std::optional<Pictures> pictures;
        if (pending_) pictures = finish();
        if (view_) start();
        return pictures;
    } catch (...) {
        view_.reset();
        pending_.reset();
        pick_camera_.reset();
        take_pick_ = nullptr;
        throw;
    }
}

Pictures Preview::finish() {
    Frame frame = std::exchange(pending_, std::nullopt)->get();
    statistics_ = frame.statistics;
    pacing_.note_frame(statistics_.gpu_ms, statistics_.streaming > 0 || statistics_.overflows > 0);
    if (!frame.picks.empty()) std::exchange(take_pick_, nullptr)(frame.picks.front().entity);
    return std::move(frame.views.front());
}

void Preview::start() {
    const std::optional<Pacing::Plan> plan = pacing_.plan(now());
    if (!plan) return;
    std::vector<View> views = {*view_};
    View& main = views.front();
    const auto reduced = [&](std::uint32_t side) { return std::uint32_t(std::ceil(side / plan->divisor)); };
    main.size = {reduced(main.size.width), reduced(main.size.height)};
    // No later frame would come to let the exposure adapt.
    main.camera_cut |= plan->begins_rest && main.settings->get("exposure.auto") == "true";
    // A HUD has its size in pixels, and would loom over a coarse picture.
    if (plan->divisor > 1 && !needs_hud_) main.settings->set("overlay.hud", false);
    size_ = main.size;
    view_->camera_cut = false;
    // A view of its own finds the very pixel, however coarse the picture is.
    if (const std::optional<Camera> camera = std::exchange(pick_camera_, std::nullopt)) {
        views.push_back(
            {.scene = view_->scene, .camera = *camera, .size = {1, 1}, .settings = view_->settings, .picks = {{0, 0}}});
    }
    pending_ = engine_.submit(views, *view_->settings, {Output::display});
}

}  // namespace oriel::editor
