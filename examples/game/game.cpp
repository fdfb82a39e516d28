#include "game.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr double metres_a_second = 4;
constexpr double half_floor = 3.7;
constexpr double reach = 0.7;
constexpr oriel::Vec3 coin_places[] = {{0, 0.4, -2.5}, {-3, 0.4, -1}, {3, 0.4, 0}, {-2, 0.4, 3}, {2.5, 0.4, 2.5}};

// The menu and a widget are described here. The HUD is built in code.
constexpr char level[] = R"({
  "entities": [
    { "shape": { "type": "plane", "size": [8, 1, 8] }, "material": { "base_color": [0.12, 0.14, 0.12] } },
    { "position": [2, 5, 3], "look_at": [0, 0, 0], "light": { "type": "directional", "intensity": 2 } },
    { "name": "ball", "shape": { "type": "sphere", "size": [0.7, 0.7, 0.7] }, "material": { "base_color": [0.8, 0.05, 0.05] },
      "children": [{ "position": [0, 0.9, 0], "text": { "text": "WASD", "size": 14, "in_pixels": true, "outline": 0.08 } }] },
    { "position": [2, 0.7, -4],
      "ui": { "mode": "widget", "pixels_per_metre": 50, "scale": 2,
        "root": { "type": "button", "id": "restart", "text": "Start again", "radius": 6 } } },
    { "name": "menu",
      "ui": { "modal": true, "anchor": [0.5, 0.5], "view_height": 360,
        "root": { "padding": [24, 18], "gap": 8, "radius": 10, "background": [0.01, 0.012, 0.02, 0.9], "children": [
          { "type": "text", "text": "Gather the coins", "font_size": 22 },
          { "type": "button", "id": "play", "text": "Play", "radius": 6, "background": [0.02, 0.08, 0.6, 1] },
          { "type": "button", "id": "restart", "text": "Start again", "radius": 6 },
          { "type": "button", "id": "quit", "text": "Quit", "radius": 6 } ] } } } ] })";

}  // namespace

Game::Game() : scene(oriel::Scene::parse(level)) {
    const oriel::Material gold = oriel::Material::create({.base_color = {0.9f, 0.6f, 0.1f}});
    for (const oriel::Vec3& place : coin_places) {
        coins_.push_back(
            scene.create("coin").set_mesh(oriel::Mesh::sphere(), gold).set_scale({0.5, 0.5, 0.1}).set_position(place));
    }
    scene.find("hud").set("ui.offset", "12,12").set("ui.view_height", 360);
    hud_.set("", "padding", "10,8").set("", "gap", 4).set("", "radius", 6).set("", "background", "0,0,0,0.6");
    hud_.add("", "text", "score").add("", "bar", "progress").set("progress", "color", "0.05,0.9,0.05,1");
    restart();
}

void Game::restart() {
    ball_.set_position({0, 0.35, 0});
    for (oriel::Entity& coin : coins_) coin.set_visible(true);
    show_score();
}

void Game::show_score() {
    const auto gathered = std::ranges::count(coins_, false, &oriel::Entity::visible);
    hud_.set("score", "text", "Coins: " + std::to_string(gathered) + " of " + std::to_string(coins_.size()));
    hud_.set("progress", "value", double(gathered) / double(coins_.size()));
}

void Game::key(std::string_view name) {
    if (name != "escape") return;
    menu_.set_visible(true);
    input.focus(menu_, "play");
}

void Game::act_on(const oriel::UiEvent& event) {
    if (event.type == oriel::UiEventType::key && event.key == "escape") menu_.set_visible(false);
    if (event.type != oriel::UiEventType::click) return;
    if (event.element == "restart") restart();
    if (event.element == "quit") wants_to_end = true;
    menu_.set_visible(false);
}

void Game::update(double step_seconds, double right, double toward) {
    for (const oriel::UiEvent& event : input.take_events()) act_on(event);
    if (is_paused()) return;
    oriel::Vec3 at = ball_.transform().position;
    at.x = std::clamp(at.x + right * metres_a_second * step_seconds, -half_floor, half_floor);
    at.z = std::clamp(at.z + toward * metres_a_second * step_seconds, -half_floor, half_floor);
    ball_.set_position(at);
    for (oriel::Entity& coin : coins_) {
        const oriel::Vec3 place = coin.transform().position;
        if (!coin.visible() || std::hypot(place.x - at.x, place.z - at.z) > reach) continue;
        coin.set_visible(false);
        show_score();
    }
}

oriel::View Game::view(oriel::Size size) const {
    return {.scene = scene, .camera = camera, .size = size};
}
