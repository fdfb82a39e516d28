// Sharing assets by what they are made from, whatever file, model or scene they came with.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <type_traits>

#include "base/file.h"

namespace oriel {

using ContentHash = std::array<std::uint64_t, 2>;

ContentHash hash_content(ByteSpan bytes);

/// A cache that finds an asset again for as long as anything else holds it. Threads may share it.
template <class Key, class Asset>
class WeakCache {
public:
    using Shared = std::shared_ptr<const Asset>;

    /// Returns the asset under `key`, and calls `make` if there is none. `make` returns an Asset or a shared pointer to
    /// one. It runs without the lock, so two threads may make the same asset; both then get the first.
    template <class Make>
    Shared get(const Key& key, const Make& make) {
        std::unique_lock lock(mutex_);
        if (const auto found = entries_.find(key); found != entries_.end()) {
            if (Shared asset = found->second.lock()) return asset;
        }
        lock.unlock();
        Shared made;
        if constexpr (std::is_convertible_v<decltype(make()), Shared>) {
            made = make();
        } else {
            made = std::make_shared<const Asset>(make());
        }
        lock.lock();
        std::weak_ptr<const Asset>& entry = entry_for(key);
        if (Shared first = entry.lock()) return first;
        entry = made;
        return made;
    }

    /// Makes `get` return this asset for `key`, in place of any other.
    void put(const Key& key, const Shared& asset) {
        const std::scoped_lock lock(mutex_);
        entry_for(key) = asset;
    }

private:
    std::weak_ptr<const Asset>& entry_for(const Key& key) {
        if (entries_.size() >= sweep_at_) {
            std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
            sweep_at_ = 2 * entries_.size() + 16;
        }
        return entries_[key];
    }

    std::mutex mutex_;
    std::map<Key, std::weak_ptr<const Asset>> entries_;
    std::size_t sweep_at_ = 0;
};

}  // namespace oriel
