/* 3D particles that a depth map stops, for C99 and for bindings (docs/occlusion.md).
 * scree_base.h gives the rules that every call follows.
 *
 * Units are metres and seconds, and the defaults take y as up. Each call does what its namesake in
 * occlusion.hpp does, and that gives the limits. */
#ifndef SCREE_OCCLUSION_H
#define SCREE_OCCLUSION_H

#include <scree/scree_base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The library's version, in the form of SCREE_VERSION. */
SCREE_API int32_t scree_occ_version(void);
/** Returns the message of this thread's last failed call. Never null; valid until the next. */
SCREE_API const char* scree_occ_last_error(void);

typedef struct scree_occ_scene_* scree_occ_scene;
/* Ids are never reused. 0 names nothing. */
typedef uint32_t scree_occ_mesh;
typedef uint32_t scree_occ_emitter;

typedef struct scree_vec3 {
    double x, y, z;
} scree_vec3;
/** Takes a point p to origin + x * p.x + y * p.y + z * p.z. */
typedef struct scree_occ_transform {
    scree_vec3 x, y, z, origin;
} scree_occ_transform;
/** `across` sets the roll: the rectangle's first side is aligned with it as closely as possible. */
typedef struct scree_occ_pose {
    scree_vec3 position, direction, across;
} scree_occ_pose;

/** A null `execution` gives the defaults. */
SCREE_API scree_status scree_occ_create(uint64_t seed, const scree_execution* execution,
                                        scree_occ_scene* out);
SCREE_API scree_status scree_occ_destroy(scree_occ_scene scene);
/** Advances every emitter, by up to 10 s. */
SCREE_API scree_status scree_occ_step(scree_occ_scene scene, double seconds);
/** Gives a hash of the particles and all hits so far, comparable within one version of Scree. */
SCREE_API scree_status scree_occ_hash(scree_occ_scene scene, uint64_t* out);

/* Meshes */

/** Triangles block from both sides. The arrays are copied. */
typedef struct scree_occ_mesh_def {
    uint32_t size;
    size_t vertex_count;
    const scree_vec3* vertices;
    size_t index_count; /**< Three to a triangle. */
    const uint32_t* indices;
    scree_occ_transform transform;
    uint32_t layers; /**< A bit mask, in which layer 1 is the lowest bit. */
} scree_occ_mesh_def;

/** Fills in the defaults. Set `size` first, as for scree_occ_default_emitter(). */
SCREE_API scree_status scree_occ_default_mesh(scree_occ_mesh_def* def);
SCREE_API scree_status scree_occ_add_mesh(scree_occ_scene scene, const scree_occ_mesh_def* def,
                                          scree_occ_mesh* out);
SCREE_API scree_status scree_occ_move_mesh(scree_occ_scene scene, scree_occ_mesh mesh,
                                           const scree_occ_transform* transform);
SCREE_API scree_status scree_occ_set_mesh_layers(scree_occ_scene scene, scree_occ_mesh mesh,
                                                 uint32_t layers);
SCREE_API scree_status scree_occ_remove_mesh(scree_occ_scene scene, scree_occ_mesh mesh);

/* Emitters */

/** What a particle does at a surface. */
enum {
    SCREE_OCC_CULL,
    SCREE_OCC_STICK,
    SCREE_OCC_BOUNCE,
    SCREE_OCC_SLIDE,
    SCREE_OCC_SCATTER,
    SCREE_OCC_SPLASH
};
/** OCCLUDE shelters all behind the first surface. COLLIDE keeps free space between surfaces. */
enum { SCREE_OCC_OCCLUDE, SCREE_OCC_COLLIDE };
/** Whether particles stay as dense round a moving emitter as at rest. AUTO means that they do if
 * both of its sides are 4 m or more. */
enum { SCREE_OCC_ENDLESS_AUTO, SCREE_OCC_ENDLESS_ON, SCREE_OCC_ENDLESS_OFF };

typedef struct scree_occ_emitter_def {
    uint32_t size;
    scree_occ_pose pose;
    double sides[2]; /**< The sides of the emitting rectangle. */
    size_t count;    /**< Particles released at once when the emitter is added. */
    double rate;     /**< Particles a second. */
    double speed;
    double speed_jitter; /**< Each particle is slower by up to this share. */
    double spread;       /**< The half angle of the cone of directions, in radians. */
    double lifetime;
    double lifetime_jitter;
    scree_vec3 gravity;
    scree_vec3 wind;
    double drag;     /**< Per second. */
    uint32_t layers; /**< Only meshes on one of these stop its particles. */
    double margin;   /**< Particles touch this far from a surface. */
    int32_t response;
    double restitution;   /**< The share of normal speed that a bounce keeps. */
    double friction;      /**< The share of tangential speed that a hit takes. */
    int32_t droplets;     /**< How many a splash makes. */
    double droplet_speed; /**< As a share of the particle's speed. */
    double droplet_lifetime;

    double map_size; /**< The side of the square covered. 0 fits it to the emitter. */
    int32_t map_resolution;
    int32_t map_mode;
    bool has_map_position; /**< If false, the map follows the emitter. */
    scree_vec3 map_position;
    bool has_map_direction;
    scree_vec3 map_direction;
    double map_headroom; /**< Surfaces up to this far behind the map also give shelter. */
    bool cull_outside;   /**< Removes particles that are outside the map's square. */
    int64_t endless;     /**< SCREE_OCC_ENDLESS_AUTO, _ON or _OFF. */
} scree_occ_emitter_def;

typedef struct scree_occ_stats {
    uint32_t size;
    uint64_t emitted;
    uint64_t skipped; /**< Never born, because too many were alive. */
    uint64_t hits;
    size_t alive;
} scree_occ_stats;

/** A live particle, in single precision and ready to upload as instance data. */
typedef struct scree_occ_particle {
    float position[3];
    float velocity[3];
    float age;
    float lifetime;
    uint32_t id; /**< Stays the same while the particle's index in the list changes. */
    bool resting;
    bool droplet;
} scree_occ_particle;

typedef struct scree_occ_hit {
    uint32_t size;
    bool hit; /**< False only after a cast that met nothing. */
    scree_vec3 point;
    scree_vec3 normal;
    double speed; /**< Towards the surface. */
    scree_occ_mesh mesh;
    bool on_surface;    /**< If false, there is no surface at the point, so draw no ripple. */
    scree_vec3 restart; /**< For a cast: where to continue from after a bounce. */
    bool buried;        /**< For a cast: it began deep inside a solid, so remove the particle. */
} scree_occ_hit;

SCREE_API scree_status scree_occ_default_emitter(scree_occ_emitter_def* def);
SCREE_API scree_status scree_occ_add_emitter(scree_occ_scene scene,
                                             const scree_occ_emitter_def* def,
                                             scree_occ_emitter* out);
/** The emitter travels to `pose` during the next step, and emits along the way. With `jump` it
 * moves there at once. */
SCREE_API scree_status scree_occ_move_emitter(scree_occ_scene scene, scree_occ_emitter emitter,
                                              const scree_occ_pose* pose, bool jump);
/** `pose` and `count` are ignored. */
SCREE_API scree_status scree_occ_change_emitter(scree_occ_scene scene, scree_occ_emitter emitter,
                                                const scree_occ_emitter_def* def);
SCREE_API scree_status scree_occ_burst(scree_occ_scene scene, scree_occ_emitter emitter,
                                       size_t count);
/** Removes the emitter and its particles. */
SCREE_API scree_status scree_occ_remove_emitter(scree_occ_scene scene, scree_occ_emitter emitter);
SCREE_API scree_status scree_occ_get_stats(scree_occ_scene scene, scree_occ_emitter emitter,
                                           scree_occ_stats* out);
/** The live particles, placed relative to `origin`. */
SCREE_API scree_status scree_occ_list_particles(scree_occ_scene scene, scree_occ_emitter emitter,
                                                scree_vec3 origin, scree_occ_particle* out,
                                                size_t capacity, size_t* count);
/** Lists the hits of the last step. */
SCREE_API scree_status scree_occ_list_hits(scree_occ_scene scene, scree_occ_emitter emitter,
                                           scree_occ_hit* out, size_t capacity, size_t* count);

/* An emitter's map */

/** A square picture from an orthographic camera, whose `across` points to the right. */
typedef struct scree_occ_depth_buffer {
    uint32_t size;
    scree_occ_pose view;
    double side;
    int32_t resolution;
    size_t depth_count;  /**< The square of `resolution`. */
    const float* depths; /**< Metres from the view, row by row. Infinity means nothing. */
    bool top_row_first;
    bool has_range; /**< If true, depths run from 0 to 1 between the two distances of `range`. */
    double range[2];
} scree_occ_depth_buffer;

/** RGBA32F, for scree_occlusion.glsl. */
typedef struct scree_occ_texture {
    uint32_t size;
    int32_t width;
    int32_t height;
    const float* rgba;
} scree_occ_texture;

/** Writes 1 for each of `count` points that has a surface in front of it, and else 0. */
SCREE_API scree_status scree_occ_sheltered(scree_occ_scene scene, scree_occ_emitter emitter,
                                           const scree_vec3* points, size_t count,
                                           uint8_t* answers);
/** The first hit of a step, for a game that moves particles of its own. */
SCREE_API scree_status scree_occ_cast(scree_occ_scene scene, scree_occ_emitter emitter,
                                      scree_vec3 from, scree_vec3 to, scree_occ_hit* out);
/** Replaces the meshes in the map with the game's own depth buffer. Null restores the meshes. */
SCREE_API scree_status scree_occ_set_depth_buffer(scree_occ_scene scene, scree_occ_emitter emitter,
                                                  const scree_occ_depth_buffer* buffer);
/** Gives a number that rises whenever the map should be exported again. */
SCREE_API scree_status scree_occ_map_version(scree_occ_scene scene, scree_occ_emitter emitter,
                                             uint64_t* out);
/** Exports the map for a shader that takes positions relative to `origin`. The texture is valid
 * until the scene's next export. */
SCREE_API scree_status scree_occ_export_map(scree_occ_scene scene, scree_occ_emitter emitter,
                                            scree_vec3 origin, scree_occ_texture* out);

#ifdef __cplusplus
}
#endif

#endif
