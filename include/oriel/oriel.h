// All of Oriel's public API.
//
//     const oriel::Scene scene = oriel::Scene::load("chair.glb");
//     const oriel::Size size{1280, 720};
//     oriel::Engine engine;
//     const oriel::Frame frame = engine.render_still({scene, scene.default_camera(size), size}, scene.settings());
//     oriel::save(frame.views[0], oriel::Output::display, "chair.png");
//
// Space is right-handed, by default with +Y up, in metres and radians. Failures are thrown as oriel::Error. Later
// versions add members to the ends of structs, with defaults, so prefer designated initializers.
#pragma once

#include <oriel/assets.h>
#include <oriel/batch.h>
#include <oriel/camera.h>
#include <oriel/components.h>
#include <oriel/debug_draw.h>
#include <oriel/engine.h>
#include <oriel/entity.h>
#include <oriel/error.h>
#include <oriel/fields.h>
#include <oriel/files.h>
#include <oriel/geometry.h>
#include <oriel/painting.h>
#include <oriel/pictures.h>
#include <oriel/rays.h>
#include <oriel/scatter.h>
#include <oriel/scene.h>
#include <oriel/settings.h>
#include <oriel/statistics.h>
#include <oriel/terrain.h>
#include <oriel/ui.h>
#include <oriel/version.h>
#include <oriel/worlds.h>
