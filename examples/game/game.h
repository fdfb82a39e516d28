#pragma once

#include <oriel/oriel.h>

/// A ball that gathers coins, with a HUD and a menu. It knows nothing of windows.
class Game {
public:
    Game();

    /// A key that the UI did not take.
    void key(std::string_view name);
    /// Acts on the UI's events, and rolls the ball along X and Z.
    void update(double step_seconds, double right, double toward);

    oriel::View view(oriel::Size size) const;
    bool is_paused() const { return menu_.visible(); }

    oriel::Scene scene;
    oriel::Camera camera = oriel::Camera{}.look_at({0, 7, 7.5}, {0, 0, 0});
    oriel::UiInput input{scene};
    bool wants_to_end = false;

private:
    void restart();
    void show_score();
    void act_on(const oriel::UiEvent& event);

    oriel::Entity ball_ = scene.find("ball");
    oriel::Entity menu_ = scene.find("menu");
    oriel::UiDocument hud_{scene.create("hud")};
    std::vector<oriel::Entity> coins_;
};
