#include "render/scene/materials.h"

#include <bit>

#include "asset/image/texture.h"
#include "asset/paint/painted_texture.h"
#include "base/error.h"
#include "gpu/heap.h"
#include "render/scene/material_records.h"

namespace oriel {
namespace {

constexpr uint anisotropy = 8;

VkFilter vulkan_filter(Filter filter) {
    return filter == Filter::linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

VkSamplerAddressMode vulkan_wrap(Wrap wrap) {
    if (wrap == Wrap::repeat) return VK_SAMPLER_ADDRESS_MODE_REPEAT;
    return wrap == Wrap::clamp ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE : VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
}

gpu::SamplerDescription describe(const Sampler& sampler, const gpu::Device& device) {
    // lavapipe's anisotropic filter depends on the other lanes of a subgroup, whose pixels differ from run to run.
    const bool repeatable = !device.adapter().info.is_cpu;
    const bool smooth = sampler.magnify == Filter::linear && sampler.minify == Filter::linear;
    const bool blend_mips = sampler.mips == MipFilter::linear;
    return {.magnify = vulkan_filter(sampler.magnify),
            .minify = vulkan_filter(sampler.minify),
            .mip_mode = blend_mips ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .wrap_u = vulkan_wrap(sampler.wrap_u),
            .wrap_v = vulkan_wrap(sampler.wrap_v),
            .mips = sampler.mips != MipFilter::none,
            .anisotropy = smooth && blend_mips && repeatable ? anisotropy : 1};
}

VkFormat vulkan_format(PixelFormat format) {
    switch (format) {
        case PixelFormat::r8:
            return VK_FORMAT_R8_UNORM;
        case PixelFormat::r16:
            return VK_FORMAT_R16_UNORM;
        case PixelFormat::r32_float:
            return VK_FORMAT_R32_SFLOAT;
        case PixelFormat::rgba8:
            return VK_FORMAT_R8G8B8A8_UNORM;
        case PixelFormat::rgba8_srgb:
            return VK_FORMAT_R8G8B8A8_SRGB;
        case PixelFormat::rgba16_float:
            return VK_FORMAT_R16G16B16A16_SFLOAT;
        case PixelFormat::bc7:
            return VK_FORMAT_BC7_UNORM_BLOCK;
        case PixelFormat::bc7_srgb:
            return VK_FORMAT_BC7_SRGB_BLOCK;
        case PixelFormat::rgb32_float:
            break;
    }
    fail("a texture cannot be sampled in pixel format {}; cook it with make_texture", int(format));
}

gpu::ImageDescription describe(const TextureData& texture) {
    if (texture.captured) {
        const auto levels = uint(std::bit_width(std::max(texture.size.x, texture.size.y)));
        return {.format = vulkan_format(texture.format), .size = texture.size, .levels = levels};
    }
    return {.format = vulkan_format(texture.format),
            .size = texture.size,
            .levels = uint(texture.levels.size()),
            .storage = texture.paintable};
}

}  // namespace

void Materials::add(MaterialId id, const MaterialData& material, gpu::Device& device, gpu::Uploader& uploader,
                    bool gradually) {
    const auto index = uint(id);
    if (index >= entries_.size()) entries_.resize(index + size_t(1));
    if (entries_[index]) fail("material {} was added twice", index);
    entries_[index] = make_entry(id, material, device, uploader);
    if (!gradually) require(id);
}

void Materials::update(MaterialId id, const MaterialData& material, gpu::Device& device, gpu::Uploader& uploader) {
    Entry& entry = (*this)[id];
    if (entry.kind != kind_of(material)) fail("material {} cannot change its kind", uint(id));
    Entry renewed = make_entry(id, material, device, uploader);
    renewed.users = entry.users;
    renewed.instance_flags = entry.instance_flags;
    entry = std::move(renewed);
    ++revision_;
    require(id);
}

void Materials::require(MaterialId id) {
    Entry& entry = (*this)[id];
    if (entry.unfinished == nullptr) return;
    for (const gpu::SharedImage& image : entry.images) entry.unfinished->finish(image);
    entry.unfinished = nullptr;
}

Materials::Entry Materials::make_entry(MaterialId id, const MaterialData& material, gpu::Device& device,
                                       gpu::Uploader& uploader) {
    const TextureData* glow = material.emissive_texture.texture.get();
    Entry entry{.kind = kind_of(material),
                .instance_flags = instance_flags_of(material),
                .emits = emits(material),
                .emission_varies = emits(material) && (material.graph || (glow != nullptr && glow->captured)),
                .graph = material.graph,
                .unfinished = &uploader};
    const auto bind = [&](const TextureSlot& slot) { return this->bind(slot, entry.images, device, uploader); };
    MaterialRecord record = make_record(material, bind);
    if (const std::vector<std::byte> more = more_of(material, bind); !more.empty()) {
        entry.more = std::make_shared<gpu::BufferResource>(device, more.size());
        uploader.upload(entry.more, 0, more);
        record.more = entry.more->address().value;
    }
    records.set(uint(id), record);
    return entry;
}

TextureRecord Materials::bind(const TextureSlot& slot, std::vector<gpu::SharedImage>& images, gpu::Device& device,
                              gpu::Uploader& uploader) {
    if (!slot.texture) return {.image = no_texture};
    return {.image = images.emplace_back(image_of(slot.texture, device, uploader))->sampled_index(),
            .sampler_and_set = device.heap().sampler(describe(slot.sampler, device)) * 2 + std::min(slot.uv_set, 1u),
            .uv_transform = slot.transform};
}

uint Materials::use(MaterialId id) {
    Entry& entry = (*this)[id];
    ++entry.users;
    return entry.instance_flags | (entry.graph ? masters.use(entry.graph) << instance_master_shift : 0);
}

void Materials::release(MaterialId id) {
    Entry& entry = (*this)[id];
    --entry.users;
    if (entry.graph) masters.release(*entry.graph);
}

void Materials::remove(MaterialId id) {
    if ((*this)[id].users > 0) fail("material {} cannot be removed while instances use it", uint(id));
    entries_[uint(id)].reset();
}

Materials::Entry& Materials::operator[](MaterialId id) {
    if (uint(id) >= entries_.size() || !entries_[uint(id)]) fail("there is no material {}", uint(id));
    return *entries_[uint(id)];
}

gpu::SharedImage Materials::image_of(const std::shared_ptr<const TextureData>& texture, gpu::Device& device,
                                     gpu::Uploader& uploader) {
    if (images_.size() >= sweep_at_) {
        std::erase_if(images_, [](const auto& entry) { return entry.second.expired(); });
        sweep_at_ = images_.size() * 2 + 16;
    }
    std::weak_ptr<gpu::ImageResource>& known = images_[texture];
    if (gpu::SharedImage image = known.lock()) return image;
    if (as_painted(texture)) {
        known = add_blank_image(texture, device);
        return known.lock();
    }

    const std::shared_ptr<const TextureData> texels = device.samples_bc7 ? texture : uncompressed(texture);
    auto image = std::make_shared<gpu::ImageResource>(device, describe(*texels));
    for (uint level = 0; level < texels->levels.size(); ++level) {
        uploader.upload_gradually(image, level, std::as_bytes(std::span(texels->levels[level])), texels);
    }
    if (texture->captured) uploader.clear(image);
    if (texture->paintable) uploader.finish(image);
    if (texture->captured || texture->paintable) captures_.emplace_back(texture, image);
    known = image;
    return image;
}

gpu::SharedImage Materials::add_blank_image(const std::shared_ptr<const TextureData>& texture, gpu::Device& device) {
    const std::shared_ptr<const PaintedTexture> painted = as_painted(texture);
    BlankImage blank{texture, std::make_shared<gpu::ImageResource>(device, describe(*painted->canvas()->base))};
    for (auto state = painted->earlier(); state && !blank.earlier_image; state = state->earlier()) {
        if (const auto found = images_.find(state); found != images_.end()) blank.earlier_image = found->second.lock();
        if (blank.earlier_image) blank.earlier = state.get();
    }
    return blank_images_.emplace_back(std::move(blank)).image;
}

void Materials::sweep_captures() {
    std::erase_if(captures_, [](const auto& capture) { return capture.first.expired(); });
}

}  // namespace oriel
