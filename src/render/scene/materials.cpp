#include "render/scene/materials.h"

#include "base/error.h"
#include "gpu/heap.h"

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

uint fingerprint(const MaterialData& material) {
    const vec4& color = material.base_color;
    size_t hash = std::hash<std::string>{}(material.name);
    for (const float factor : {color.r, color.g, color.b, color.a, material.metallic, material.roughness}) {
        hash = hash * 31 + std::hash<float>{}(factor);
    }
    return uint(hash);
}

}  // namespace

void Materials::add(MaterialId id, const MaterialData& material, gpu::Device& device, gpu::Uploader& uploader) {
    const auto index = uint(id);
    if (index >= entries_.size()) entries_.resize(index + size_t(1));
    if (entries_[index]) fail("material {} was added twice", index);

    Entry entry{.instance_flags = uint(material.master) << instance_master_shift |
                                  (material.alpha_masked ? instance_masked : 0) |
                                  (material.double_sided ? instance_double_sided : 0)};
    const auto bind = [&](const TextureSlot& slot) {
        if (!slot.texture) return TextureRecord{.image = no_texture};
        return TextureRecord{
            .image = entry.images.emplace_back(image_of(slot.texture, device, uploader))->sampled_index(),
            .sampler_and_set = device.heap().sampler(describe(slot.sampler, device)) * 2 + std::min(slot.uv_set, 1u),
            .uv_transform = slot.transform};
    };
    records.set(index, {.base_color = material.base_color,
                        .emissive = material.emissive,
                        .alpha_cutoff = material.alpha_cutoff,
                        .metallic = material.metallic,
                        .roughness = material.roughness,
                        .normal_scale = material.normal_scale,
                        .occlusion_strength = material.occlusion_strength,
                        .fingerprint = fingerprint(material),
                        .base_color_texture = bind(material.base_color_texture),
                        .metallic_roughness_texture = bind(material.metallic_roughness_texture),
                        .normal_texture = bind(material.normal_texture),
                        .occlusion_texture = bind(material.occlusion_texture),
                        .emissive_texture = bind(material.emissive_texture)});
    entries_[index] = std::move(entry);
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

    const gpu::ImageDescription description{
        .format = texture->srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
        .size = texture->size,
        .levels = uint(texture->levels.size()),
        .storage = false};
    auto image = std::make_shared<gpu::ImageResource>(device, description);
    for (uint level = 0; level < description.levels; ++level) {
        uploader.upload(image, level, std::as_bytes(std::span(texture->levels[level])));
    }
    known = image;
    return image;
}

}  // namespace oriel
