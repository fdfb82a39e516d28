#include "gpu/uploader.h"

#include <algorithm>
#include <cstring>

namespace oriel::gpu {
namespace {

constexpr std::uint64_t chunk_bytes = 4 << 20;
constexpr std::uint64_t copy_alignment = 16;  // the largest texel or block
constexpr std::uint64_t everything = ~std::uint64_t{0};
constexpr uint flushes_before_shrinking = 8;

/// The rows of texels that can only be copied together.
uint block_height(VkFormat format) {
    return format == VK_FORMAT_BC7_UNORM_BLOCK || format == VK_FORMAT_BC7_SRGB_BLOCK ? 4 : 1;
}

}  // namespace

void Uploader::upload(const SharedBuffer& target, std::uint64_t offset, std::span<const std::byte> bytes) {
    Transfer transfer{.buffer = target, .place = offset, .bytes = bytes};
    advance(transfer, everything);
}

void Uploader::upload(const SharedImage& target, uint level, std::span<const std::byte> texels) {
    Transfer transfer{.image = target, .place = level, .bytes = texels};
    advance(transfer, everything);
}

void Uploader::clear(const SharedImage& target) {
    if (std::ranges::count(clears_, target) == 0) clears_.push_back(target);
}

void Uploader::upload_gradually(const SharedBuffer& target, std::uint64_t offset, std::span<const std::byte> bytes,
                                std::shared_ptr<const void> owner) {
    add_to_backlog(target, {.buffer = target, .place = offset, .bytes = bytes, .owner = std::move(owner)});
}

void Uploader::upload_gradually(const SharedImage& target, uint level, std::span<const std::byte> texels,
                                std::shared_ptr<const void> owner) {
    add_to_backlog(target, {.image = target, .place = level, .bytes = texels, .owner = std::move(owner)});
}

void Uploader::add_to_backlog(const std::shared_ptr<void>& target, Transfer transfer) {
    backlog_bytes_ += transfer.bytes.size();
    transfer.listing = numbers_.emplace(target, gradual_count_);
    backlog_.emplace(gradual_count_++, std::move(transfer));
}

void Uploader::finish(const std::shared_ptr<void>& target) {
    for (auto [entry, end] = numbers_.equal_range(target); entry != end; entry = numbers_.erase(entry)) {
        Transfer& transfer = backlog_.at(entry->second);
        advance(transfer, everything);
        backlog_bytes_ -= transfer.bytes.size() - transfer.counted;
        backlog_.erase(entry->second);
    }
}

std::uint64_t Uploader::advance(Transfer& transfer, std::uint64_t budget) {
    const SharedImage image = transfer.image.lock();
    const auto level = uint(transfer.place);
    const uint height = image ? image->description().level_size(level).y : 0;
    const uint unit_rows = image ? block_height(image->description().format) : 0;
    const std::uint64_t unit = image ? transfer.bytes.size() / divide_up(height, unit_rows) : 1;
    std::uint64_t spent = 0;
    while (transfer.taken < transfer.bytes.size()) {
        const std::uint64_t size =
            std::min({transfer.bytes.size() - transfer.taken, budget - spent, chunk_bytes}) / unit * unit;
        if (size == 0) break;
        const std::uint64_t source = stage(transfer.bytes.subspan(transfer.taken, size));
        if (image) {
            VkBufferImageCopy region = image->copy_region(level, source);
            const uint first_row = uint(transfer.taken / unit) * unit_rows;
            region.imageOffset.y = int(first_row);
            region.imageExtent.height = std::min(uint(size / unit) * unit_rows, height - first_row);
            image_copies_.push_back({image, region});
        } else {
            buffer_copies_.push_back({transfer.buffer.lock(), {source, transfer.place + transfer.taken, size}});
        }
        transfer.taken += size;
        spent += size;
    }
    return spent;
}

void Uploader::advance_backlog() {
    std::uint64_t budget = gradual_bytes_per_flush;
    for (auto entry = backlog_.begin(); entry != backlog_.end(); entry = backlog_.erase(entry)) {
        Transfer& transfer = entry->second;
        if (transfer.listing->first.expired()) {
            transfer.taken = transfer.bytes.size();
        } else {
            budget -= advance(transfer, budget);
        }
        backlog_bytes_ -= transfer.taken - transfer.counted;
        transfer.counted = transfer.taken;
        if (transfer.taken < transfer.bytes.size()) return;
        numbers_.erase(transfer.listing);
    }
}

std::uint64_t Uploader::stage(std::span<const std::byte> bytes) {
    if (chunks_.empty() || chunks_.back().used + bytes.size() > chunk_bytes) open_chunk();
    Chunk& chunk = chunks_.back();
    const std::uint64_t offset = chunk.used;
    std::memcpy(chunk.memory->mapped().data() + offset, bytes.data(), bytes.size());
    chunk.used += divide_up(bytes.size(), copy_alignment) * copy_alignment;
    return offset;
}

void Uploader::open_chunk() {
    submit();
    quiet_flushes_ = 0;
    Timeline& timeline = device_.timeline();
    if (staging_bytes() >= max_staging_bytes) timeline.wait(chunks_.front().busy_until);
    if (chunks_.empty() || !timeline.is_done(chunks_.front().busy_until)) {
        chunks_.push_back({std::make_shared<BufferResource>(device_, chunk_bytes, Memory::upload)});
        return;
    }
    chunks_.push_back({chunks_.front().memory});
    chunks_.pop_front();
}

void Uploader::submit() {
    if (buffer_copies_.empty() && image_copies_.empty() && clears_.empty()) return;
    std::vector<ImageResource*> fresh;
    for (const ImageCopy& copy : image_copies_) {
        if (!copy.target->initialized) fresh.push_back(copy.target.get());
    }
    for (const SharedImage& image : clears_) fresh.push_back(image.get());
    std::ranges::sort(fresh);
    fresh.erase(std::ranges::unique(fresh).begin(), fresh.end());

    const Ticket ticket = device_.timeline().submit([&](VkCommandBuffer commands) {
        for (const ImageResource* image : fresh) image->initialize(commands);
        for (const SharedImage& image : clears_) {
            const VkClearColorValue black{.float32 = {0, 0, 0, 1}};
            const VkImageSubresourceRange whole = image->whole();
            vkCmdClearColorImage(commands, image->handle(), VK_IMAGE_LAYOUT_GENERAL, &black, 1, &whole);
        }
        for (const auto& [target, region] : buffer_copies_) {
            vkCmdCopyBuffer(commands, chunks_.back().memory->handle(), target->handle(), 1, &region);
        }
        for (const auto& [target, region] : image_copies_) {
            vkCmdCopyBufferToImage(commands, chunks_.back().memory->handle(), target->handle(), VK_IMAGE_LAYOUT_GENERAL,
                                   1, &region);
        }
    });
    for (ImageResource* image : fresh) image->initialized = true;
    if (!chunks_.empty()) chunks_.back().busy_until = ticket;
    buffer_copies_.clear();
    image_copies_.clear();
    clears_.clear();
}

void Uploader::flush() {
    advance_backlog();
    submit();
    if (++quiet_flushes_ > flushes_before_shrinking && chunks_.size() > 1) {
        chunks_.erase(chunks_.begin(), chunks_.end() - 1);
    }
}

std::uint64_t Uploader::staging_bytes() const {
    return chunks_.size() * chunk_bytes;
}

}  // namespace oriel::gpu
