// Particles that collide, and that stay behind a moving emitter.
#include <complex>

#include "effects/spots.h"
#include "effects/twin_engines.h"
#include "support/refusal.h"

namespace oriel::test::particles {
namespace {

/// A point or a vector of the plane that `front` sees.
using Planar = std::complex<double>;

constexpr double fall = 9.8;
const std::string falling = specks + R"("gravity": [0, -9.8, 0], "spread": 0, )";
const Settings steady = with("exposure.auto", "false")
                            .set("gtao.enabled", false)
                            .set("ssr.enabled", false)
                            .set("shadows.enabled", false)
                            .set("lod.error_pixels", 0);

Quaternion about_z(double radians) {
    return {0, 0, std::sin(radians / 2), std::cos(radians / 2)};
}

/// One particle that is thrown at time 0, and nothing else.
Scene throw_one(Planar start, Planar velocity, double restitution, double friction) {
    Scene scene = under_even_sky("0", emitter(falling + R"("rate": 0, "bursts": [{"count": 1}], "lifetime": [9, 9])"));
    const std::string speed = std::to_string(std::abs(velocity));
    scene.roots()[0]
        .set_position({start.real(), start.imag(), 0})
        .set_rotation(about_z(std::arg(velocity) - std::numbers::pi / 2))
        .set("particles.speed", speed + "," + speed)
        .set("particles.collision.restitution", restitution)
        .set("particles.collision.friction", friction);
    return scene;
}

/// Ground that rises along X at an angle. `front` sees it edge on.
Entity add_slope(Scene& scene, double radians, bool as_terrain = false, double height = 0) {
    Entity ground = scene.create().set_position({0, height, 0});
    if (!as_terrain) return ground.set_mesh(Mesh::plane(40, 40)).set_rotation(about_z(radians));
    Terrain terrain = Terrain::create(ground, R"({"size": [32, 32], "flat_resolution": [33, 33], "layers": [{}]})");
    std::vector<float> heights(33 * 33);
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = float((double(i % 33) - 16) * std::tan(radians));
    terrain.set_heights(heights);
    return ground;
}

/// Where a point is after bouncing on a slope through the origin, in closed form.
Planar after_bounces(Planar start, Planar velocity, double radians, double restitution, double friction,
                     double seconds) {
    const Planar along = std::polar(1.0, radians);
    const Planar gravity = Planar(0, -fall) / along;
    Planar place = start / along;
    velocity /= along;
    while (true) {
        const double approach = std::sqrt(velocity.imag() * velocity.imag() - 2 * gravity.imag() * place.imag());
        const double flight = std::min((velocity.imag() + approach) / -gravity.imag(), seconds);
        place += (velocity + gravity * flight / 2.0) * flight;
        seconds -= flight;
        if (seconds == 0) return place * along;
        const double slide = velocity.real() + gravity.real() * flight;
        const double kept = std::max(std::abs(slide) - friction * (1 + restitution) * approach, 0.0);
        velocity = {std::copysign(kept, slide), restitution * approach};
    }
}

Spot spot_at(Scene& scene, double seconds) {
    scene.set_time(seconds);
    return spot_in(from_front(scene));
}

Frame frame_at(Scene& scene, double seconds, Engine& engine = shared_engine()) {
    scene.set_time(seconds);
    Frame frame = engine.render_frame({scene, front, {side, side}}, steady, {Output::linear});
    EXPECT_THAT(engine.take_validation_messages(), testing::IsEmpty());
    return frame;
}

double miss(const Spot& spot, Planar expected) {
    return std::abs(Planar(spot.x, spot.y) - expected);
}

/// Many particles of every kind of birth, which fall on a sphere and on the ground.
Scene shower(bool on_terrain) {
    Scene scene = under_even_sky(
        "0", emitter(specks + R"("gravity": [0, -9.8, 0], "rate": 300, "lifetime": [1, 1.5], "speed": [0, 3],
        "spread": 180, "shape": "box", "drag": 0.3, "stretch": 0.02, "bursts": [{"count": 40, "every": 0.4}], "collision": {})",
                     "0, 2, 0"));
    add_slope(scene, std::atan(0.25), on_terrain, -1);
    scene.create().set_mesh(Mesh::sphere(0.7, 16));
    return scene;
}

TEST(Collisions, BouncesFollowBallisticsOnAMeshAndOnTerrain) {
    const double slope = std::atan(0.25);
    const Planar start(-2, 2.5);
    const Planar velocity(3, 0);
    for (const bool as_terrain : {false, true}) {
        for (const double friction : {0.0, 0.04}) {
            Scene scene = throw_one(start, velocity, 0.7, friction);
            add_slope(scene, slope, as_terrain);
            for (const double seconds : {0.5, 1.1, 2.0, 2.6}) {
                const Planar expected = after_bounces(start, velocity, slope, 0.7, friction, seconds);
                EXPECT_LT(miss(spot_at(scene, seconds), expected), 2e-3)
                    << as_terrain << " " << friction << " " << seconds;
            }
        }
    }
}

TEST(Collisions, AFastParticleComesBackFromAFloorOutOfSightAndFarFromTheOrigin) {
    constexpr double far = 1e7;
    Scene scene = throw_one({far, 0}, {0, -300}, 1, 0);
    add_slope(scene, 0).set_position({far, -30, 0});
    scene.set_time(0.205);
    const Spot spot =
        spot_in(draw({scene, parallel({far, 0, 20}, {far, 0, 0}, side / pixels_per_metre), {side, side}}));
    EXPECT_LT(miss(spot, after_bounces({0, 30}, {0, -300}, 0, 1, 0, 0.205) - Planar(0, 30)), 2e-3);
}

TEST(Collisions, SlidingFollowsCoulombsLaw) {
    Scene level = throw_one({-3, 0}, {5, 0}, 0, 0.3);
    add_slope(level, 0);
    EXPECT_LT(miss(spot_at(level, 1), {-3 + 5 - 0.3 * fall / 2, 0}), 2e-3);
    EXPECT_LT(miss(spot_at(level, 8), {-3 + 5 * 5 / (2 * 0.3 * fall), 0}), 2e-3);

    constexpr double slope = 0.4;
    for (const double friction : {0.2, 0.5}) {
        Scene scene = throw_one({0, 0}, {0, 0}, 0.5, friction);
        add_slope(scene, slope);
        const double pull = std::max(fall * (std::sin(slope) - friction * std::cos(slope)), 0.0);
        EXPECT_LT(miss(spot_at(scene, 1.5), -std::polar(pull * 1.5 * 1.5 / 2, slope)), 2e-3) << friction;
    }
}

TEST(Collisions, AParticleSlidesAlongACrease) {
    Scene scene = throw_one({0, 1e-3}, {0, 0}, 0, 0);
    scene.roots()[0].set("particles.gravity", "2,-9.8,0");
    for (const double turn : {-0.3, 0.3}) {
        scene.create().set_mesh(Mesh::plane(40, 40)).set_rotation({std::sin(turn), 0, 0, std::cos(turn)});
    }
    scene.set_time(1.5);
    Camera past_the_ground = front;
    past_the_ground.near_plane = 60;
    EXPECT_LT(miss(spot_in(draw({scene, past_the_ground, {side, side}})), {1.5 * 1.5, 0}), 5e-3);
}

TEST(Collisions, ParticlesThatDieLiveAsLongAsTheyFall) {
    Scene scene = under_even_sky(
        "0", emitter(falling + R"("rate": 1000, "speed": [0, 0], "collision": {"response": "die"})", "0, 3, 0"));
    add_slope(scene, 0);
    EXPECT_NEAR(spot_at(scene, 5).area / speck_area, 1000 * std::sqrt(2 * 3 / fall), 1.5);
}

TEST(Collisions, AParticleLandsOnScatter) {
    Scene scene = throw_one({0.3, 3}, {0, 0}, 0.2, 1);
    scene.create().update(R"({"scatter": {"size": [2, 2], "density": 1,
        "genera": [{"shape": {"type": "box", "size": [3, 2, 3]}, "sway": 0}]}})");
    scene.set_time(3);
    Camera past_the_boxes = front;
    past_the_boxes.near_plane = 60;
    const View view{scene, past_the_boxes, {side, side}};
    EXPECT_LT(miss(spot_in(draw(view)), {0.3, 1}), 2e-3);
    const Settings streamed = Settings(steady).set("streaming.wait", true);
    EXPECT_LT(miss(spot_in(shared_engine().render_frame(view, streamed, {Output::linear}).views[0]), {0.3, 1}), 2e-3);
}

TEST(Collisions, NoneEscapesAClosedBox) {
    Scene scene =
        under_even_sky("0", emitter(specks + R"("gravity": [0, -9.8, 0], "rate": 0, "bursts": [{"count": 2000}],
        "lifetime": [9, 9], "speed": [0, 60], "spread": 180, "turbulence": 0.3, "collision": {"restitution": 0.6, "friction": 0.05})"));
    scene.create().set_mesh(Mesh::box({3, 3, 3})).set_rotation({0.1, 0.3, 0.3, 0.9});
    scene.set_time(4);
    Camera past_the_box = front;
    past_the_box.near_plane = 30;
    const Spot all = spot_in(draw({scene, past_the_box, {side, side}}));
    EXPECT_NEAR(all.area / speck_area, 2000, 0.5);
    EXPECT_LT(all.y, -1.5);
}

TEST(Collisions, RealTimeFramesOfAStandingSceneEqualItsStills) {
    Scene scene = shower(false);
    for (const double seconds : {1.0, 1.01, 1.05, 1.05, 1.7, 1.72, 9.0, 2.0}) {
        const Frame frame = frame_at(scene, seconds);
        EXPECT_EQ(frame.views[0].linear, draw({scene, front, {side, side}}, steady).linear) << seconds;
    }
}

TEST(Collisions, AFrameThatIsDrawnAgainDoesNotStepTwice) {
    Scene scene = shower(false);
    scene.create().update(R"({"particles": {"rate": 0, "bursts": [{"time": 1.05, "count": 1500}], "size": [40, 40],
        "blending": "additive", "color": [0, 0, 1, 0.001]}})");
    frame_at(scene, 1);
    const Frame frame = frame_at(scene, 1.1);
    EXPECT_GT(frame.statistics.redraws, 0);
    EXPECT_EQ(frame.views[0].linear, draw({scene, front, {side, side}}, steady).linear);
}

TEST(Collisions, RealTimeParticlesRideAFloorAndFallOnceItIsGoneButStillsKnowNoPast) {
    Scene scene = throw_one({0, 1}, {0, 0}, 0, 1);
    Entity floor = add_slope(scene, 0);
    scene.set_time(3);
    const Pictures before = from_front(scene);
    for (int step = 0; step <= 10; ++step) {
        floor.set_position({0, 0.05 * step, 0});
        frame_at(scene, 1 + 0.1 * step);
    }
    EXPECT_LT(miss(spot_in(frame_at(scene, 2.5).views[0]), {0, 0.5}), 2e-3);
    floor.set_position({0, 0, 0});
    scene.set_time(3);
    EXPECT_TRUE(same_pictures(from_front(scene), before));

    // It notices within two fifteenths of a second.
    floor.destroy();
    const double dropped = 0.5 - spot_in(frame_at(scene, 3).views[0]).y;
    EXPECT_THAT(0.5 - std::sqrt(2 * dropped / fall), testing::AllOf(testing::Ge(-1e-3), testing::Le(0.134)));
}

TEST(Collisions, StillsAreTheSameInABatchAndUnderTheParanoidGraph) {
    Scene on_mesh = shower(false);
    Scene on_terrain = shower(true);
    on_mesh.roots()[0].set("particles.turbulence", 0.2);
    const std::vector<View> views = mixed_views(on_mesh, on_terrain);
    expect_batch_to_equal_singles(views);
    EXPECT_TRUE(same_pictures(draw_paranoid(views[0]), draw(views[0])));
    for (const double seconds : {0.0, 0.05}) {
        EXPECT_EQ(frame_at(on_mesh, seconds, twin_engine(true)).views[0].linear,
                  frame_at(on_mesh, seconds, twin_engine(false)).views[0].linear);
    }
}

const std::string trail = specks + R"("rate": 1000, "speed": [0, 0], "lifetime": [2, 2], "space": "world")";

TEST(Trails, RealTimeFramesLeaveParticlesWhereTheyWereBorn) {
    for (const std::string more : {"", R"(, "collision": {})"}) {
        Scene scene = under_even_sky("0", emitter(trail + more));
        Spot spot;
        for (int step = 0; step <= 6; ++step) {
            scene.roots()[0].set_position({step - 3.0, 1, 0});
            spot = spot_in(frame_at(scene, 0.5 * step).views[0]);
        }
        // They lie evenly from -1 to 3.
        EXPECT_LT(miss(spot, {1, 1}), 3e-3) << more;
        EXPECT_NEAR(spot.squared_radius, 2 + 4 * 4 / 12.0, 0.01) << more;
        EXPECT_LT(miss(spot_in(from_front(scene)), {3, 1}), 1e-3) << more;
        scene.roots()[0].set_position({-2, 0, 0});
        EXPECT_LT(miss(spot_in(frame_at(scene, 3).views[0]), {-2, 0}), 1e-3) << "a move while the clock stands";
    }
}

TEST(Trails, AStillFollowsThePastOfItsEmitterAfterSaving) {
    const ScratchFolder folder;
    const std::string keys =
        trail + R"(, "past": [{"time": 2, "position": [1, -1, 0]}, {"time": 0, "position": [-3, -1, 0]},
        {"time": 9, "position": [50, 0, 0]}])";
    for (const std::string more : {"", R"(, "collision": {"friction": 2})"}) {
        under_even_sky("0", emitter(keys + more, "1, 1, 0")).save(folder / "trail.json");
        Scene scene = load(folder / "trail.json");
        // Half of them lie from (-1, -1) to (1, -1), and half from there to (1, 1).
        EXPECT_LT(miss(spot_at(scene, 3), {0.5, -0.5}), 3e-3) << more;
        // Now those of the first half have gone on to (3, -1), and the others to (1, 1).
        scene.roots()[0].set("particles.inherit_velocity", 1);
        EXPECT_LT(miss(spot_at(scene, 3), {2, 0}), 3e-3) << more;
    }
}

TEST(Trails, AStillFollowsTheTracksOfAnEmittersParent) {
    Scene scene = under_even_sky("0", R"({"tracks": [{"keys": [{"time": 0, "value": [-3, -1, 0]},
        {"time": 2, "value": [1, -1, 0]}, {"time": 3, "value": [1, 1, 0]}]}], "children": [)" +
                                          emitter(trail) + "]}");
    EXPECT_LT(miss(spot_at(scene, 3), {0.5, -0.5}), 3e-3);
    // It has stood still for a second, and half of them lie along its last leg.
    EXPECT_LT(miss(spot_at(scene, 4), {1, 0.5}), 3e-3);
}

TEST(Trails, ParticlesLeaveInTheDirectionThatTheEmitterHadThen) {
    Scene scene = under_even_sky(
        "0", emitter(specks + R"("rate": 0, "bursts": [{"count": 1, "time": 1}], "spread": 0, "speed": [2, 2],
        "space": "world", "past": [{"time": 0.5, "rotation": [0, 0, -0.70710678, 0.70710678]}, {"time": 1.5}])"));
    EXPECT_LT(miss(spot_at(scene, 2), std::polar(2.0, std::numbers::pi / 4)), 1e-3);
}

TEST(Trails, AStandingEmitterLooksTheSameInEitherSpace) {
    Scene scene =
        under_even_sky("0", emitter(R"("rate": 200, "shape": "box", "turbulence": 0.4, "drag": 1, "stretch": 0.1)"));
    scene.roots()[0].set_rotation(about_z(1)).set_scale({1, 2, 3});
    const Pictures carried = from_front(scene);
    scene.roots()[0].set("particles.space", "world");
    EXPECT_LT(difference(from_front(scene).linear, carried.linear).max, 1e-3);
}

TEST(Trails, BadPastsAndCollisionsAreRefusedByKey) {
    const auto refusal = [](const std::string& keys) {
        return refusal_of([&] { under_even_sky("0", emitter(keys)); });
    };
    EXPECT_THAT(refusal(R"("past": [{"rotation": [0, 0, 0, 0]}])"), testing::HasSubstr("/particles/past/0/rotation"));
    EXPECT_THAT(refusal(R"("collision": {}, "lifetime": [1, 500])"),
                testing::HasSubstr("/particles/lifetime is up to 500"));
    EXPECT_THAT(refusal(R"("collision": {"restitution": 2})"), testing::HasSubstr("/particles/collision/restitution"));
}

}  // namespace
}  // namespace oriel::test::particles
