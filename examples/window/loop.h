// The frame loop of a program with a window.
#pragma once

#include <oriel/oriel.h>

#include "host.h"

struct Program {
    std::function<oriel::View(oriel::Size)> view;  // what to draw now
    std::function<void(double seconds)> update;    // called after the window's events
};

/// Draws until the window is closed or Ctrl-C is pressed.
void run(const Host& host, const Program& program);
