#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace oriel::scene {

/// Lends objects that come back, from any thread, when their last pointer is dropped. Megabytes of batches cross to the
/// render thread in each frame, and fresh pages for them would cost more than filling them does.
template <class T>
class Recycler {
public:
    /// Returns an object. A reused one still holds its old contents.
    std::shared_ptr<T> take() {
        std::unique_ptr<T> object;
        {
            const std::scoped_lock lock(pool_->mutex);
            ++pool_->taken;
            if (!pool_->objects.empty()) {
                object = std::move(pool_->objects.back());
                pool_->objects.pop_back();
            }
        }
        if (!object) object = std::make_unique<T>();
        return {object.release(), [pool = pool_](T* returned) {
                    std::unique_ptr<T> owned(returned);
                    const std::scoped_lock lock(pool->mutex);
                    pool->objects.push_back(std::move(owned));
                }};
    }

    /// Frees spare objects, down to as many as were taken since the last call.
    void trim() {
        const std::scoped_lock lock(pool_->mutex);
        if (pool_->objects.size() > pool_->taken) pool_->objects.resize(pool_->taken);
        pool_->taken = 0;
    }

private:
    struct Pool {
        std::mutex mutex;
        std::vector<std::unique_ptr<T>> objects;
        std::size_t taken = 0;
    };

    std::shared_ptr<Pool> pool_ = std::make_shared<Pool>();
};

}  // namespace oriel::scene
