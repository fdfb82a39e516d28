// What changes to a scene and its assets do to its pictures.
#include <gmock/gmock.h>
#include <malloc.h>

#include <deque>
#include <map>
#include <random>

#include "live/shapes.h"

namespace oriel::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

auto is_color(float r, float g, float b) {
    return Pointwise(FloatNear(0.01f), std::array{r, g, b});
}

TEST(Changes, UpdatedAssetsShowInEverySceneThatUsesThem) {
    Mesh mesh = Mesh::create(square());
    Texture texture = Texture::create({1, 1}, {255, 0, 255, 255}, {.mips = false});
    MaterialDescription description{.base_color = {1, 1, 0.5f}, .unlit = true, .base_color_texture = {texture}};
    Material material = Material::create(description);
    std::array<Scene, 2> scenes;
    for (Scene& scene : scenes) scene.create().set_mesh(mesh, material);
    const auto expect = [&](std::size_t pixels, float r, float g, float b) {
        for (const Scene& scene : scenes) {
            const Pictures pictures = draw(front_view(scene));
            EXPECT_EQ(covered_pixels(pictures), pixels);
            EXPECT_THAT(color_at(pictures, 17, 17), is_color(r, g, b));
        }
    };
    expect(256, 1, 0, 0.5f);
    texture.update({2, 2}, std::vector<std::uint8_t>(16, 255));
    expect(256, 1, 1, 0.5f);
    description.base_color = {0, 0.25f, 0};
    material.update(description);
    mesh.update(square(0.5f));
    expect(64, 0, 0.25f, 0);
    EXPECT_EQ(scenes[0].bounds().value().max.x, 0.5);

    for (Scene& scene : scenes) scene.roots().front().set_rotation(turn_about_y(std::numbers::pi));
    EXPECT_EQ(covered_pixels(draw(front_view(scenes[0]))), 0);
    description.double_sided = true;
    material.update(description);
    description = {};
    mesh.release();
    material.release();
    texture.release();
    expect(64, 0, 0.25f, 0);
}

TEST(Changes, ParametersAndOverridesBelongToOneEntity) {
    Scene scene;
    const Mesh mesh = Mesh::create(square(0.5f));
    const Material shared = flat_color({0.8f, 0.8f, 0.8f});
    Entity left = scene.create().set_mesh(mesh, shared).set_position({-1, 0, 0});
    scene.create().set_mesh(mesh, shared).set_position({1, 0, 0});
    const auto expect_left = [&](float r, float g, float b) {
        const Pictures pictures = draw(front_view(scene));
        EXPECT_THAT(color_at(pictures, 8, 16), is_color(r, g, b));
        EXPECT_THAT(color_at(pictures, 24, 16), is_color(0.8f, 0.8f, 0.8f));
    };
    left.set_parameters({.tint = {0.5f, 1, 0}, .emission = {0, 0, 3}});
    expect_left(0.4f, 0.8f, 3);
    left.set_parameters({}).set_material("0", flat_color({0, 1, 0}));
    expect_left(0, 1, 0);
    left.set_material("0", std::nullopt);
    expect_left(0.8f, 0.8f, 0.8f);
}

TEST(Changes, ATintedLitSurfaceEqualsOneOfThatColour) {
    Scene tinted;
    Scene painted;
    tinted.create().set_mesh(Mesh::sphere(1.5, 16)).set_parameters({.tint = {1, 0.5f, 0.25f}});
    painted.create().set_mesh(Mesh::sphere(1.5, 16), Material::create({.base_color = {0.8f, 0.4f, 0.2f}}));
    EXPECT_TRUE(same_pictures(draw(front_view(tinted)), draw(front_view(painted))));
}

TEST(Changes, AMovingEntityKeepsItsMotionThroughANewMaterialAMeshUpdateAndARefusedFrame) {
    Scene scene;
    Mesh mesh = Mesh::create(square());
    Entity entity = scene.create().set_mesh(mesh);
    const std::vector<std::function<void()>> changes = {
        [&] { entity.set_material(flat_color({1, 0, 0})); }, [&] { mesh.update(square(1.25f)); },
        [&] { EXPECT_THROW(shared_engine().submit(View{scene, {}, {0, 0}}), Error); },
        [&] { shared_engine().render_still(front_view(scene), one_sample()); }};
    shared_engine().render_frame(front_view(scene));
    for (const auto& change : changes) {
        entity.set_position({entity.transform().position.x + 0.125, 0, 0});
        change();
        const Frame frame = shared_engine().render_frame(front_view(scene), {}, {Output::motion});
        EXPECT_NEAR(frame.views[0].motion.at(std::size_t{16 * 32 + 18} * 2), 1, 1e-3) << &change - changes.data();
    }
    expect_no_validation_messages();
}

TEST(Changes, RaysMeetWhatThePictureShows) {
    std::mt19937 random(6);  // NOLINT(bugprone-random-generator-seed): a test repeats.
    std::uniform_real_distribution<double> around(-1.7, 1.7);
    Scene scene;
    for (int i = 0; i < 30; ++i) {
        Entity entity = scene.create().set_mesh(i % 2 ? Mesh::box({0.5, 0.5, 0.5}) : Mesh::sphere(0.4, 24));
        entity.set_transform({{around(random), around(random), around(random)}, turn_about_y(around(random))});
        if (i % 5 == 0) entity.set_copies({{}, {.position = {0, 0.6, 0}}});
    }
    const Pictures pictures = draw(front_view(scene), one_sample().set("lod.error_pixels", 0));
    int disagreements = 0;
    for (int pixel = 0; pixel < 32 * 32; ++pixel) {
        const int row = pixel / 32;
        const auto hit = scene.cast_ray({{(pixel % 32 - 15.5) / 8, (15.5 - row) / 8, 10}});
        const bool same_id = (hit ? hit->id : 0) == pictures.ids[pixel];
        disagreements += !same_id || std::abs((hit ? hit->distance : 0) - pictures.depth[pixel]) > 0.01;
        if (!hit) continue;
        EXPECT_EQ(scene.object(hit->id).value().owner, hit->entity);
    }
    EXPECT_GT(covered_pixels(pictures), 300);
    EXPECT_LE(disagreements, 3);  // at silhouettes, where vertices are snapped
}

/// A scene that is changed at random, and a plain record of what it should then hold.
class Churn {
public:
    explicit Churn(std::uint32_t seed) : random_(seed) {
        for (int i = 0; i < 3; ++i) renew_assets(i);
    }

    void change() {
        const std::uint32_t action = records_.empty() ? 0 : pick(13);
        if (action < 3) return add();
        const auto chosen = std::next(records_.begin(), pick(records_.size()));
        Record& record = chosen->second;
        Entity& entity = record.entity;
        if (action == 3 || action == 4) entity.set_transform(record.transform = any_transform());
        if (action == 5) reparent(chosen->first);
        if (action == 6) entity.set_visible(record.visible = pick(4) != 0);
        if (action == 7) entity.set_parameters(record.parameters = {.tint = any_color()});
        if (action == 8) dress(record);
        if (action == 9) entity.set_light(record.light = pick(2) ? std::optional(Light{.range = 3}) : std::nullopt);
        if (action == 10) remove(chosen->first);
        if (action == 11) renew_assets(pick(3));
        if (action == 12) update_assets(pick(3));
    }

    void remove_any() { remove(std::next(records_.begin(), pick(records_.size()))->first); }

    /// Made in the final state, from assets of its own.
    Scene rebuild() const {
        Scene fresh;
        std::map<int, Entity> entities;
        for (const auto& [key, record] : records_) {
            MaterialDescription description = record.paint->description;
            description.base_color_texture = {Texture::create(texture_size, record.paint->image)};
            entities[key] = fresh.create(std::to_string(key))
                                .set_mesh(Mesh::create(record.shape->arrays), Material::create(description))
                                .set_transform(record.transform)
                                .set_visible(record.visible)
                                .set_parameters(record.parameters)
                                .set_light(record.light);
        }
        for (const auto& [key, record] : records_) {
            if (record.parent) entities[key].set_parent(entities[*record.parent]);
        }
        return fresh;
    }

    Scene scene;

private:
    // Enough that textures which were never freed would soon fill a block of GPU memory.
    static constexpr Size texture_size{64, 64};

    struct Shape {
        MeshArrays arrays;
        Mesh handle;
    };
    struct Paint {
        MaterialDescription description;
        std::vector<std::uint8_t> image;
        Material handle;
    };
    struct Record {
        Entity entity;
        Transform transform;
        std::optional<int> parent;
        bool visible = true;
        InstanceParameters parameters;
        std::optional<Light> light;
        std::shared_ptr<Shape> shape;
        std::shared_ptr<Paint> paint;
    };

    std::uint32_t pick(std::size_t count) { return std::uint32_t(random_() % count); }
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
    Color any_color() { return {float(between(0, 1)), float(between(0, 1)), float(between(0, 1))}; }
    std::vector<std::uint8_t> any_image() {
        std::vector<std::uint8_t> rgba(std::size_t{4} * texture_size.width * texture_size.height,
                                       std::uint8_t(pick(256)));
        rgba[1] = std::uint8_t(pick(256));
        return rgba;
    }

    Transform any_transform() {
        return {{between(-1.5, 1.5), between(-1.5, 1.5), between(-1.5, 1.5)},
                turn_about_y(between(-1, 1)),
                {pick(4) ? 1.0 : -1.0, between(0.6, 1.3), 1}};
    }

    MeshArrays any_fan() {
        MeshArrays fan{.positions = {0, 0, 0.3f}, .levels_of_detail = false};
        const std::uint32_t sides = 3 + pick(6);
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * float(side) / float(sides);
            fan.positions.insert(fan.positions.end(), {0.5f * std::cos(angle), 0.5f * std::sin(angle), 0});
            fan.indices.insert(fan.indices.end(), {0, side + 1, (side + 1) % sides + 1});
        }
        return fan;
    }

    /// Releases the old handles, whatever still uses them.
    void renew_assets(std::uint32_t slot) {
        if (shapes_[slot]) {
            shapes_[slot]->handle.release();
            paints_[slot]->handle.release();
            paints_[slot]->description.base_color_texture = {};
        }
        const MeshArrays fan = any_fan();
        shapes_[slot] = std::make_shared<Shape>(fan, Mesh::create(fan));
        const std::vector<std::uint8_t> image = any_image();
        const MaterialDescription description{.base_color = any_color(),
                                              .base_color_texture = {Texture::create(texture_size, image)}};
        paints_[slot] = std::make_shared<Paint>(description, image, Material::create(description));
    }

    void update_assets(std::uint32_t slot) {
        Paint& paint = *paints_[slot];
        if (pick(2)) shapes_[slot]->handle.update(shapes_[slot]->arrays = any_fan());
        if (pick(2)) paint.description.base_color_texture.texture.update(texture_size, paint.image = any_image());
        if (pick(2)) return;
        paint.description.base_color = any_color();
        paint.description.unlit = pick(3) == 0;
        paint.description.double_sided = pick(2) == 0;
        paint.handle.update(paint.description);
    }

    void dress(Record& record) {
        record.shape = shapes_[pick(3)];
        record.paint = paints_[pick(3)];
        record.entity.set_mesh(record.shape->handle, record.paint->handle);
    }

    void add() {
        const int key = next_key_++;
        Record& record = records_[key] = {scene.create(std::to_string(key)), any_transform()};
        record.entity.set_transform(record.transform);
        dress(record);
    }

    bool descends_from(std::optional<int> key, int ancestor) const {
        while (key && key != ancestor) key = records_.at(*key).parent;
        return key.has_value();
    }

    void reparent(int key) {
        const auto& [other, parent] = *std::next(records_.begin(), pick(records_.size()));
        const bool attaches = !descends_from(other, key);
        records_[key].parent = attaches ? std::optional(other) : std::nullopt;
        records_[key].entity.set_parent(attaches ? std::optional(parent.entity) : std::nullopt);
    }

    void remove(int key) {
        records_[key].entity.destroy();
        std::vector<int> gone;
        for (const auto& entry : records_) {
            if (descends_from(entry.first, key)) gone.push_back(entry.first);
        }
        for (const int member : gone) records_.erase(member);
    }

    std::mt19937 random_;
    std::array<std::shared_ptr<Shape>, 3> shapes_;
    std::array<std::shared_ptr<Paint>, 3> paints_;
    std::map<int, Record> records_;
    int next_key_ = 0;
};

std::vector<std::string> names_shown(const Scene& scene, const Pictures& pictures) {
    std::vector<std::string> names(pictures.ids.size());
    std::ranges::transform(pictures.ids, names.begin(),
                           [&](auto id) { return scene.object(id).value_or(SceneObject{}).entity; });
    return names;
}

TEST(Changes, AnySequenceGivesThePictureOfAFreshSceneInTheFinalState) {
    const Camera camera = Camera{.near_plane = 0.1}.look_at({1, 1, 7}, {0, 0, 0});
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        Churn churn(seed);
        Size size;
        for (std::uint32_t frame = 0; frame < 40; ++frame) {
            for (std::uint32_t count = (frame * 7 + seed) % 23; count > 0; --count) churn.change();
            if (frame % 9 == 0) size = {40 + frame + seed, 64 - frame};
            shared_engine().submit(View{churn.scene, camera, size}, plainly_lit());
        }
        const Pictures live =
            shared_engine().submit(View{churn.scene, camera, size}, plainly_lit(), all_outputs).get().views.at(0);
        const Scene fresh = churn.rebuild();
        // A still with labels would otherwise allow no error, and so bias its shadows less than a real-time frame.
        const Pictures expected = draw({fresh, camera, size}, one_sample().set("lod.error_pixels", 1));
        EXPECT_GT(covered_pixels(expected), 200) << seed;
        EXPECT_EQ(live.depth, expected.depth) << seed;
        EXPECT_EQ(live.normal, expected.normal) << seed;
        EXPECT_LT(difference(live.linear, expected.linear).max, 1e-3) << seed;  // lights are summed in another order
        EXPECT_EQ(names_shown(churn.scene, live), names_shown(fresh, expected)) << seed;
        EXPECT_EQ(churn.scene.bounds().value().max.x, fresh.bounds().value().max.x);
    }
}

/// What the program has allocated and not freed.
std::size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(Endurance, TenThousandFramesOfChurnLeaveMemoryFlat) {
    constexpr int frames = 10'000;
    constexpr int warm_up = 2000;
    Churn churn(7);
    const Settings settings = plainly_lit();
    std::size_t early_heap = 0;
    std::uint64_t early_gpu = 0;
    std::uint64_t late_gpu = 0;
    std::deque<PendingFrame> pending;
    for (int frame = 1; frame <= frames; ++frame) {
        for (int count = 0; count < 6; ++count) churn.change();
        while (churn.scene.entity_count() > 40) churn.remove_any();
        const Size size{std::uint32_t(4 + frame / 50 % 5), 4};
        pending.push_back(shared_engine().submit(View{churn.scene, {.position = {0, 0, 7}}, size}, settings));
        if (pending.size() > 3) {
            std::uint64_t& most = frame <= warm_up ? early_gpu : late_gpu;
            if (frame > warm_up / 2) most = std::max(most, pending.front().get().statistics.gpu_memory_bytes);
            pending.pop_front();
        }
        if (frame != warm_up && frame != frames) continue;
        pending.back().wait();
        if (frame == warm_up) early_heap = heap_bytes();
    }
    expect_no_validation_messages();
    // Some 40,000 entities, meshes, materials and textures have come and gone since, so this is 25 bytes each.
    EXPECT_LT(heap_bytes(), early_heap + (1 << 20));
    EXPECT_LE(late_gpu, early_gpu);
}

}  // namespace
}  // namespace oriel::test
