// Draws the view's pictures, one at a time, without holding up the interface.
#pragma once

#include "editor/pacing.h"

#include <oriel/oriel.h>

namespace oriel::editor {

class Preview {
public:
    explicit Preview(Engine& engine) : engine_(engine), pacing_(engine.device().is_cpu) {}
    ~Preview() { cancel_still(); }
    Preview(const Preview&) = delete;
    Preview& operator=(const Preview&) = delete;

    /// Sets the view to show from now on, at its full size and with its settings.
    void show(View view, bool needs_hud);
    /// Looks up what a camera of one pixel sees, and passes it on from `advance`.
    void pick(const Camera& pixel_camera, std::function<void(const std::optional<Entity>&)> take);
    bool is_picking() const { return take_pick_ != nullptr; }
    bool is_drawing() const { return pending_.has_value(); }

    /// Takes in a finished frame, which it returns, and starts the next. After it throws, it rests until `show`.
    std::optional<Pictures> advance();

    /// The statistics of the last real-time frame.
    const Statistics& statistics() const { return statistics_; }
    Size size() const { return size_; }
    /// The samples of the still that was returned last; 0 if that was a real-time frame.
    std::uint32_t samples() const { return samples_; }

private:
    void cancel_still();
    std::optional<Pictures> finish();
    void start();

    Engine& engine_;
    Pacing pacing_;
    std::optional<View> view_;
    std::optional<PendingFrame> pending_;
    std::uint32_t pending_samples_ = 0;  // as in Pacing::Plan
    bool is_cancelled_ = false;
    std::uint32_t samples_ = 0;
    std::optional<Camera> pick_camera_;
    std::function<void(const std::optional<Entity>&)> take_pick_;
    Statistics statistics_;
    Size size_;
    bool needs_hud_ = false;
};

}  // namespace oriel::editor
