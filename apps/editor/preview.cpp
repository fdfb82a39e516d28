#include "editor/preview.h"

#include <chrono>
#include <utility>

namespace oriel::editor {
namespace {

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Those of the picture that `oriel render` would make, or 0 if that is not path traced.
std::uint32_t path_samples_of(const Settings& settings) {
    const auto is = [&](const char* path, const char* value) {
        return settings.get(path).find(value) != std::string::npos;
    };
    const auto samples = std::uint32_t(std::stoul(settings.get("antialiasing.samples")));
    return samples > 1 && !is("lighting.mode", "direct") && is("debug.view", "none") && is("culling.freeze", "false")
               ? samples
               : 0;
}

}  // namespace

void Preview::cancel_still() {
    if (!pending_ || pending_samples_ == 0) return;
    pending_->cancel();
    is_cancelled_ = true;
}

void Preview::show(View view, bool needs_hud) {
    cancel_still();
    needs_hud_ = needs_hud;
    constexpr int frames_for_taa = 24;
    view.camera_cut |= view_ && view_->camera_cut;
    view_ = std::move(view);
    pacing_.settling_count =
        view_->settings->get("antialiasing.mode").find("taa") != std::string::npos ? frames_for_taa : 1;
    pacing_.still_samples = path_samples_of(*view_->settings);
    pacing_.note_change(now());
}

void Preview::pick(const Camera& pixel_camera, std::function<void(const std::optional<Entity>&)> take) {
    if (!view_) return;
    cancel_still();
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

std::optional<Pictures> Preview::finish() {
    PendingFrame finished = *std::exchange(pending_, std::nullopt);
    if (std::exchange(is_cancelled_, false)) return {};
    Frame frame = std::move(finished).get();
    samples_ = pending_samples_;
    if (samples_ > 0) {
        const BatchArray& display = frame.arrays.at(Output::display);
        const std::span bytes(static_cast<const std::uint8_t*>(display.data()), display.byte_count());
        return Pictures{.size = size_, .display = {bytes.begin(), bytes.end()}};
    }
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
    pending_samples_ = plan->samples;
    if (plan->samples > 0) {
        main.settings->set("antialiasing.samples", plan->samples);
        pending_ = engine_.submit_batch(views);
        return;
    }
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
