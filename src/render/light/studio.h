#pragma once

#include "asset/image/image.h"

namespace oriel {

/// The built-in environment: soft boxes in a grey room, set up for the framing camera.
ImageData make_studio();

/// What the camera sees of the studio: a plain gradient, without the lamps.
ImageData make_studio_backdrop();

}  // namespace oriel
