// Shades the points at which some rays meet the scene's first instance, which is one cluster. No pixel is involved.
#version 460

#include "gpu/parameters.glsl"
#include "render/lighting/ambient.glsl"
#include "render/lighting/punctual.glsl"
#include "render/material/evaluate.glsl"

struct ShadedRay {
    vec3 origin;
    float width;
    vec3 direction;
    vec3 base_color;
    vec3 radiance;
};
SHARED_MUTABLE_POINTER(ShadedRays, ShadedRay, 4)

struct ShadeRaysParameters {
    SceneTables scene;
    LightTables light;
    Views views;
    ShadedRays rays;
};

layout(local_size_x = 1) in;
LARGE_PARAMETERS(ShadeRaysParameters);

void main() {
    const ViewRow view = p.views.at[0];
    ShadedRay ray = p.rays.at[gl_WorkGroupID.x];
    const MeshRecord mesh = p.scene.meshes.at[p.scene.instances.at[0].mesh];
    const uint64_t cluster = mesh.root + uint64_t(mesh.coarsest_offset) * cluster_offset_unit;
    for (uint number = 0; number < triangle_count(Clusters(cluster).at[0]); ++number) {
        Triangle triangle = fetch_triangle(p.scene, view, cluster, 0, number);
        const Weights weights = weights_on_ray(triangle, ray.origin, ray.direction, ray.width);
        if (any(equal(weights.at, vec3(0)))) continue;  // they are clamped to the triangle
        SurfacePoint hit = surface_point(triangle, weights, -ray.direction, vec4(-ray.direction, 0), 1);
        const MaterialSample material =
            evaluate_any(p.scene, hit, view, master_in(triangle.placement.flags), true, true);

        LitPoint point;
        point.brdf = make_brdf(material.surface, material.lobes, -ray.direction, p.light.brdf_table);
        point.position = place(triangle.placement, triangle.object * hit.weights.at);
        const WorldLighting world = lighting_of(p.light, view, 0);
        ray.base_color = material.surface.base_color;
        ray.radiance = reflect_ambient(surroundings_at(p.light, view, world, point.position, open_sky), point.brdf, 1) +
                       reflect_lights(p.light, view, 0, world, walk_through(every_light(world.light_count)), point);
    }
    p.rays.at[gl_WorkGroupID.x] = ray;
}
