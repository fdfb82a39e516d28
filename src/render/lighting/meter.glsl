#ifndef ORIEL_RENDER_METER_GLSL
#define ORIEL_RENDER_METER_GLSL

// The values of MeteredPoint::lit.
const uint point_unlit = 0;
const uint point_lit = 1;
const uint point_of_sky = 2;  // that is shown

#endif
