#pragma once

namespace oriel::cli {

/// From now on, Ctrl-C and SIGTERM end the program with a message, once no file is half written. A second ends it at
/// once.
void end_cleanly_on_signals();

}  // namespace oriel::cli
