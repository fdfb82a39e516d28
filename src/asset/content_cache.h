// Sharing assets by what they are made from, whatever file, model or scene they came with.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>

#include "base/file.h"

namespace oriel {

using ContentHash = std::array<std::uint64_t, 2>;

ContentHash hash_content(ByteSpan bytes);

/// Finds an asset again for as long as anything else holds it. Threads may share it.
template <class Key, class Asset>
class WeakCache {
public:
    /// `make` returns an Asset, and runs without the lock. If two threads make the same one, both get the first.
    template <class Make>
    std::shared_ptr<const Asset> get(const Key& key, const Make& make) {
        std::unique_lock lock(mutex_);
        if (const auto found = entries_.find(key); found != entries_.end()) {
            if (std::shared_ptr<const Asset> asset = found->second.lock()) return asset;
        }
        lock.unlock();
        const auto made = std::make_shared<const Asset>(make());
        lock.lock();
        if (entries_.size() >= sweep_at_) {
            std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
            sweep_at_ = 2 * entries_.size() + 16;
        }
        std::weak_ptr<const Asset>& entry = entries_[key];
        if (entry.expired()) entry = made;
        const std::shared_ptr<const Asset> first = entry.lock();
        return first ? first : made;
    }

private:
    std::mutex mutex_;
    std::map<Key, std::weak_ptr<const Asset>> entries_;
    std::size_t sweep_at_ = 0;
};

}  // namespace oriel
