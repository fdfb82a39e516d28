#pragma once

#include <oriel/pending.h>

#include <atomic>
#include <future>

#include "engine/renderer_sync.h"
#include "gpu/worker.h"

namespace oriel::inline v1 {

struct PendingModel::State {
    std::shared_future<Model> model;
    std::shared_ptr<std::atomic<bool>> uploaded = std::make_shared<std::atomic<bool>>(false);

    bool is_loaded() const { return model.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    /// Call this only once `is_loaded` is true.
    bool has_failed() const;
};

/// Loads models one after another, each on all cores, and hands them to a RendererSync. It belongs to the game thread.
class Loader {
public:
    explicit Loader(bool threaded) : threaded_(threaded) {}
    /// Finishes the loads that anyone still waits for.
    ~Loader();
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    PendingModel load(const std::filesystem::path& file, const SceneOptions& options);

    /// Preloads the models that have loaded since the last call, and adds the flags to set once they are uploaded.
    void hand_over(RendererSync& renderer_sync, std::vector<std::shared_ptr<std::atomic<bool>>>& flags);

private:
    bool threaded_;
    std::vector<std::weak_ptr<PendingModel::State>> waiting_;
    std::optional<gpu::Worker> worker_;  // from the first load on
};

}  // namespace oriel::inline v1
