#include "render/sky/capture.h"

#include "shaders/capture_sky.h"
#include "shaders/clear_sky.h"
#include "shaders/cloud_billows.h"
#include "shaders/cloud_weather.h"
#include "shaders/multiple_scattering.h"
#include "shaders/optical_depths.h"
#include "shaders/sky_narrow_bands.h"
#include "shaders/sky_patches.h"
#include "shaders/sky_wide_bands.h"

namespace oriel {
namespace {

constexpr VkFormat halves = VK_FORMAT_R16G16B16A16_SFLOAT;
constexpr uint weather_side = 1024;
constexpr uint billows_side = 96;

template <class T>
std::span<const std::byte> bytes_in(const T& value) {
    return std::as_bytes(std::span(&value, 1));
}

bool wants_large_sky(uvec2 view_size) {
    return std::max(view_size.x, view_size.y) > 256;
}

std::vector<gpu::ImageDescription> capture_shapes(uvec2 view_size) {
    const bool is_large = wants_large_sky(view_size);
    const uint rows = is_large ? 128 : 64;
    return {{halves, is_large ? uvec2(192, 160) : uvec2(64, 96)},
            {halves, captured_panorama_size(view_size)},
            {halves, {2 * rows + 1, band_top(rows, band_count)}}};
}

uvec2 largest_of(const std::vector<gpu::Image>& images) {
    uvec2 largest(0);
    for (const gpu::Image& image : images) largest = glm::max(largest, image.size());
    return largest;
}

}  // namespace

uvec2 captured_panorama_size(uvec2 view_size) {
    return wants_large_sky(view_size) ? uvec2(512, 256) : uvec2(128, 64);
}

void SkyPainter::add_tables(Atmosphere& atmosphere) {
    const auto [images, is_new] =
        cache_.find(graph_.device(), bytes_in(atmosphere), {{halves, {256, 64}}, {halves, {48, 24}}});
    atmosphere.depths = images[0]->sampled_index();
    atmosphere.multiple = images[1]->sampled_index();
    if (used_.contains(atmosphere.depths)) return;
    const gpu::Image depths = sources_.emplace_back(import(images[0]));
    const gpu::Image multiple = sources_.emplace_back(import(images[1]));
    if (!is_new) return;
    graph_.compute("sky.depths", shaders::optical_depths, gpu::Threads{uvec3(depths.size(), 1)},
                   [=](gpu::Pass& pass) { return AtmosphereTableParameters{atmosphere, pass.write(depths)}; });
    graph_.compute("sky.bounces", shaders::multiple_scattering, gpu::Groups{uvec3(multiple.size(), 1)},
                   [=](gpu::Pass& pass) {
                       pass.sample(depths);
                       return AtmosphereTableParameters{atmosphere, pass.write(multiple)};
                   });
}

void SkyPainter::add_noise(CloudLayer& clouds) {
    const auto [images, is_new] =
        cache_.find(graph_.device(), {},
                    {{VK_FORMAT_R16G16_SFLOAT, uvec2(weather_side)},
                     {.format = VK_FORMAT_R16_SFLOAT, .size = uvec2(billows_side), .depth = billows_side}});
    clouds.weather = images[0]->sampled_index();
    clouds.billows = images[1]->sampled_index();
    if (used_.contains(clouds.weather)) return;
    const gpu::Image weather = sources_.emplace_back(import(images[0]));
    const gpu::Image billows = sources_.emplace_back(import(images[1]));
    if (!is_new) return;
    graph_.compute("clouds.weather", shaders::cloud_weather, gpu::Threads{uvec3(weather.size(), 1)},
                   [=](gpu::Pass& pass) { return CloudNoiseParameters{pass.write(weather), weather_side}; });
    graph_.compute("clouds.billows", shaders::cloud_billows, gpu::Threads{uvec3(billows_side)},
                   [=](gpu::Pass& pass) { return CloudNoiseParameters{pass.write(billows), billows_side}; });
}

SkyImages SkyPainter::capture(const Sky& sky, uvec2 view_size) {
    // A heap index may come to name other tables, but the values that those were drawn from are in the key too.
    const auto [images, is_new] = cache_.find(graph_.device(), bytes_in(sky), capture_shapes(view_size));
    const SkyImages sampled{images[0]->sampled_index(), images[1]->sampled_index(), images[2]->sampled_index()};
    if (used_.contains(sampled.clear)) return sampled;
    for (size_t kind = 0; kind < images.size(); ++kind) {
        const gpu::Image image = import(images[kind]);
        if (is_new) targets_.at(kind).push_back(image);
    }
    if (!is_new) return sampled;
    captures_.push_back(
        {sky, sampled, {images[0]->storage_index(0), images[1]->storage_index(0), images[2]->storage_index(0)}});
    return sampled;
}

std::vector<gpu::Image> SkyPainter::finish() {
    std::vector<gpu::Image> all;
    all.reserve(used_.size());
    for (const auto& [index, image] : used_) all.push_back(image);
    if (captures_.empty()) return all;

    const auto count = uint(captures_.size());
    const auto& [clear, panoramas, bands] = targets_;
    const gpu::Buffer table = graph_.upload("sky.captures", captures_);
    const gpu::Buffer patches = graph_.create_buffer("sky patches", sizeof(SkyPatch) * sky_patch_count * count);
    using Images = std::vector<gpu::Image>;
    const auto run = [&](const char* name, const gpu::Shader& shader, const gpu::Workload& work, const Images& read,
                         const Images& written, DeviceAddress (gpu::Pass::*use_patches)(gpu::Buffer) = nullptr) {
        graph_.compute(name, shader, work, [=, sources = sources_](gpu::Pass& pass) {
            for (const gpu::Image& image : sources) pass.sample(image);
            for (const gpu::Image& image : read) pass.sample(image);
            for (const gpu::Image& image : written) pass.write(image);
            return SkyCaptureParameters{pass.read(table), use_patches ? (pass.*use_patches)(patches) : DeviceAddress{}};
        });
    };
    const uint rows = largest_of(bands).x / 2;
    const uint narrow_rows = band_top(rows, narrow_bands);
    const uint wide_groups = divide_up(2 * band_rows(rows, narrow_bands) + 1, gpu::subgroups_per_group);
    run("sky.clear", shaders::clear_sky, gpu::Threads{uvec3(largest_of(clear), count)}, {}, clear);
    run("sky.capture", shaders::capture_sky, gpu::Threads{uvec3(largest_of(panoramas), count)}, clear, panoramas);
    run("sky.patches", shaders::sky_patches, gpu::Threads{{sky_patch_count, 1, count}}, panoramas, {},
        &gpu::Pass::write);
    run("sky.narrow", shaders::sky_narrow_bands, gpu::Threads{{2 * rows + 1, narrow_rows, count}}, panoramas, bands);
    run("sky.wide", shaders::sky_wide_bands,
        gpu::Groups{{wide_groups, band_top(rows, band_count) - narrow_rows, count}}, {}, bands, &gpu::Pass::read);
    return all;
}

}  // namespace oriel
