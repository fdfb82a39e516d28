#pragma once

namespace oriel {

/// From now on, this thread's parallel loops take at most a quarter of the cores, and give way to other threads' loops.
/// Work that runs beside frames would otherwise keep their threads from running.
void run_loops_in_background();

}  // namespace oriel
