// The directions that the BSDF samples, against its density and its value.
#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "render/lighting/lighting.h"
#include "shaders/sample_bsdf.h"
#include "support/pixels.h"
#include "support/shade.h"

namespace oriel::test {
namespace {

/// These two are as in sample_bsdf.comp.
struct BsdfTrial {
    vec3 random;
    vec3 to_light;
    vec3 sampled{0};
    float weight = 0;
    float density = 0;
    float value = 0;
};

struct SampledSurface {
    float roughness = 0.5f;
    float metallic = 0;
    float anisotropy = 0;
    float clearcoat = 0;
    float sheen = 0;
    float diffuse_transmission = 0;
};

struct SampleBsdfParameters {
    LightTables light;
    DeviceAddress trials;
    vec3 to_eye;
    SampledSurface surface;
};

constexpr uint grid_side = 512;  // of the directions toward the light, in height and in turn
constexpr uint bin_side = 16;
constexpr double trial_count = double{grid_side} * grid_side;
constexpr double full_turn = 2 * std::numbers::pi;

std::size_t bin_of(const vec3& direction) {
    const dvec2 place((direction.z + 1) / 2, std::atan2(direction.y, direction.x) / full_turn + 0.5);
    const uvec2 bin = glm::min(uvec2(place * double{bin_side}), bin_side - 1);
    return bin.x * bin_side + bin.y;
}

std::vector<BsdfTrial> run_trials(const SampledSurface& surface, const vec3& to_eye) {
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<float> share(0, 0.9999999f);
    std::vector<BsdfTrial> trials;
    for (uint index = 0; index < grid_side * grid_side; ++index) {
        const dvec2 place = (dvec2(uvec2(index % grid_side, index / grid_side)) + 0.5) / double{grid_side};
        const double height = 2 * place.y - 1;
        const dvec2 aside = dvec2(std::cos(place.x * full_turn), std::sin(place.x * full_turn));
        trials.push_back(
            {{share(random), share(random), share(random)}, dvec3(aside * std::sqrt(1 - height * height), height)});
    }
    gpu::Device& device = *shared_device();
    gpu::FramePool pool(device);
    Lighting lighting(device);
    lighting.apply(command::SetWorld{{}, even_sky(1)});
    gpu::Graph graph(pool, gpu::Schedule::paranoid);
    const ViewProxy view = looking({0, 0, 1}, {0, 0, 0}, {1, 1});
    const ViewSet views = upload_views(graph, {&view, 1}, {&view, 1}, {}, [](WorldId) { return 0.0f; });
    const Lights lights = gather_lights(graph, lighting, views, {}, {}, {}, false);
    const gpu::Buffer list = graph.upload("trials", trials);
    graph.compute("trials", {shaders::sample_bsdf, shaders::SampleBsdfConstants{.light_features = feature_lobes}},
                  gpu::Threads{{trials.size(), 1, 1}}, [=](gpu::Pass& pass) {
                      return SampleBsdfParameters{lights.read(pass), pass.modify(list), to_eye, surface};
                  });
    const gpu::Download download = graph.download("read", list);
    graph.execute();
    expect_clean_validation();
    return {download.read<BsdfTrial>().begin(), download.read<BsdfTrial>().end()};
}

/// By how many standard deviations Pearson's statistic exceeds its mean. Bins that expect few samples are pooled.
double chi_square_excess(const std::vector<BsdfTrial>& sampled, const std::vector<BsdfTrial>& evaluated) {
    std::vector<dvec2> bins(std::size_t{bin_side} * bin_side, dvec2(0));  // found and expected
    for (const BsdfTrial& trial : sampled) ++bins[bin_of(trial.sampled)].x;
    for (const BsdfTrial& trial : evaluated) bins[bin_of(trial.to_light)].y += trial.density * 2 * full_turn;
    const auto rare = std::ranges::partition(bins, [](const dvec2& bin) { return bin.y >= 10; });
    const dvec2 pooled = std::accumulate(rare.begin(), rare.end(), dvec2(10));
    bins.erase(rare.begin(), rare.end());
    bins.push_back(pooled);
    double statistic = 0;
    for (const dvec2& bin : bins) statistic += (bin.x - bin.y) * (bin.x - bin.y) / bin.y;
    const auto freedom = double(bins.size() - 1);
    return (statistic - freedom) / std::sqrt(2 * freedom);
}

TEST(Bsdf, SamplesFollowTheDensityAndTheirWeightsSumToTheValue) {
    const std::pair<const char*, SampledSurface> surfaces[] = {
        {"plastic", {}},
        {"metal", {.roughness = 0.4f, .metallic = 1}},
        {"rough metal", {.roughness = 1, .metallic = 1}},
        {"brushed metal", {.roughness = 0.4f, .metallic = 1, .anisotropy = 0.7f}},
        {"clear coat", {.roughness = 0.8f, .clearcoat = 1}},
        {"sheen", {.sheen = 1}},
        {"leaf", {.diffuse_transmission = 0.4f}}};
    for (const auto& [name, surface] : surfaces) {
        for (const vec3& to_eye : {vec3(0.48, 0.36, 0.8), vec3(-0.8, 0.48, 0.36)}) {
            const std::vector<BsdfTrial> trials = run_trials(surface, to_eye);
            EXPECT_LT(chi_square_excess(trials, trials), 4) << name;
            dvec2 albedos(0);
            for (const BsdfTrial& trial : trials)
                albedos += dvec2(trial.weight, trial.value * 2 * full_turn) / trial_count;
            EXPECT_NEAR(albedos.x, albedos.y, 0.005) << name;
        }
    }
}

TEST(Bsdf, TheChiSquareTestTellsNeighbouringRoughnessesApart) {
    const auto metal = [](float roughness) { return run_trials({roughness, 1}, {0.6, 0, 0.8}); };
    EXPECT_GT(chi_square_excess(metal(0.5f), metal(0.51f)), 10);
}

}  // namespace
}  // namespace oriel::test
