// Writes the leaves of meshes' trees: from their clusters, in their pose, and as a material may move them.
#version 460
#include "render/ray/bvh_job.glsl"

mat3 corners_in_pose(MeshRecord mesh, uint reference, bool has_pose) {
    ClusterReader cluster = open_cluster(cluster_of(mesh.root, reference));
    InstanceInView placement;
    placement.flags = has_pose ? instance_posed : 0;
    placement.posed = posed_address(p.scene, mesh.pose.first_word);
    const uvec3 corners = read_corners(cluster, reference % cluster_max_triangles);
    return mat3(object_position(cluster, placement, corners.x), object_position(cluster, placement, corners.y),
                object_position(cluster, placement, corners.z));
}

// Seen from the instance's own origin, so that the result does not depend on any camera.
mat3 corners_as_moved(BvhJob job, uint reference) {
    const Instance instance = p.scene.instances.at[job.instance];
    ViewRow view = p.views.at[job.view];
    view.origin_high = vec3(instance.rows[0].w, instance.rows[1].w, instance.rows[2].w);
    view.origin_low = instance.position_low;
    return displaced_corners(fetch_referenced(p.scene, view, job.instance, reference));
}

void main() {
    BvhJob job;
    uint leaf;
    if (!find_job(job, leaf)) return;
    const PartTriangle source = job.mesh == several_meshes ? PartTriangles(job.sources).at[leaf]
                                                           : PartTriangle(Words(job.sources).at[leaf], 0, job.mesh);
    const mat3 corners = any_graph_offset && job.instance != no_instance
                             ? corners_as_moved(job, source.reference)
                             : corners_in_pose(p.scene.meshes.at[source.mesh], source.reference, job.is_posed != 0);
    MutableBvhTriangles(job.leaves).at[leaf] =
        BvhTriangle(corners[0], source.reference, corners[1], source.part, corners[2], 0);
}
