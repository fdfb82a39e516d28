#pragma once

#include <oriel/pictures.h>

#include "support/surroundings.h"

namespace oriel::test {

/// Saves the display picture in the folder $ORIEL_TEST_PICTURES, if that is set, for a person to look at.
inline void keep_picture(const Pictures& pictures, const std::string& name) {
    const std::filesystem::path folder = variable_or("ORIEL_TEST_PICTURES", "");
    if (!folder.empty()) save(pictures, Output::display, folder / (name + ".png"));
}

}  // namespace oriel::test
