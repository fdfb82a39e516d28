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
    /// It holds what it held when it came back.
    std::shared_ptr<T> take() {
        std::unique_ptr<T> object;
        {
            const std::scoped_lock lock(shelf_->mutex);
            ++shelf_->taken;
            if (!shelf_->objects.empty()) {
                object = std::move(shelf_->objects.back());
                shelf_->objects.pop_back();
            }
        }
        if (!object) object = std::make_unique<T>();
        return {object.release(), [shelf = shelf_](T* returned) {
                    std::unique_ptr<T> owned(returned);
                    const std::scoped_lock lock(shelf->mutex);
                    shelf->objects.push_back(std::move(owned));
                }};
    }

    /// Keeps no more than were taken since the last call.
    void trim() {
        const std::scoped_lock lock(shelf_->mutex);
        if (shelf_->objects.size() > shelf_->taken) shelf_->objects.resize(shelf_->taken);
        shelf_->taken = 0;
    }

private:
    struct Shelf {
        std::mutex mutex;
        std::vector<std::unique_ptr<T>> objects;
        std::size_t taken = 0;
    };

    std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace oriel::scene
