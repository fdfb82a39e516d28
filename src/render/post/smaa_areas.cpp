// The line that a run stands for passes through the middle of the step at an end that turns, and so lies half a pixel
// off the run there. Heights count toward the own side of the edge.
#include "render/post/smaa_areas.h"

#include <glm/packing.hpp>

#include "render/post/smaa_data.h"

namespace oriel {
namespace {

double height_of(uint turn) {
    return turn == turn_own ? 0.5 : turn == turn_other ? -0.5 : 0;
}

/// Two straight pieces, from the heights at its ends to 0 in its middle.
struct Line {
    Line(uint first_turn, uint last_turn, uint length)
        : first(height_of(first_turn)), last(height_of(last_turn)), middle(length / 2.0) {
        // An end that turns both ways carries on the slope of the other.
        if (first_turn == (turn_own | turn_other)) first = -last;
        if (last_turn == (turn_own | turn_other)) last = -first;
    }

    double height_at(double x) const { return (x < middle ? first : last) * std::abs(x - middle) / middle; }

    double first;
    double last;
    double middle;
};

/// Between the line and the edge, on the own side and on the other.
dvec2 straight_area(const Line& line, uint pixel) {
    dvec2 areas(0);
    // The line bends only between halves of pixels.
    for (const double centre : {pixel + 0.25, pixel + 0.75}) {
        const double height = line.height_at(centre);
        areas[height > 0 ? 0 : 1] += std::abs(height) / 2;
    }
    return areas;
}

/// The same for a line at 45 degrees, which cuts a corner off each of the two pixels.
dvec2 diagonal_area(const Line& line, uint pixel) {
    const dvec2 legs = 0.5 + dvec2(1, -1) * line.height_at(pixel + 0.5);
    return legs * legs / 2.0;
}

void fill_areas(std::vector<uint>& table, bool diagonal, uint first_turn, uint last_turn) {
    const uint longest = diagonal ? longest_diagonal : longest_straight;
    for (uint before = 0; before <= longest; ++before) {
        for (uint after = 0; after <= longest; ++after) {
            const Line line(first_turn, last_turn, before + after + 1);
            const dvec2 areas = diagonal ? diagonal_area(line, before) : straight_area(line, before);
            table[area_index(diagonal, first_turn, last_turn, before, after)] = glm::packUnorm2x16(vec2(areas));
        }
    }
}

}  // namespace

std::vector<uint> make_smaa_areas() {
    std::vector<uint> table(straight_areas + diagonal_areas);
    for (const bool diagonal : {false, true}) {
        for (uint turns = 0; turns < turn_kinds * turn_kinds; ++turns) {
            fill_areas(table, diagonal, turns / turn_kinds, turns % turn_kinds);
        }
    }
    return table;
}

}  // namespace oriel
