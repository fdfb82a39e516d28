#pragma once

#include <map>

#include "gpu/resources.h"

namespace oriel::gpu {

/// Gathers copies to persistent resources into few submissions. The bytes are taken at once and arrive before anything
/// that is submitted after the next flush; two copies between flushes must not overlap. It waits for the device only
/// if more than `max_staging_bytes` are on their way at once, which gradual uploads never cause.
class Uploader {
public:
    static constexpr std::uint64_t max_staging_bytes = 128 << 20;
    /// What each flush takes of the gradual uploads.
    static constexpr std::uint64_t gradual_bytes_per_flush = 4 << 20;

    explicit Uploader(Device& device) : device_(device) {}

    void upload(const SharedBuffer& target, std::uint64_t offset, std::span<const std::byte> bytes);
    void upload(const SharedImage& target, uint level, std::span<const std::byte> texels);
    /// Makes all levels of a new image black.
    void clear(const SharedImage& target);

    // These take the bytes over many flushes, and keep their `owner` meanwhile. Dropping the target cancels them.
    void upload_gradually(const SharedBuffer& target, std::uint64_t offset, std::span<const std::byte> bytes,
                          std::shared_ptr<const void> owner);
    void upload_gradually(const SharedImage& target, uint level, std::span<const std::byte> texels,
                          std::shared_ptr<const void> owner);
    /// Takes at once whatever is left of the gradual uploads to a buffer or an image.
    void finish(const std::shared_ptr<void>& target);

    /// Call it once a frame.
    void flush();

    /// What gradual uploads have yet to take.
    std::uint64_t backlog_bytes() const { return backlog_bytes_; }
    /// How many have been asked for, and how many of the first of those are done. They are taken in order.
    std::uint64_t gradual_count() const { return gradual_count_; }
    std::uint64_t gradual_done() const { return backlog_.empty() ? gradual_count_ : backlog_.begin()->first; }
    std::uint64_t staging_bytes() const;

private:
    using Numbers = std::multimap<std::weak_ptr<void>, std::uint64_t, std::owner_less<>>;

    /// Bytes for a buffer, or rows for a level of an image.
    struct Transfer {
        std::weak_ptr<BufferResource> buffer;
        std::weak_ptr<ImageResource> image;
        std::uint64_t place = 0;  // an offset, or a level
        std::span<const std::byte> bytes;
        std::shared_ptr<const void> owner;
        std::uint64_t taken = 0;
        std::uint64_t counted = 0;  // how much of that has come off `backlog_bytes_`
        Numbers::iterator listing;
    };
    /// A piece of staging memory, filled from its start.
    struct Chunk {
        SharedBuffer memory;
        std::uint64_t used = 0;
        Ticket busy_until = 0;
    };
    struct BufferCopy {
        SharedBuffer target;
        VkBufferCopy region;
    };
    struct ImageCopy {
        SharedImage target;
        VkBufferImageCopy region;
    };

    /// Takes up to `budget` more bytes, in whole rows, and returns how many.
    std::uint64_t advance(Transfer& transfer, std::uint64_t budget);
    void add_to_backlog(const std::shared_ptr<void>& target, Transfer transfer);
    void advance_backlog();
    /// Copies the bytes to the current chunk and returns their place in it.
    std::uint64_t stage(std::span<const std::byte> bytes);
    void open_chunk();
    void submit();

    Device& device_;
    std::deque<Chunk> chunks_;  // from the oldest to the current one
    uint quiet_flushes_ = 0;    // since a chunk was filled
    std::vector<BufferCopy> buffer_copies_;
    std::vector<ImageCopy> image_copies_;
    std::vector<SharedImage> clears_;
    std::map<std::uint64_t, Transfer> backlog_;  // by number
    Numbers numbers_;                            // by target
    std::uint64_t gradual_count_ = 0;
    std::uint64_t backlog_bytes_ = 0;
};

}  // namespace oriel::gpu
