#include "cli/interruption.h"

#include <oriel/files.h>
#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <thread>

namespace oriel::cli {
namespace {

sem_t arrival;
std::atomic<int> arrived_signal = 0;

void note(int signal) {
    std::signal(signal, SIG_DFL);
    arrived_signal = signal;
    sem_post(&arrival);
}

void end_on_arrival() {
    while (sem_wait(&arrival) != 0) {
    }
    stop_writing_files();
    std::fputs("\noriel: interrupted; the files written so far are whole\n", stderr);
    std::raise(arrived_signal);  // so that a shell's loop stops too
}

}  // namespace

void end_cleanly_on_signals() {
    sem_init(&arrival, 0, 0);
    std::thread(end_on_arrival).detach();
    for (const int signal : {SIGINT, SIGTERM}) {
        if (std::signal(signal, note) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    // A file over the size limit then fails like one on a full disk.
    std::signal(SIGXFSZ, [](int) {});
}

}  // namespace oriel::cli
