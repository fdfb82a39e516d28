#include "render/shadow/atlas.h"

#include "base/error.h"

namespace oriel {
namespace {

constexpr std::uint64_t max_words = std::uint64_t{1} << 30;

std::uint64_t words_of(const ShadowAtlas::Key& key) {
    if (key.is_kept) return std::uint64_t{2} * ShadowAtlas::kept_set_words(key.side);
    const std::uint64_t texels = std::uint64_t{key.side} * key.side;
    return key.faces == 0 ? cascade_set_words + cascade_count * texels : key.faces * texels;
}

}  // namespace

ShadowAtlas::Entry& ShadowAtlas::want(const Key& key) {
    const auto [found, is_new] = entries_.try_emplace(key);
    Entry& entry = found->second;
    if (is_new) entry.first_word = uint(words_.allocate(words_of(key)));
    if (words_.end() > max_words) {
        fail_for_size("the frame's shadow maps need more than {} MiB; lower shadows.resolution or draw fewer views",
                      max_words * sizeof(uint) >> 20);
    }
    entry.wanted_in = frame_;
    return entry;
}

gpu::Buffer ShadowAtlas::open(gpu::Graph& graph) {
    const std::uint64_t needed = words_.end() * sizeof(uint);
    if (buffer_ && buffer_->size() >= needed && buffer_->size() / 4 <= needed) return graph.import(buffer_);
    // An atlas that has changed once is likely to change again.
    auto resized = std::make_shared<gpu::BufferResource>(graph.device(), buffer_ ? needed + needed / 4 : needed);
    if (buffer_) {
        const std::uint64_t kept = std::min(buffer_->size(), needed);
        graph.copy("shadow.resize", graph.import(buffer_).slice(0, kept), graph.import(resized).slice(0, kept));
    }
    buffer_ = std::move(resized);
    return graph.import(buffer_);
}

void ShadowAtlas::commit(const FrameInfo& frame) {
    constexpr std::uint64_t lamp_patience = 8;  // frames; cascades soon fall behind their camera, so they get one
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        const auto& [key, held] = *entry;
        // Kept cascades outlast the frames between two pictures that only cast rays or advance uploads.
        const bool is_patient = key.faces != 0 || (key.is_kept && frame.groups.empty());
        if (frame_ - held.wanted_in <= (is_patient ? lamp_patience : 1)) {
            ++entry;
            continue;
        }
        words_.free(held.first_word, words_of(key));
        entry = entries_.erase(entry);
    }
    if (entries_.empty()) buffer_.reset();
    ++frame_;
}

void ShadowAtlas::outdate() {
    for (auto& [key, entry] : entries_) entry.drawn_in = 0;
}

void ShadowAtlas::vacate() {
    entries_.clear();
    words_ = {};
}

void ShadowAtlas::discard() {
    vacate();
    buffer_.reset();
}

}  // namespace oriel
