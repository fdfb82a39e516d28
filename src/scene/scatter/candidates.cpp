#include "scene/scatter/candidates.h"

namespace oriel::scene {
namespace {

/// Calls `visit(initial value, that array of each batch...)`.
template <class Visit, class... Batches>
void for_each_array(const Visit& visit, Batches&... batches) {
    visit(0.0, batches.x...);
    visit(0.0, batches.y...);
    visit(0.0, batches.z...);
    visit(1.0f, batches.scale...);
    visit(0u, batches.genus...);
    visit(0u, batches.key...);
    for (std::size_t part = 0; part < 4; ++part) {
        visit(part == 3 ? 1.0f : 0.0f, batches.rotation[part]...);
        visit(0.0f, batches.data[part]...);
    }
    for (std::size_t part = 0; part < 3; ++part) {
        visit(1.0f, batches.tint[part]...);
        visit(part == 1 ? 1.0f : 0.0f, batches.normal[part]...);
    }
    if ((batches.has_numbers && ...)) visit(0u, batches.number...);
    if (!(batches.has_maps && ...)) return;
    for (std::size_t part = 0; part < 3; ++part) visit(0.0f, batches.color[part]...);
    for (std::size_t part = 0; part < 2; ++part) visit(0.0f, batches.contour[part]...);
}

}  // namespace

void Candidates::resize(std::size_t count) {
    for_each_array([&](auto initial, auto& array) { array.resize(count, initial); }, *this);
}

void Candidates::keep(std::span<const std::uint8_t> flags) {
    std::vector<uint> kept(flags.size());
    std::size_t count = 0;
    for (uint i = 0; i < flags.size(); ++i) {
        kept[count] = i;
        count += flags[i] != 0 ? 1 : 0;
    }
    if (count == flags.size()) return;
    const auto compact = [&](auto /*initial*/, auto& array) {
        for (std::size_t i = 0; i < count; ++i) array[i] = array[kept[i]];
        array.resize(count);
    };
    for_each_array(compact, *this);
}

void Candidates::append(const Candidates& more) {
    if (size() == 0) {
        has_maps = more.has_maps;
        has_numbers = more.has_numbers;
    }
    for_each_array(
        [](auto /*initial*/, auto& array, auto& added) { array.insert(array.end(), added.begin(), added.end()); },
        *this, more);
}

}  // namespace oriel::scene
