#include "gpu/uploader.h"

#include <cstring>

namespace oriel::gpu {
namespace {

constexpr std::uint64_t staging_bytes = 16 << 20;
constexpr std::uint64_t copy_alignment = 16;  // the largest texel

}  // namespace

void Uploader::upload(const SharedBuffer& target, std::uint64_t offset, std::span<const std::byte> bytes) {
    for (std::uint64_t done = 0; done < bytes.size(); done += staging_bytes) {
        const auto piece = bytes.subspan(done, std::min(staging_bytes, bytes.size() - done));
        const std::uint64_t source = stage(piece);
        buffer_copies_.push_back({target, {source, offset + done, piece.size()}});
    }
}

void Uploader::upload(const SharedImage& target, uint level, std::span<const std::byte> texels) {
    const std::uint64_t source = stage(texels);
    image_copies_.push_back({target, target->copy_region(level, source)});
}

std::uint64_t Uploader::stage(std::span<const std::byte> bytes) {
    if (staging_ && used_ + bytes.size() > staging_->size()) flush();
    if (!staging_ || bytes.size() > staging_->size()) {
        staging_ = std::make_unique<BufferResource>(device_, std::max(staging_bytes, bytes.size()), Memory::upload);
    }
    const std::uint64_t offset = used_;
    std::memcpy(staging_->mapped().data() + offset, bytes.data(), bytes.size());
    used_ += divide_up(bytes.size(), copy_alignment) * copy_alignment;
    return offset;
}

void Uploader::flush() {
    if (buffer_copies_.empty() && image_copies_.empty()) return;
    device_.run([&](VkCommandBuffer commands) {
        for (const auto& [target, region] : buffer_copies_) {
            vkCmdCopyBuffer(commands, staging_->handle(), target->handle(), 1, &region);
        }
        for (const auto& [target, region] : image_copies_) {
            if (!target->initialized) target->initialize(commands);
            target->initialized = true;
            vkCmdCopyBufferToImage(commands, staging_->handle(), target->handle(), VK_IMAGE_LAYOUT_GENERAL, 1, &region);
        }
    });
    buffer_copies_.clear();
    image_copies_.clear();
    used_ = 0;
    if (staging_->size() > staging_bytes) staging_.reset();
}

}  // namespace oriel::gpu
