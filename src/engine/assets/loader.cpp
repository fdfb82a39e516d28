#include "engine/assets/loader.h"

namespace oriel::inline v1 {

bool PendingModel::State::has_failed() const {
    try {
        model.get();
        return false;
    } catch (...) {
        return true;
    }
}

bool PendingModel::is_ready() const {
    return state_->is_loaded() && (*state_->uploaded || state_->has_failed());
}

void PendingModel::wait() const {
    state_->model.wait();
}

Model PendingModel::get() const {
    return state_->model.get();
}

Loader::~Loader() {
    worker_.reset();
    for (const auto& entry : waiting_) {
        if (const auto state = entry.lock()) *state->uploaded = true;
    }
}

PendingModel Loader::load(const std::filesystem::path& file, const SceneOptions& options) {
    auto state = std::make_shared<PendingModel::State>();
    const auto task =
        std::make_shared<std::packaged_task<Model()>>([file, options] { return Model::load(file, options); });
    state->model = task->get_future();
    waiting_.push_back(state);
    if (!worker_) worker_.emplace("oriel load", threaded_);
    worker_->push([task, wanted = waiting_.back()] {
        if (!wanted.expired()) (*task)();
    });
    return PendingModel(std::move(state));
}

void Loader::hand_over(RendererSync& renderer_sync, std::vector<std::shared_ptr<std::atomic<bool>>>& flags) {
    for (auto& entry : waiting_) {
        const auto state = entry.lock();
        if (!state || !state->is_loaded()) continue;
        if (!state->has_failed()) renderer_sync.preload(state->model.get());
        flags.push_back(state->uploaded);
        entry.reset();
    }
    std::erase_if(waiting_, [](const auto& entry) { return entry.expired(); });
}

}  // namespace oriel::inline v1
