// Draws the view's pictures, one at a time, without holding up the interface.
#pragma once

#include "editor/grid.h"
#include "editor/pacing.h"

#include <oriel/oriel.h>

namespace oriel::editor {

class Preview {
public:
    explicit Preview(Engine& engine) : engine_(engine), pacing_(engine.device().is_cpu) {}
    ~Preview() { cancel_still(); }
    Preview(const Preview&) = delete;
    Preview& operator=(const Preview&) = delete;

    /// Another camera's picture, which covers a part of the view's.
    struct Inset {
        Camera camera;
        Pixel corner;
        Size size;
    };
    struct Additions {
        bool needs_hud = false;
        std::vector<GridSegment> grid;
        std::optional<Inset> inset;
    };

    /// Sets the view to show from now on, at its full size and with its settings.
    void show(View view, Additions additions);
    /// Looks up what a camera of one pixel sees, and passes it on from `advance`.
    void pick(const Camera& pixel_camera, std::function<void(const std::optional<Entity>&)> take);
    bool is_picking() const { return take_pick_ != nullptr; }
    bool is_drawing() const { return pending_ || aside_; }

    /// Starts a still of another view, which `advance` finishes. Nothing else may be being drawn.
    void draw_aside(const View& view);
    bool is_drawing_aside() const { return aside_.has_value(); }
    /// Returns the finished still once, or nothing if it has failed.
    std::optional<Pictures> take_aside() { return std::exchange(aside_picture_, std::nullopt); }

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
    void finish_aside();
    void start();
    void lay_inset_over(Pictures& pictures) const;

    Engine& engine_;
    Pacing pacing_;
    std::optional<View> view_;
    std::optional<PendingFrame> pending_;
    std::uint32_t pending_samples_ = 0;  // as in Pacing::Plan
    bool is_cancelled_ = false;
    struct Aside {
        PendingFrame frame;
        Size size;
    };
    std::optional<Aside> aside_;
    std::optional<Pictures> aside_picture_;
    std::uint32_t samples_ = 0;
    std::optional<Camera> pick_camera_;
    std::function<void(const std::optional<Entity>&)> take_pick_;
    Statistics statistics_;
    Size size_;
    Additions additions_;
    /// The inset of the last real-time frame, which the stills after it show too.
    std::optional<Pictures> inset_picture_;
    std::optional<Pixel> inset_corner_;
};

}  // namespace oriel::editor
