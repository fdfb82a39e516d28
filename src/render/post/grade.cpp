#include "render/post/grade.h"

#include <glm/matrix.hpp>
#include <ranges>

#include "render/post/post_store.h"

namespace oriel {
namespace {

constexpr dvec3 luminances(0.2126, 0.7152, 0.0722);

/// Krystek's 1985 fit of a black body's place in the CIE 1960 diagram.
dvec2 black_body(double t) {
    return {
        (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t),
        (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t)};
}

/// CIE XYZ, with a luminance of 1. A tint moves it off the black bodies' curve, toward green.
dvec3 illuminant(double kelvins, double tint) {
    constexpr double full_tint = 0.02;
    const dvec2 along = glm::normalize(black_body(kelvins + 1) - black_body(kelvins));
    const dvec2 uv = black_body(kelvins) + dvec2(along.y, -along.x) * tint * full_tint;
    return {1.5 * uv.x / uv.y, 1, std::max((2 - 0.5 * uv.x) / uv.y - 5, 0.0)};
}

/// Bradford's adaptation from that light to the neutral one, in linear Rec. 709.
dmat3 white_balance(double kelvins, double tint) {
    const dmat3 xyz_from_rgb(0.4124, luminances.r, 0.0193, 0.3576, luminances.g, 0.1192, 0.1805, luminances.b, 0.9505);
    const dmat3 cones_from_xyz(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
    const dvec3 gains =
        (cones_from_xyz * illuminant(neutral_kelvins, 0)) / (cones_from_xyz * illuminant(kelvins, tint));
    const dmat3 cones_from_rgb = cones_from_xyz * xyz_from_rgb;
    return glm::inverse(cones_from_rgb) * dmat3(gains.x, 0, 0, 0, gains.y, 0, 0, 0, gains.z) * cones_from_rgb;
}

dmat3 saturation(double amount) {
    return dmat3(amount) + glm::outerProduct(dvec3(1 - amount), luminances);
}

/// Less than a file's six decimals can tell counts as no change, so that an identity table changes no bit.
vec4 change_of(const ColorTable::Lut& part, size_t entry, uvec3 place) {
    constexpr double rounding = 1e-6;
    const dvec3 input = glm::mix(dvec3(part.low), dvec3(part.high), dvec3(place) / double(part.side - 1));
    const dvec3 change = dvec3(part.entries[entry]) - input;
    return {glm::mix(change, dvec3(0), glm::lessThan(glm::abs(change), dvec3(rounding))), 0};
}

}  // namespace

Grade Grading::read(gpu::Pass& pass) const {
    Grade result = grade;
    for (size_t index = 0; index < tables.size(); ++index) result.tables[index] = pass.read(tables[index]);
    return result;
}

Grading make_grading(gpu::Graph& graph, PostStore& store, const GradeSettings& settings, const PostAssets* assets) {
    const bool balances = settings.temperature != neutral_kelvins || settings.tint != 0 || settings.saturation != 1;
    const bool levels = settings.lift != vec3(0) || settings.gamma != vec3(1) || settings.gain != vec3(1);
    Grading grading{
        .grade = {.balance = saturation(settings.saturation) * white_balance(settings.temperature, settings.tint),
                  .contrast = settings.contrast,
                  .vignette = settings.vignette,
                  .vignette_start = settings.vignette_start,
                  .lift = settings.lift,
                  .inverse_gamma = 1.0f / settings.gamma,
                  .gain = settings.gain},
        .steps = (balances ? step_balance : 0) | (settings.contrast != 1 ? step_contrast : 0) |
                 (settings.vignette > 0 ? step_vignette : 0) | (levels ? step_levels : 0)};
    if (assets == nullptr) return grading;
    for (const auto& [table, weight] : assets->tables | std::views::take(max_blended_tables)) {
        grading.grade.table_weights[int(grading.grade.table_count++)] = weight;
        grading.tables.push_back(graph.import(store.table(table)));
        grading.steps |= step_tables;
    }
    return grading;
}

std::vector<vec4> pack_table(const ColorTable& table) {
    const auto& [curves, cube] = table;
    constexpr uint header_entries = 2 * sizeof(TablePart) / sizeof(vec4);
    const TablePart parts[] = {{curves.low, curves.side, curves.high, header_entries},
                               {cube.low, cube.side, cube.high, header_entries + curves.side}};
    std::vector<vec4> entries(header_entries);
    std::memcpy(static_cast<void*>(entries.data()), parts, sizeof(parts));
    for (uint entry = 0; entry < curves.side; ++entry) entries.push_back(change_of(curves, entry, uvec3(entry)));
    for (uint entry = 0; entry < cube.entries.size(); ++entry) {
        entries.push_back(change_of(cube, entry, entry / uvec3(1, cube.side, cube.side * cube.side) % cube.side));
    }
    return entries;
}

}  // namespace oriel
