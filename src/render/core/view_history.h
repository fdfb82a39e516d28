// The one home of what passes remember of each view. A pass declares a struct with a `static constexpr HistoryRules
// rules`, and reads and writes it through a GroupHistory.
#pragma once

#include <any>
#include <map>
#include <set>
#include "gpu/graph.h"
#include "render/core/persistent_state.h"

namespace oriel {

enum class HistoryKind {
    /// It saves work and never changes a picture. So stills use it too, a view has one for each of its sizes, and a new
    /// value holds as soon as its graph is submitted.
    cache,
    /// It describes the view's last real-time frame, whatever that showed.
    last_frame,
    /// It blends real-time frames. It ends at a camera cut, when the view shows another world, and when the view's
    /// colour is drawn without a new value being kept.
    temporal,
};

struct HistoryRules {
    HistoryKind kind = HistoryKind::temporal;
    uint idle_frames = 0;  // for how many frames a value outlives the frame that kept it
    bool ends_at_resize = false;
};

/// The histories of all views. A frame never overwrites what an earlier one left, so it can be drawn again.
class ViewHistories : public Persistent {
public:
    explicit ViewHistories(gpu::Device& device) : memory_(device) {}

    void begin_frame(const FrameInfo& frame) override;
    void submitted() override;
    void commit(const FrameInfo& frame) override;
    void discard() override;
    void forget(WorldId world) override;

private:
    friend class GroupHistory;

    struct Key {
        std::type_index type;
        ViewKey view;
        std::pair<uint, uint> size;  // only of a cache

        auto operator<=>(const Key&) const = default;
    };
    struct Entry {
        std::any value;
        HistoryRules rules;
        uvec2 size{0};
        uint idle_frames = 0;
    };

    std::map<Key, Entry> entries_;
    std::map<Key, Entry> pending_;
    std::set<ViewKey> continued_;  // the views whose colour this frame draws
    gpu::FramePool memory_;
    uint frames_ = 0;
};

/// The histories of one group's views, by their places in it. The default is none, as a still has for temporal ones.
class GroupHistory {
public:
    GroupHistory() = default;
    GroupHistory(ViewHistories& histories, const ViewGroup& group) : histories_(&histories), group_(&group) {}

    explicit operator bool() const { return histories_ != nullptr; }

    /// What earlier frames left for a view; null if there is nothing.
    template <class History>
    const History* before(std::size_t view) const {
        const auto found = histories_->entries_.find(key_of<History>(view));
        return found == histories_->entries_.end() ? nullptr : std::any_cast<History>(&found->second.value);
    }

    /// Leaves a value for later frames.
    template <class History>
    void keep(std::size_t view, History history) const {
        histories_->pending_[key_of<History>(view)] = {std::move(history), History::rules, group_->views[view].size};
    }

    /// Says that this frame draws the views' colour, so that the temporal histories which it does not keep end.
    void continue_views() const { histories_->continued_.insert(group_->keys.begin(), group_->keys.end()); }

    /// Lends the images and buffers that histories hold.
    gpu::FramePool& memory() const { return histories_->memory_; }

private:
    template <class History>
    ViewHistories::Key key_of(std::size_t view) const {
        const uvec2 size = History::rules.kind == HistoryKind::cache ? group_->views[view].size : uvec2(0);
        return {typeid(History), group_->keys[view], {size.x, size.y}};
    }

    ViewHistories* histories_ = nullptr;
    const ViewGroup* group_ = nullptr;
};

/// What earlier frames left, which a pass reaches through a table. Each is declared once, however many views share it.
class EarlierResources {
public:
    DeviceAddress add(gpu::Graph& graph, const gpu::SharedBuffer& buffer, std::uint64_t offset) {
        if (known_.insert(buffer.get()).second) buffers_.push_back(graph.import(buffer));
        return {buffer->address().value + offset};
    }
    uint add(gpu::Graph& graph, const gpu::SharedImage& image) {
        if (known_.insert(image.get()).second) images_.push_back(graph.import(image));
        return image->sampled_index();
    }
    void read(gpu::Pass& pass) const {
        for (const gpu::Buffer& buffer : buffers_) pass.read(buffer);
        for (const gpu::Image& image : images_) pass.sample(image);
    }

private:
    std::set<const void*> known_;
    std::vector<gpu::Buffer> buffers_;
    std::vector<gpu::Image> images_;
};

}  // namespace oriel
