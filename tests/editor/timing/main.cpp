// Prints what a frame of the outliner costs for scenes of several sizes.
#include <fmt/format.h>

#include <algorithm>

#include "editor/commands.h"
#include "editor/headless.h"
#include "editor/outliner.h"

namespace {

using namespace oriel;

double microseconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

void time_outliner(int count) {
    editor::Workspace workspace({});
    editor::Document& document = workspace.document();
    Scene scene = document.scene();
    for (int i = int(scene.entity_count()); i < count; ++i) scene.create(fmt::format("entity {:06}", i));
    document.undo();  // lists them

    editor::Outliner outliner(workspace);
    test::Headless ui({240, 900});
    ui.panel = [&] { outliner.draw(); };
    const double listing = microseconds_of([&] { ui.frame(); });
    editor::select_all(document);
    ui.point({100, 400});
    std::vector<double> times(2000);
    for (std::size_t i = 0; i < times.size(); ++i) {
        ImGui::GetIO().AddMouseWheelEvent(0, i % 20 < 10 ? 1 : -1);
        times[i] = microseconds_of([&] { ui.frame(); });
    }
    std::ranges::sort(times);
    fmt::print("{:>7} entities: {:.1f} µs a frame; {:.1f} ms to list them\n", count, times[times.size() / 2],
               listing / 1000);
}

}  // namespace

int main() {
    for (const int count : {100, 100'000}) time_outliner(count);
}
