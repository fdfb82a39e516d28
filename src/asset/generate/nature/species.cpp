#include "asset/generate/nature/species.h"

namespace oriel::nature {
namespace {

Species oak() {
    return {.height = 10.5f,
            .radius = 0.46f,
            .levels = {{.degrees = {4, 4},
                        .lift = 0.6f,
                        .wander = 0.16f,
                        .segments = 8,
                        .sides = 12,
                        .cards_per_metre = 3,
                        .bare = 0.9f},
                       {.count = 12,
                        .start = 0.24f,
                        .degrees = {82, 25},
                        .lengths = {0.6f, 0.62f, 0.5f, 0.36f},
                        .lift = 0.3f,
                        .curl = 0.3f,
                        .wander = 0.36f,
                        .segments = 7,
                        .sides = 6,
                        .cards_per_metre = 3,
                        .bare = 0.85f},
                       {.count = 6,
                        .start = 0.3f,
                        .degrees = {65, 35},
                        .lengths = {0.5f, 0.48f, 0.4f, 0.3f},
                        .lift = 0.3f,
                        .wander = 0.4f,
                        .segments = 3,
                        .cards_per_metre = 2.5f,
                        .bare = 0.6f},
                       {.count = 4,
                        .start = 0.3f,
                        .degrees = {60, 35},
                        .lengths = {0.5f, 0.5f, 0.42f, 0.35f},
                        .lift = 0.1f,
                        .wander = 0.3f,
                        .cards_per_metre = 5.5f}},
            .card_length = 1.55f,
            .card_spread = 1.1f,
            .card_lift = -0.05f,
            .foot_color = {0.75f, 0.9f, 0.6f},
            .twig_color = vec3(0.7f)};
}

Species birch() {
    return {.height = 14,
            .radius = 0.17f,
            .levels = {{.degrees = {5, 5},
                        .lift = 0.7f,
                        .wander = 0.08f,
                        .segments = 10,
                        .sides = 9,
                        .cards_per_metre = 5,
                        .bare = 0.9f},
                       {.count = 28,
                        .start = 0.27f,
                        .degrees = {52, 25},
                        .lengths = {0.26f, 0.3f, 0.22f, 0.1f},
                        .lift = 0.7f,
                        .curl = -1.9f,
                        .wander = 0.18f,
                        .segments = 5,
                        .sides = 4,
                        .cards_per_metre = 3,
                        .bare = 0.6f},
                       {.count = 6,
                        .start = 0.3f,
                        .degrees = {55, 40},
                        .lengths = {0.42f, 0.45f, 0.42f, 0.35f},
                        .lift = -0.6f,
                        .curl = -2.2f,
                        .wander = 0.2f,
                        .segments = 3,
                        .cards_per_metre = 8,
                        .bare = 0.2f}},
            .card_length = 0.95f,
            .card_spread = 1,
            .card_lift = -0.9f,
            .foot_color = {0.3f, 0.28f, 0.25f},
            .twig_color = {0.16f, 0.11f, 0.09f}};
}

Species pine() {
    return {.height = 18,
            .radius = 0.29f,
            .levels = {{.degrees = {4, 4},
                        .lift = 0.6f,
                        .wander = 0.06f,
                        .segments = 10,
                        .sides = 10,
                        .cards_per_metre = 6,
                        .bare = 0.95f},
                       {.count = 24,
                        .start = 0.48f,
                        .degrees = {98, 45},
                        .lengths = {0.19f, 0.25f, 0.19f, 0.08f},
                        .lift = -0.3f,
                        .curl = 1.4f,
                        .wander = 0.28f,
                        .segments = 5,
                        .sides = 4,
                        .cards_per_metre = 5,
                        .bare = 0.8f},
                       {.count = 7,
                        .start = 0.4f,
                        .degrees = {65, 40},
                        .lengths = {0.4f, 0.38f, 0.3f, 0.22f},
                        .lift = 0.6f,
                        .wander = 0.3f,
                        .segments = 2,
                        .cards_per_metre = 8,
                        .bare = 0.35f}},
            .card_length = 1.15f,
            .card_spread = 1.1f,
            .card_lift = 0.25f,
            .foot_color = {0.45f, 0.58f, 0.75f},
            .twig_color = vec3(0.6f)};
}

Species spruce() {
    return {.height = 20,
            .radius = 0.28f,
            .levels = {{.degrees = {1, 1},
                        .lift = 0.6f,
                        .wander = 0.015f,
                        .segments = 8,
                        .sides = 9,
                        .cards_per_metre = 7,
                        .bare = 0.93f},
                       {.count = 120,
                        .start = 0.14f,
                        .degrees = {105, 62},
                        .lengths = {0.19f, 0.14f, 0.078f, 0.008f},
                        .lift = -0.9f,
                        .curl = 2,
                        .wander = 0.08f,
                        .segments = 3,
                        .cards_per_metre = 8.5f,
                        .bare = 0.15f}},
            .card_length = 1.3f,
            .card_breadth = 0.75f,
            .card_spread = 0.85f,
            .card_lift = -0.5f,
            .foot_color = {0.8f, 0.95f, 0.7f},
            .twig_color = vec3(0.6f)};
}

Species bush() {
    return {.height = 1.5f,
            .radius = 0.022f,
            .levels = {{.count = 10,
                        .degrees = {72, 8},
                        .lengths = {0.75f, 0.9f, 1, 1},
                        .lift = 0.4f,
                        .wander = 0.2f,
                        .segments = 4,
                        .sides = 4,
                        .cards_per_metre = 8,
                        .bare = 0.4f},
                       {.count = 5,
                        .start = 0.3f,
                        .degrees = {60, 35},
                        .lengths = {0.45f, 0.45f, 0.38f, 0.3f},
                        .lift = 0.2f,
                        .wander = 0.3f,
                        .cards_per_metre = 13}},
            .card_length = 0.6f,
            .card_spread = 1,
            .card_lift = 0};
}

}  // namespace

Species species_of(NatureType type) {
    switch (type) {
        case NatureType::birch:
            return birch();
        case NatureType::pine:
            return pine();
        case NatureType::spruce:
            return spruce();
        case NatureType::bush:
            return bush();
        default:
            return oak();
    }
}

}  // namespace oriel::nature
