// Estevez and Kulla 2017, "Production friendly microfacet sheen BRDF": their fit of the fibres' masking, for the
// shaders and for the table of its integral.
#ifndef ORIEL_RENDER_SHEEN_DATA_H
#define ORIEL_RENDER_SHEEN_DATA_H

#include "base/shared.h"

#ifdef __cplusplus
#include <glm/exponential.hpp>
#define SHEEN_FUNCTION inline
#else
#define SHEEN_FUNCTION
#endif

SHARED_BEGIN

#ifdef __cplusplus
using glm::exp;
using glm::mix;
using glm::pow;
#endif

SHEEN_FUNCTION float sheen_log_lambda(float cosine, float alpha) {
    const float smoothness = (1 - alpha) * (1 - alpha);
    return mix(21.5473f, 25.3245f, smoothness) /
               (1 + mix(3.82987f, 3.32435f, smoothness) * pow(cosine, mix(0.19823f, 0.16801f, smoothness))) -
           mix(1.97760f, 1.27393f, smoothness) * cosine - mix(4.32054f, 4.85967f, smoothness);
}

/// Smith's function, for a cosine above 0.
SHEEN_FUNCTION float sheen_lambda(float cosine, float alpha) {
    if (cosine < 0.5f) return exp(sheen_log_lambda(cosine, alpha));
    return exp(2 * sheen_log_lambda(0.5f, alpha) - sheen_log_lambda(cosine < 1 ? 1 - cosine : 1e-9f, alpha));
}

SHARED_END

#endif
