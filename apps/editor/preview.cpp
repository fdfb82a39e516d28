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
    return samples > 1 && !is("lighting.mode", "direct") && !is("lighting.mode", "cached") &&
                   is("debug.view", "none") && is("culling.freeze", "false")
               ? samples
               : 0;
}

Pictures display_of_batch(const Frame& frame, Size size) {
    const BatchArray& display = frame.arrays.at(Output::display);
    const std::span bytes(static_cast<const std::uint8_t*>(display.data()), display.byte_count());
    return {.size = size, .display = {bytes.begin(), bytes.end()}};
}

}  // namespace

void Preview::draw_aside(const View& view) {
    aside_picture_.reset();
    aside_ = {engine_.submit_batch({&view, 1}), view.size};
}

void Preview::finish_aside() {
    Aside aside = *std::exchange(aside_, std::nullopt);
    try {
        aside_picture_ = display_of_batch(std::move(aside.frame).get(), aside.size);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the view goes on without it
    }
}

void Preview::cancel_still() {
    if (!pending_ || pending_samples_ == 0) return;
    pending_->cancel();
    is_cancelled_ = true;
}

void Preview::show(View view, Additions additions) {
    cancel_still();
    additions_ = std::move(additions);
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
    if (aside_ && aside_->frame.is_ready()) finish_aside();
    if (aside_ || (pending_ && !pending_->is_ready())) return {};
    try {
        std::optional<Pictures> pictures;
        if (pending_) pictures = finish();
        if (pictures && inset_picture_) lay_inset_over(*pictures);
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
    if (samples_ > 0) return display_of_batch(frame, size_);
    statistics_ = frame.statistics;
    pacing_.note_frame(statistics_.gpu_ms, statistics_.streaming > 0 || statistics_.overflows > 0);
    if (!frame.picks.empty()) std::exchange(take_pick_, nullptr)(frame.picks.front().entity);
    inset_picture_ = inset_corner_ ? std::optional(std::move(frame.views.at(1))) : std::nullopt;
    return std::move(frame.views.front());
}

void Preview::lay_inset_over(Pictures& pictures) const {
    const auto [left, top] = *inset_corner_;
    const Size size = inset_picture_->size;
    if (left >= pictures.size.width) return;
    const std::size_t row_bytes = 4 * std::size_t{std::min(size.width, pictures.size.width - left)};
    for (std::size_t y = 0; y < size.height && top + y < pictures.size.height; ++y) {
        std::copy_n(&inset_picture_->display[4 * y * size.width], row_bytes,
                    &pictures.display[4 * ((top + y) * pictures.size.width + left)]);
    }
}

void Preview::start() {
    const std::optional<Pacing::Plan> plan = pacing_.plan(now());
    if (!plan) return;
    std::vector<View> views = {*view_};
    View& main = views.front();
    // A coarse picture is stretched, so its lines are drawn thinner to stay as faint.
    draw_grid(main.debug, additions_.grid, float(1 / plan->divisor));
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
    if (plan->divisor > 1 && !additions_.needs_hud) main.settings->set("overlay.hud", false);
    size_ = main.size;
    view_->camera_cut = false;
    // Views come and go, and each must keep its own history.
    enum ViewId { main_id, inset_id, pick_id };
    main.id = main_id;
    inset_corner_.reset();
    if (const std::optional<Inset>& inset = additions_.inset) {
        inset_corner_ = {reduced(inset->corner.x), reduced(inset->corner.y)};
        views.push_back({.scene = view_->scene,
                         .camera = inset->camera,
                         .size = {reduced(inset->size.width), reduced(inset->size.height)},
                         .settings = Settings(*view_->settings).set("overlay.hud", false),
                         .id = inset_id,
                         .camera_cut = main.camera_cut});
    }
    // A view of its own finds the very pixel, however coarse the picture is.
    if (const std::optional<Camera> camera = std::exchange(pick_camera_, std::nullopt)) {
        views.push_back({.scene = view_->scene,
                         .camera = *camera,
                         .size = {1, 1},
                         .settings = Settings(*view_->settings).set("labels.water", true),
                         .id = pick_id,
                         .picks = {{0, 0}}});
    }
    pending_ = engine_.submit(views, *view_->settings, {Output::display});
}

}  // namespace oriel::editor
