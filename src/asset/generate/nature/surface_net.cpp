#include "asset/generate/nature/surface_net.h"

#include <array>

#include "base/parallel.h"

namespace oriel::nature {
namespace {

ivec3 unit(int axis) {
    ivec3 step(0);
    step[axis % 3] = 1;
    return step;
}

class Net {
public:
    Net(const DistanceField& field, vec3 low, vec3 high, float cell_size)
        : low_(low),
          cell_size_(cell_size),
          size_(ivec3((high - low) / cell_size) + 2),
          values_(index_of({0, 0, size_.z})),
          vertex_of_cell_(values_.size()) {
        parallel_for_small(values_.size(),
                           [&](std::size_t i) { values_[i] = field(low + vec3(place_of(i)) * cell_size); });
    }

    Submesh mesh() {
        Submesh submesh;
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const ivec3 cell = place_of(i);
            if (glm::any(glm::equal(cell + 1, size_))) continue;
            const std::optional<vec3> crossing = mean_crossing(cell);
            if (!crossing) continue;
            vertex_of_cell_[i] = submesh.add({low_ + *crossing * cell_size_, up * 1e-9f});
            for (int axis = 0; axis < 3; ++axis) join_around_edge(submesh, cell, axis);
        }
        return submesh;
    }

private:
    std::size_t index_of(ivec3 place) const {
        return (std::size_t(place.z) * std::size_t(size_.y) + std::size_t(place.y)) * std::size_t(size_.x) +
               std::size_t(place.x);
    }
    ivec3 place_of(std::size_t index) const {
        return {int(index) % size_.x, int(index) / size_.x % size_.y, int(index) / size_.x / size_.y};
    }

    std::optional<vec3> mean_crossing(ivec3 cell) const {
        const auto corner = [&](int i) { return cell + ivec3(i & 1, i >> 1 & 1, i >> 2); };
        std::array<float, 8> values{};
        for (int i = 0; i < 8; ++i) values[i] = values_[index_of(corner(i))];
        vec4 sum(0);
        for (int from = 0; from < 8; ++from) {
            for (const int bit : {1, 2, 4}) {
                const int to = from | bit;
                if ((values[from] < 0) == (values[to] < 0)) continue;
                sum +=
                    vec4(glm::mix(vec3(corner(from)), vec3(corner(to)), values[from] / (values[from] - values[to])), 1);
            }
        }
        if (sum.w == 0) return {};
        return vec3(sum) / sum.w;
    }

    /// The other three cells around an edge from a cell's first corner come before it.
    void join_around_edge(Submesh& submesh, ivec3 cell, int axis) const {
        const bool starts_inside = values_[index_of(cell)] < 0;
        if (starts_inside == (values_[index_of(cell + unit(axis))] < 0)) return;
        if (cell[(axis + 1) % 3] == 0 || cell[(axis + 2) % 3] == 0) return;
        const ivec3 first = unit(axis + (starts_inside ? 1 : 2)), second = unit(axis + (starts_inside ? 2 : 1));
        const auto vertex = [&](ivec3 place) { return vertex_of_cell_[index_of(place)]; };
        const std::array quad{vertex(cell), vertex(cell - first), vertex(cell - first - second), vertex(cell - second)};
        const auto at = [&](std::size_t i) { return submesh.vertices[quad[i]].position; };
        const vec3 one = at(2) - at(0), other = at(3) - at(1);
        const std::size_t start = glm::dot(one, one) <= glm::dot(other, other) ? 0 : 1;  // cut it the short way
        submesh.join(quad[start], quad[start + 1], quad[start + 2]);
        submesh.join(quad[start], quad[start + 2], quad[(start + 3) % 4]);
        for (const uint corner : quad) submesh.vertices[corner].normal += glm::cross(one, other);
    }

    vec3 low_;
    float cell_size_;
    ivec3 size_;  // in samples
    std::vector<float> values_;
    std::vector<uint> vertex_of_cell_;
};

}  // namespace

Submesh mesh_distance_field(const DistanceField& field, vec3 low, vec3 high, float cell_size) {
    Submesh submesh = Net(field, low, high, cell_size).mesh();
    for (Vertex& vertex : submesh.vertices) vertex.normal = glm::normalize(vertex.normal);
    return submesh;
}

}  // namespace oriel::nature
