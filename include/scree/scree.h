/* The 2D engine for C99, and for bindings. scree_base.h gives the rules that every call follows.
 *
 * x runs right and y down, in cells. A tick is 1/60 s, speeds are in cells/s, angles in radians
 * clockwise, and temperatures in degrees Celsius. A cell of water has a mass of 1. Each call does
 * what its namesake in the C++ headers does, and those give the limits. */
#ifndef SCREE_H
#define SCREE_H

#include <scree/scree_base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The library's version, in the form of SCREE_VERSION. */
SCREE_API int32_t scree_version(void);
/** Returns the message of this thread's last failed call. Never null; valid until the next. */
SCREE_API const char* scree_last_error(void);

/** Receives a warning about what is valid in a scene or a material file but has no effect, as
 * "file:line: warning: cause". The text is valid until the handler returns. */
typedef void (*scree_warning_handler)(void* user, const char* warning);
/** Sets the handler for this thread. With null, the default, warnings go to standard error. */
SCREE_API void scree_on_warning(scree_warning_handler handler, void* user);

/** Reads a file in place of the file system, for a game that keeps its files in a pack. It returns
 * null on success, or else an error message. That and the bytes must stay valid until its next
 * call. */
typedef const char* (*scree_file_reader)(void* user, const char* file, const void** bytes,
                                         size_t* count);
/** Sets the reader that scree_world_load() and scree_materials_load() use on this thread. With
 * null, the default, they read the file system. */
SCREE_API void scree_on_read(scree_file_reader reader, void* user);

/* Values */

#define SCREE_TICKS_PER_SECOND 60

typedef struct scree_materials_* scree_materials;
typedef struct scree_world_* scree_world;
typedef struct scree_snapshot_* scree_snapshot;
typedef struct scree_stream_* scree_stream;

/** A material's number in one world. 0 is `empty`. */
typedef uint16_t scree_material;
/* Ids of things in a world. 0 names nothing. */
typedef uint64_t scree_body;
typedef uint64_t scree_joint;
typedef uint64_t scree_character;
typedef uint64_t scree_flow;
typedef uint64_t scree_sensor;

typedef struct scree_point {
    int32_t x, y;
} scree_point;
typedef struct scree_vec2 {
    double x, y;
} scree_vec2;
typedef struct scree_rect {
    int32_t x, y, width, height;
} scree_rect;
/** sRGB with straight alpha. */
typedef struct scree_color {
    uint8_t r, g, b, a;
} scree_color;
typedef struct scree_amount {
    scree_material material;
    uint64_t cells;
} scree_amount;

/** Two things meet only if each has a category, as a bit, that is in the other's mask. Terrain,
 * powder and the world's edges have the category 1, and every bit in their mask. */
typedef struct scree_filter {
    uint32_t category, mask;
} scree_filter;

enum { SCREE_RECT, SCREE_DISC, SCREE_LINE, SCREE_STENCIL };
/** In a stencil, leaves the cell as it is. */
#define SCREE_KEEP 0xffff
/** In a stencil, gives a cell the temperature that it would have without `temperatures`. */
#define SCREE_USUAL_TEMPERATURE (-1000)

/** A shape is clipped to the world. Zeros are its defaults. */
typedef struct scree_shape {
    uint32_t size;
    int32_t kind;
    scree_rect rect;   /**< For SCREE_RECT and SCREE_STENCIL. */
    scree_point at;    /**< The centre of SCREE_DISC, or the start of SCREE_LINE. */
    scree_point to;    /**< The end of SCREE_LINE. */
    int32_t radius;    /**< For SCREE_DISC and SCREE_LINE. */
    size_t cell_count; /**< For SCREE_STENCIL: the length of each list below, row by row. */
    const scree_material* materials;
    const scree_color* art;    /**< Colours that solids keep, unless alpha is 0. May be null. */
    const float* temperatures; /**< May be null. */
    const uint8_t* crumbs;     /**< Whether each solid is placed as a loose crumb. May be null. */
} scree_shape;

/* Materials (docs/materials.md) */

/** Makes a set of the built-in materials, or an empty one. */
SCREE_API scree_status scree_materials_create(bool builtin, scree_materials* out);
/** Adds the materials and reactions of a TOML file. */
SCREE_API scree_status scree_materials_load(scree_materials materials, const char* file);
/** Like scree_materials_load(), but reads TOML text. */
SCREE_API scree_status scree_materials_parse(scree_materials materials, const char* toml);
/** Worlds keep their own copies of a set, so it may be destroyed while they run. */
SCREE_API scree_status scree_materials_destroy(scree_materials materials);

/* Worlds. Wherever a call takes `execution`, null gives the defaults. */

typedef struct scree_world_def {
    uint32_t size;
    scree_rect bounds; /**< Its edges are solid. All zeros make the world endless. */
    uint64_t seed;
    double gravity;   /**< cells/s^2, downwards */
    double ambient;   /**< The air's temperature. */
    bool pressure;    /**< Weight, and the levelling of liquids. */
    bool breakage;    /**< Whether pressure may crush and break. */
    bool detach;      /**< Whether terrain that is cut loose falls. */
    uint64_t options; /**< Any of the bits below, or 0. */
} scree_world_def;

enum {
    SCREE_NO_MOMENTUM = 1 /**< Liquid only falls, slides and levels, which is faster. */
};

typedef struct scree_world_state {
    uint32_t size;
    uint64_t tick;
    bool at_rest;          /**< No later tick will change a cell, unless the game does. */
    int32_t awake_chunks;  /**< How many chunks of 64 by 64 cells the next tick will visit. */
    size_t materials;      /**< How many materials there are, counting `empty`. */
    size_t particles;      /**< Cells in flight. */
    size_t dropped_events; /**< Events of the last step beyond the limit of 256 of a kind. */
} scree_world_state;

/** Fills in the defaults. Set `size` first, as for every scree_default_ call. */
SCREE_API scree_status scree_default_world(scree_world_def* def);
/** Null `materials` gives the built-in ones. */
SCREE_API scree_status scree_world_create(const scree_world_def* def, scree_materials materials,
                                          const scree_execution* execution, scree_world* out);
/** Opens a `.toml` scene, a colour-keyed `.png` or a `.scree` save. */
SCREE_API scree_status scree_world_load(const char* file, const scree_execution* execution,
                                        scree_world* out);
/** Like scree_world_load(), but a scene or a picture starts from `materials`. */
SCREE_API scree_status scree_world_load_with(const char* file, scree_materials materials,
                                             const scree_execution* execution, scree_world* out);
/** Opens a built-in scene, such as "showcase". */
SCREE_API scree_status scree_world_load_builtin(const char* name, const scree_execution* execution,
                                                scree_world* out);
/** Refuses a stream's world, which scree_stream_close() destroys. */
SCREE_API scree_status scree_world_destroy(scree_world world);
/** Advances by one tick. In a stream's world it fails if it meets a record that cannot be read, but
 * the world has stepped all the same. */
SCREE_API scree_status scree_step(scree_world world);
/** It is quick, unless gravity goes to 0 or from it. That copies the world. */
SCREE_API scree_status scree_set_gravity(scree_world world, double gravity);
/** It copies and wakes the whole world, so change it in steps, not on every tick. */
SCREE_API scree_status scree_set_ambient(scree_world world, double ambient);
SCREE_API scree_status scree_get_world_def(scree_world world, scree_world_def* out);
SCREE_API scree_status scree_get_state(scree_world world, scree_world_state* out);
/** Gives a hash of all that can affect a later tick, comparable within one version of Scree. */
SCREE_API scree_status scree_hash(scree_world world, uint64_t* out);

enum { SCREE_SOLID, SCREE_POWDER, SCREE_LIQUID, SCREE_GAS };

/** `empty` reads as a gas with no density or colour. */
typedef struct scree_material_info {
    uint32_t size;
    int32_t state;
    /** Valid until the world's materials change, or the world is restored or destroyed. */
    const char* name;
    scree_color color;
    bool immovable;
    double density;  /**< kg/m^3 */
    double hardness; /**< The power that digging must exceed. */
} scree_material_info;

/** Makes a set that is a copy of a world's. */
SCREE_API scree_status scree_copy_materials(scree_world world, scree_materials* out);
/** Redefines materials in a live world. They are matched by name, and keep their ids. It replaces
 * all reactions, so to add to a world start from scree_copy_materials(). */
SCREE_API scree_status scree_set_materials(scree_world world, scree_materials materials);
/** Looks a name up in any letter case. */
SCREE_API scree_status scree_find_material(scree_world world, const char* name,
                                           scree_material* out);
SCREE_API scree_status scree_get_material(scree_world world, scree_material material,
                                          scree_material_info* out);

/* Changing cells. An edit whose `tick` is in the future is scheduled for that tick. */

/** Zeros are its defaults. */
typedef struct scree_place_def {
    uint32_t size;
    scree_material material; /**< Fills the shape, unless that is a stencil. */
    bool has_temperature;    /**< If false, the material's own temperature is used. */
    double temperature;
    uint64_t tick;
    size_t over_count; /**< If above 0, only the materials in `over` are replaced. */
    const scree_material* over;
} scree_place_def;

typedef struct scree_dig_def {
    uint32_t size;
    double power; /**< Solids that are at least this hard, or immovable, are not dug. */
    /** If above 0, only the materials in `only` are dug. Otherwise solids and powders are. */
    size_t only_count;
    const scree_material* only;
} scree_dig_def;

/** A cell in flight. Zeros are its defaults. */
typedef struct scree_particle_def {
    uint32_t size;
    scree_material material;
    scree_vec2 position;
    scree_vec2 velocity;
    bool has_temperature;
    double temperature;
} scree_particle_def;

/** A source, a drain or a pump. */
typedef struct scree_flow_def {
    uint32_t size;
    bool drains;
    scree_rect rect;
    scree_material material; /**< A drain takes only this; with 0, all but solids. */
    double rate;             /**< cells/s */
    bool has_total;          /**< If false, the flow is endless. */
    uint64_t total;          /**< Cells after which it stops. */
    uint64_t tick;
    /** Unless this is all zeros, the flow is a pump, which moves the cells from `rect` to here. */
    scree_rect outlet;
} scree_flow_def;

typedef struct scree_flow_state {
    uint32_t size;
    bool drains;
    scree_flow id;
    scree_rect rect;
    scree_material material;
    double rate;
    bool has_total;
    uint64_t total;    /**< The cells that remain until it stops. */
    scree_rect outlet; /**< All zeros, unless it is a pump. */
} scree_flow_state;

typedef struct scree_explosion_def {
    uint32_t size;
    scree_vec2 at;
    double radius; /**< It digs out to here, and pushes out to twice as far. */
    double power;  /**< It digs only solids of lower hardness. It also scales the impulse. */
    double temperature;
    scree_material flame; /**< A gas to leave in the crater. */
    double debris;        /**< The share of dug cells that is thrown. The rest is destroyed. */
    uint64_t tick;
} scree_explosion_def;

SCREE_API scree_status scree_default_dig(scree_dig_def* def);
SCREE_API scree_status scree_default_flow(scree_flow_def* def);
SCREE_API scree_status scree_default_explosion(scree_explosion_def* def);

/** Overwrites cells. A body loses the pixels that they cover. */
SCREE_API scree_status scree_place(scree_world world, const scree_shape* shape,
                                   const scree_place_def* def);
/** Like scree_place(), and tells how many cells it has changed. */
SCREE_API scree_status scree_place_counted(scree_world world, const scree_shape* shape,
                                           const scree_place_def* def, uint64_t* changed);
/** Removes cells and bodies' pixels. `taken` lists them, until this world's next dig. */
SCREE_API scree_status scree_dig(scree_world world, const scree_shape* shape,
                                 const scree_dig_def* def, const scree_amount** taken,
                                 size_t* count);
/** Warms or cools every cell of a shape that is not empty. */
SCREE_API scree_status scree_add_heat(scree_world world, const scree_shape* shape, double degrees);
/* In these three, `changed` may be null, and gets how many cells they have changed. If `only_count`
 * is above 0, they act only on the materials in `only`. */
/** Tints terrain and bodies' pixels. The alpha is the share of each cell's colour that it replaces.
 */
SCREE_API scree_status scree_stain(scree_world world, const scree_shape* shape, scree_color color,
                                   const scree_material* only, size_t only_count,
                                   uint64_t* changed);
/** Gives powder and liquid a velocity. */
SCREE_API scree_status scree_push(scree_world world, const scree_shape* shape, scree_vec2 velocity,
                                  const scree_material* only, size_t only_count, uint64_t* changed);
/** Turns one material into another. It keeps heat, and between solids art and bodies too. */
SCREE_API scree_status scree_convert(scree_world world, const scree_shape* shape,
                                     scree_material from, scree_material into, uint64_t* changed);
SCREE_API scree_status scree_add_particle(scree_world world, const scree_particle_def* def);
SCREE_API scree_status scree_add_flow(scree_world world, const scree_flow_def* def,
                                      scree_flow* out);
/** Refuses a flow that has reached its total. */
SCREE_API scree_status scree_remove_flow(scree_world world, scree_flow flow);
/** Gives a flow, or a pump's intake, another rectangle. It keeps its pace and its total. */
SCREE_API scree_status scree_move_flow(scree_world world, scree_flow flow, scree_rect rect);
/** Lists the sources, drains and pumps, in order of id. */
SCREE_API scree_status scree_list_flows(scree_world world, scree_flow_state* out, size_t capacity,
                                        size_t* count);
SCREE_API scree_status scree_explode(scree_world world, const scree_explosion_def* def);

/* Bodies and joints (docs/bodies.md) */

/** Pieces inherit all of it but `fixed_rotation`. */
typedef struct scree_body_settings {
    uint32_t size;
    scree_filter filter;
    uint64_t user_data;
    double gravity_scale;
    double damping; /**< 1/s: the rate at which it loses its speed. */
    double spin_damping;
    bool fixed_rotation;
} scree_body_settings;

/** Zeros are its defaults. */
typedef struct scree_body_def {
    uint32_t size;
    scree_material material; /**< Must be a solid. A stencil names its own materials. */
    bool has_temperature;
    double temperature;
    const char* name; /**< For the game's use. May be null. */
    double angle;
    scree_vec2 velocity;
    double spin;
    bool kinematic; /**< Keeps the velocity that it is given, whatever it meets. */
    uint64_t tick;
    const scree_body_settings* settings; /**< May be null. */
} scree_body_def;

typedef struct scree_body_state {
    uint32_t size;
    scree_body id;
    scree_vec2 position; /**< The centre of mass. */
    double angle;
    scree_vec2 velocity;
    double spin;
    double mass;
    int32_t cells;
    bool awake;
    bool frozen; /**< It stands still, because it is in or near a stream's frozen chunks. */
    char name[257];
    uint64_t user_data;
    /** The point that was its centre of mass when it was made. Damage never shifts it. */
    scree_vec2 origin;
    scree_vec2 axis; /**< The cosine and the sine of `angle`, the same on every platform. */
    bool kinematic;
} scree_body_state;

enum {
    SCREE_HINGE,
    SCREE_WELD,
    SCREE_ROPE,
    SCREE_SLIDER,
    SCREE_WHEEL,
    SCREE_SPRING,
    SCREE_DRAG,
    SCREE_JOINT_KIND_COUNT
};

/** From where the joint was made: in a hinge radians, and otherwise cells along the axis. */
typedef struct scree_limits {
    double lower, upper;
} scree_limits;

/** Zeros are its defaults. */
typedef struct scree_joint_def {
    uint32_t size;
    int32_t kind;
    scree_body first;
    scree_body second; /**< 0 fixes it to the world. */
    scree_vec2 at;     /**< For a rope or a spring, its end on `second`. */
    bool has_from; /**< If false, it starts at the centre of mass of `first`, or a drag at `at`. */
    scree_vec2 from;
    bool has_length; /**< If false, a rope or a spring is as long as it is made. */
    double length;
    double motor_speed;  /**< For a hinge or a wheel in rad/s, and for a slider in cells/s. */
    double motor_torque; /**< The motor's greatest torque or force; at 0 it is off. */
    bool breaks;
    double breaks_above; /**< A force. A body weighs its mass times the world's gravity. */
    uint64_t tick;
    scree_vec2 axis; /**< For a slider or a wheel. Zeros mean down. */
    bool has_limits;
    scree_limits limits;
    bool has_spring; /**< For a spring, a wheel or a drag. If false, it has 4 Hz and 0.7. */
    double spring_frequency;
    double spring_damping; /**< As a share of critical damping. */
    bool has_max_force;    /**< If false, a drag pulls with at most 50 times its load's weight. */
    double max_force;
    bool has_friction; /**< If false, it is 0.05. */
    double friction;
    bool tied; /**< It breaks when the terrain at its end on the world goes. */
} scree_joint_def;

typedef struct scree_joint_state {
    uint32_t size;
    int32_t kind;
    scree_joint id;
    scree_body first;
    scree_body second;
    scree_vec2 from; /**< Its end on `first`. */
    scree_vec2 to;
    double angle;  /**< How far `first` has turned against `second`. */
    double travel; /**< Along the axis, if it has one, or else the distance between its ends. */
    double force;
    double motor_speed;
    double motor_torque;
} scree_joint_state;

SCREE_API scree_status scree_default_body_settings(scree_body_settings* settings);
/** Parts of the shape that do not touch become separate bodies. `out` gets the largest. */
SCREE_API scree_status scree_add_body(scree_world world, const scree_shape* shape,
                                      const scree_body_def* def, scree_body* out);
/** Cuts the terrain in a shape loose. */
SCREE_API scree_status scree_turn_into_body(scree_world world, const scree_shape* shape,
                                            scree_body* out);
/** Turns a body's pixels into terrain where they lie, and removes its joints. */
SCREE_API scree_status scree_turn_into_terrain(scree_world world, scree_body body);
/** Destroys a body with its cells and its joints. */
SCREE_API scree_status scree_remove_body(scree_world world, scree_body body);
SCREE_API scree_status scree_set_body_velocity(scree_world world, scree_body body,
                                               scree_vec2 velocity, double spin);
/** Moves its centre of mass to `position`, ignoring what lies between. */
SCREE_API scree_status scree_teleport_body(scree_world world, scree_body body, scree_vec2 position,
                                           double angle);
SCREE_API scree_status scree_set_kinematic(scree_world world, scree_body body, bool kinematic);
SCREE_API scree_status scree_configure_body(scree_world world, scree_body body,
                                            const scree_body_settings* settings);
SCREE_API scree_status scree_get_body_settings(scree_world world, scree_body body,
                                               scree_body_settings* out);
/** The impulse is in mass times cells/s. `at` is a world point, or null for the centre of mass. */
SCREE_API scree_status scree_apply_impulse(scree_world world, scree_body body, scree_vec2 impulse,
                                           const scree_vec2* at);
/** Like scree_apply_impulse(), for a force in mass times cells/s^2 that acts for one tick. */
SCREE_API scree_status scree_apply_force(scree_world world, scree_body body, scree_vec2 force,
                                         const scree_vec2* at);
/** In force times cells, for the next tick. */
SCREE_API scree_status scree_apply_torque(scree_world world, scree_body body, double torque);
/** Refuses a body that is destroyed, still scheduled, or unloaded by a stream. */
SCREE_API scree_status scree_get_body(scree_world world, scree_body body, scree_body_state* out);
/** Lists the bodies, in order of id. */
SCREE_API scree_status scree_list_bodies(scree_world world, scree_body_state* out, size_t capacity,
                                         size_t* count);

SCREE_API scree_status scree_add_joint(scree_world world, const scree_joint_def* def,
                                       scree_joint* out);
SCREE_API scree_status scree_remove_joint(scree_world world, scree_joint joint);
/* Each of these four refuses a joint whose kind has no such thing. */
SCREE_API scree_status scree_set_motor(scree_world world, scree_joint joint, double speed,
                                       double torque);
/** Null takes the limits away. */
SCREE_API scree_status scree_set_limits(scree_world world, scree_joint joint,
                                        const scree_limits* limits);
SCREE_API scree_status scree_set_length(scree_world world, scree_joint joint, double length);
SCREE_API scree_status scree_set_target(scree_world world, scree_joint joint, scree_vec2 target);
SCREE_API scree_status scree_get_joint(scree_world world, scree_joint joint,
                                       scree_joint_state* out);
/** Lists the joints, in order of id. */
SCREE_API scree_status scree_list_joints(scree_world world, scree_joint_state* out, size_t capacity,
                                         size_t* count);

/* Characters (docs/characters.md) */

typedef struct scree_character_def {
    uint32_t size;
    scree_vec2 position; /**< Where its feet are. */
    int32_t width;
    int32_t height;
    size_t mask_count;   /**< 0 for a box, or else `width` times `height`. */
    const uint8_t* mask; /**< Row by row. 0 is outside the shape. */
    double density;      /**< kg/m^3 */
    int32_t step_height;
    double acceleration; /**< cells/s^2 */
    double air_acceleration;
    double strength; /**< How hard it pushes bodies, in multiples of its weight. */
    uint64_t user_data;
    bool has_filter; /**< If false, it has the filter of terrain. */
    scree_filter filter;
    bool solid; /**< Solid characters block each other, and prop up light bodies. */
    bool flies; /**< It ignores gravity, and is steered along both axes. */
} scree_character_def;

typedef struct scree_character_state {
    uint32_t size;
    scree_character id;
    scree_vec2 position;
    scree_rect box;
    scree_vec2 velocity;
    bool on_ground;
    bool wall_left;
    bool wall_right;
    bool ceiling;
    bool crushed;          /**< It is inside a solid or a heap, with no free place nearby. */
    scree_material ground; /**< What it stands on. */
    scree_body ground_body;
    scree_material liquid; /**< What it is deepest in. */
    int32_t depth;         /**< How many cells of its height are in liquid. */
    uint64_t user_data;
} scree_character_state;

/** A material in or next to a character. */
typedef struct scree_touching {
    uint32_t size;
    scree_material material;
    int32_t cells;
    int32_t depth;      /**< How high above its feet the material reaches in its shape, in cells. */
    double temperature; /**< The temperature of the hottest of those cells. */
} scree_touching;

SCREE_API scree_status scree_default_character(scree_character_def* def);
SCREE_API scree_status scree_add_character(scree_world world, const scree_character_def* def,
                                           scree_character* out);
SCREE_API scree_status scree_remove_character(scree_world world, scree_character character);
/** Changes all of a character but its position. Refuses a new shape that has no room. */
SCREE_API scree_status scree_configure_character(scree_world world, scree_character character,
                                                 const scree_character_def* def);
/** The mask is valid until the next such call on this world. */
SCREE_API scree_status scree_get_character_def(scree_world world, scree_character character,
                                               scree_character_def* out);
/** Sets the velocity that a character keeps trying to reach. Its y counts only in liquid, in flight
 * or without gravity. `jump` is the speed with which it leaves the ground in the next tick, if it
 * can. */
SCREE_API scree_status scree_steer(scree_world world, scree_character character,
                                   scree_vec2 velocity, double jump);
/** Overrides a character's velocity, as for knockback, a dash or a jet pack. */
SCREE_API scree_status scree_set_character_velocity(scree_world world, scree_character character,
                                                    scree_vec2 velocity);
/** Moves a character's feet to `position`, ignoring what lies between. */
SCREE_API scree_status scree_teleport(scree_world world, scree_character character,
                                      scree_vec2 position);
/** Refuses a character that has been removed, or unloaded by a stream. */
SCREE_API scree_status scree_get_character(scree_world world, scree_character character,
                                           scree_character_state* out);
/** Lists the characters, in order of id. */
SCREE_API scree_status scree_list_characters(scree_world world, scree_character_state* out,
                                             size_t capacity, size_t* count);
SCREE_API scree_status scree_list_touching(scree_world world, scree_character character,
                                           scree_touching* out, size_t capacity, size_t* count);

/* Queries (docs/game-loop.md) */

/** Which cells stop a cast. */
typedef struct scree_cast_filter {
    uint32_t size;
    bool terrain; /**< Includes the world's edges. */
    bool bodies;
    bool powders;
    bool liquids;
    bool gases;
    size_t only_count; /**< If above 0, only the materials in `only` stop the cast. */
    const scree_material* only;
    scree_body ignored;
    scree_character ignored_character;
    bool characters;
    bool passable;   /**< Whether solids that are passable stop it. */
    bool has_filter; /**< If true, it passes what `filter` does not meet. */
    scree_filter filter;
} scree_cast_filter;

typedef struct scree_cast_hit {
    uint32_t size;
    bool hit;     /**< If false, the rest is zero. */
    double share; /**< How far along the cast, from 0 to 1. */
    scree_vec2 point;
    scree_vec2 normal; /**< Of unit length. */
    scree_point cell;
    scree_material material;
    scree_body body;
    scree_character character;
} scree_cast_hit;

SCREE_API scree_status scree_default_cast_filter(scree_cast_filter* filter);
/** A null `filter` gives the defaults: terrain, bodies and powders. */
SCREE_API scree_status scree_cast_ray(scree_world world, scree_vec2 from, scree_vec2 to,
                                      const scree_cast_filter* filter, scree_cast_hit* out);
/** Like scree_cast_ray(), for an axis-aligned box whose centre moves from `from` to `to`. */
SCREE_API scree_status scree_cast_box(scree_world world, scree_vec2 sides, scree_vec2 from,
                                      scree_vec2 to, const scree_cast_filter* filter,
                                      scree_cast_hit* out);
/** Gives the body that occupies a cell, or 0. */
SCREE_API scree_status scree_body_at(scree_world world, scree_point cell, scree_body* out);
/** Gives the velocity of the liquid or powder in a cell, in cells/s, or else 0. */
SCREE_API scree_status scree_velocity_at(scree_world world, scree_point cell, scree_vec2* out);
/** In cells of water. */
SCREE_API scree_status scree_pressure_at(scree_world world, scree_point cell, float* out);
/** Copies a rectangle's cells as a stencil, for scree_place(). Its lists are valid until the next
 * such call on this world. */
SCREE_API scree_status scree_read_stencil(scree_world world, scree_rect rect, scree_shape* out);
/* These four fill `out` row by row. Cells outside the world read as empty. */
SCREE_API scree_status scree_read_materials(scree_world world, scree_rect rect, scree_material* out,
                                            size_t capacity);
SCREE_API scree_status scree_read_temperatures(scree_world world, scree_rect rect, float* out,
                                               size_t capacity);
/** In cells of water. */
SCREE_API scree_status scree_read_pressures(scree_world world, scree_rect rect, float* out,
                                            size_t capacity);
/** As a share of what breaks the terrain there, and 0 in all else. */
SCREE_API scree_status scree_read_stresses(scree_world world, scree_rect rect, float* out,
                                           size_t capacity);
/** Counts each material in a shape, except `empty`. With a null `shape` it counts those of the
 * whole world, cells in flight included. */
SCREE_API scree_status scree_count(scree_world world, const scree_shape* shape, scree_amount* out,
                                   size_t capacity, size_t* count);

enum { SCREE_NO_OBSTACLE, SCREE_BLOCKS, SCREE_PLATFORM };

/** Convex and clockwise. Its first two points are an edge of a surface, and it reaches up to 24
 * cells into the solid. */
typedef struct scree_polygon {
    uint32_t size;
    size_t points_count;
    const scree_vec2* points;
    bool platform; /**< It should stop only what comes down on it. */
} scree_polygon;

/** Gives what a character with the default filter meets in each cell, row by row: SCREE_BLOCKS for
 * solids, heaped powder and the world's edges, and SCREE_PLATFORM for the top row of a platform. */
SCREE_API scree_status scree_read_obstacles(scree_world world, scree_rect rect, uint8_t* out,
                                            size_t capacity);
/** Gives the surface of the obstacles in a rectangle of up to 1,000 cells a side, for another
 * physics engine. Rectangles that share a side meet exactly. The points are valid until the next
 * such call on this world. */
SCREE_API scree_status scree_obstacle_polygons(scree_world world, scree_rect rect,
                                               scree_polygon* out, size_t capacity, size_t* count);

/* Overlaps and sensors. A null `filter` finds everything. */

/** A body or a character. The other id is 0. */
typedef struct scree_overlap {
    scree_body body;
    scree_character character;
} scree_overlap;

typedef struct scree_sensor_state {
    uint32_t size;
    scree_sensor id;
    scree_rect box;
    uint64_t user_data;
} scree_sensor_state;

/** Lists the characters and then the bodies that have a cell in a shape, in order of id. */
SCREE_API scree_status scree_list_overlaps(scree_world world, const scree_shape* shape,
                                           const scree_filter* filter, scree_overlap* out,
                                           size_t capacity, size_t* count);
/** A sensor makes an event for each body and character that enters or leaves its shape. */
SCREE_API scree_status scree_add_sensor(scree_world world, const scree_shape* shape,
                                        const scree_filter* filter, uint64_t user_data,
                                        scree_sensor* out);
SCREE_API scree_status scree_remove_sensor(scree_world world, scree_sensor sensor);
/** Lists the sensors, in order of id. */
SCREE_API scree_status scree_list_sensors(scree_world world, scree_sensor_state* out,
                                          size_t capacity, size_t* count);
/** Lists what has entered a sensor and not left it. */
SCREE_API scree_status scree_list_inside(scree_world world, scree_sensor sensor, scree_overlap* out,
                                         size_t capacity, size_t* count);

/* Events */

enum {
    SCREE_IMPACT,
    SCREE_SPLASH,
    SCREE_SPLIT,
    SCREE_BREAK,
    SCREE_EXPLOSION,
    SCREE_JOINT_BROKEN,
    SCREE_REACTION,
    SCREE_ENTER,
    SCREE_LEAVE,
    SCREE_CREAK
};

/** Fields that do not apply are zero. Skip a kind that you do not know. */
typedef struct scree_event {
    uint32_t size;
    int32_t kind;
    scree_vec2 at;
    double magnitude; /**< How many cells took part, an explosion's radius, or a creak's stress. */
    double speed;
    scree_material material;
    scree_material other_material;
    scree_body body;
    scree_body other_body;
    scree_joint joint;
    scree_character character;
    scree_character other_character;
    scree_sensor sensor;
} scree_event;

/** Lists the events of the last step and of the edits before it, by kind. */
SCREE_API scree_status scree_list_events(scree_world world, scree_event* out, size_t capacity,
                                         size_t* count);
/** Turns reaction events on or off for a pair of materials. Pass one material twice to hear of its
 * burning up, melting, freezing and decay too. */
SCREE_API scree_status scree_listen(scree_world world, scree_material first, scree_material second,
                                    bool wanted);

/* Drawing */

/** Where pixels go. Zeros are its defaults. */
typedef struct scree_canvas {
    uint32_t size;
    scree_color* pixels;
    uint8_t* glow;    /**< How much light each pixel gives off. May be null. */
    size_t capacity;  /**< The length of `pixels`, `glow` and `opacity`. */
    size_t stride;    /**< Entries from one row to the next. 0 means the rectangle's width. */
    bool skip_bodies; /**< For a game that draws them itself. */
    bool skip_particles;
    uint8_t* opacity; /**< How much light each cell stops. May be null. */
} scree_canvas;

typedef struct scree_particle_state {
    uint32_t size;
    scree_material material;
    scree_vec2 position;
    scree_vec2 velocity;
    scree_color color;
    uint8_t glow;
} scree_particle_state;

/** A body's pixels without its rotation. The picture's point p lies in the world at position +
 * rotate(p - `centre`, angle). */
typedef struct scree_body_picture {
    uint32_t size;
    int32_t width;
    int32_t height;
    scree_vec2 centre;
    const scree_color* pixels; /**< Row by row. */
    const uint8_t* glow;
    scree_vec2 origin; /**< The point of the picture that lies at the body's origin. */
} scree_body_picture;

/** One pixel to a cell. Empty cells are transparent. */
SCREE_API scree_status scree_render(scree_world world, scree_rect rect, const scree_canvas* canvas);
/** Gives the parts of `view` that may look different since the last call. Valid until the next. */
SCREE_API scree_status scree_take_dirty_rects(scree_world world, scree_rect view,
                                              const scree_rect** rects, size_t* count);
SCREE_API scree_status scree_list_particles(scree_world world, scree_particle_state* out,
                                            size_t capacity, size_t* count);
/** The pixels are valid until the next such call on this world. */
SCREE_API scree_status scree_render_body(scree_world world, scree_body body,
                                         scree_body_picture* out);

/* Snapshots, saves and recordings */

/** The cost grows with what has changed since the last snapshot. It may outlive the world. */
SCREE_API scree_status scree_snapshot_take(scree_world world, scree_snapshot* out);
/** Ids that were given out after the snapshot will be given out again. A stream's world accepts
 * only its own snapshots, from its last `rollback_ticks` or since something last froze or thawed.
 */
SCREE_API scree_status scree_snapshot_restore(scree_world world, scree_snapshot snapshot);
SCREE_API scree_status scree_snapshot_destroy(scree_snapshot snapshot);

/** The file is replaced whole or not at all. */
SCREE_API scree_status scree_save(scree_world world, const char* file);
/** Gives the bytes of a save, which are valid until the next such call on this world. */
SCREE_API scree_status scree_encode_save(scree_world world, const void** bytes, size_t* count);
SCREE_API scree_status scree_decode_save(const void* bytes, size_t count,
                                         const scree_execution* execution, scree_world* out);

/** A game's own state, which saves and commits keep with the world. It is no part of a hash, a
 * snapshot or a recording. */
SCREE_API scree_status scree_set_game_data(scree_world world, const void* bytes, size_t count);
/** The bytes are valid until they are next set. */
SCREE_API scree_status scree_get_game_data(scree_world world, const void** bytes, size_t* count);

/** Records every later call that changes the world, and its hash once every `ticks_per_hash` ticks.
 * Refuses a stream's world. */
SCREE_API scree_status scree_start_recording(scree_world world, int32_t ticks_per_hash);
/** Writes a file for `scree replay`, and goes on recording. */
SCREE_API scree_status scree_save_recording(scree_world world, const char* file);
SCREE_API scree_status scree_stop_recording(scree_world world);

/* Streaming (docs/streaming.md). Any thread may call the callbacks, one at a time. Their structs
 * are copied, but `user` must outlive the stream. */

/** Makes the chunks that are not in the store. */
typedef struct scree_generator {
    uint32_t size;
    const char* name; /**< A store opens only with the name that it was made with. May be null. */
    size_t palette_count;
    const char* const* palette; /**< Names of materials. */
    /** Sets a chunk's `cells` to indices into `palette`, row by row, and may give solids `art`.
     * Both arrive as zeros. The result must depend only on the seed and the chunk. It returns false
     * if it fails. If it is null, chunks are empty. */
    bool (*fill)(void* user, uint64_t seed, scree_rect chunk, scree_material* cells,
                 scree_color* art);
    void* user;
    /** If not null, it is called after `fill`, and may set the cells' `temperatures`, which arrive
     * as SCREE_USUAL_TEMPERATURE. */
    bool (*warm)(void* user, uint64_t seed, scree_rect chunk, const scree_material* cells,
                 float* temperatures);
} scree_generator;

/** Gives the built-in caves, whose `fill` a game's own may call first. */
SCREE_API scree_status scree_cave_generator(scree_generator* generator);

typedef struct scree_record {
    uint64_t key;
    const void* bytes;
    size_t count;
} scree_record;

/** A game's own storage. Each callback returns null on success, or else an error message. Bytes and
 * messages that it returns must stay valid until the next callback. */
typedef struct scree_store {
    uint32_t size;
    /** Gives the last bytes written under a key, committed or not; a count of 0 if there are none.
     */
    const char* (*read)(void* user, uint64_t key, const void** bytes, size_t* count);
    /** If it fails, earlier writes must survive. */
    const char* (*write)(void* user, const scree_record* records, size_t count);
    /** Makes all writes so far durable, atomically. Uncommitted ones must be gone on reopening. */
    const char* (*commit)(void* user);
    void* user;
} scree_store;

enum { SCREE_BACKGROUND_DEFAULT, SCREE_BACKGROUND_ON, SCREE_BACKGROUND_OFF };

/** Zeros are its defaults. */
typedef struct scree_stream_def {
    uint32_t size;
    const char* file;                 /**< An SQLite file, which is made if need be. */
    const scree_store* store;         /**< The game's own storage, in place of `file`. */
    const scree_world_def* world;     /**< Used only for a new world. May be null. */
    scree_materials materials;        /**< Null keeps those stored, or gives the built-in ones. */
    const scree_generator* generator; /**< Null leaves all chunks empty. */
    const scree_execution* execution;
    bool read_only;
    /** A SCREE_BACKGROUND_ value: whether a background thread reads, writes and generates. By
     * default one does, unless `execution` has a `parallel_for`. */
    int32_t background;
    /** A snapshot can be restored for this many ticks, however the areas have moved. */
    int32_t rollback_ticks;
} scree_stream_def;

enum { SCREE_THAWED, SCREE_GENERATED, SCREE_FROZEN, SCREE_UNLOADED, SCREE_LOADED };

/** The first three kinds name a chunk, and the others one id. Fields that do not apply are zero. */
typedef struct scree_stream_event {
    uint32_t size;
    int32_t kind;
    scree_rect chunk; /**< In cells. */
    scree_body body;
    scree_joint joint;
    scree_character character;
    scree_flow flow;
    scree_sensor sensor;
} scree_stream_event;

typedef struct scree_stream_state {
    uint32_t size;
    int32_t running_chunks;
    bool committing;
    uint64_t committed_tick;
    size_t unwritten_bytes;
    /** Why the last write failed, or null once a commit succeeds. Valid until the next such call.
     */
    const char* write_error;
} scree_stream_state;

/** Opens a store at its last commit, or starts a new world in it. Refuses one that is in use,
 * damaged, or of another generator. */
SCREE_API scree_status scree_stream_open(const scree_stream_def* def, scree_stream* out);
/** Waits for commits that have begun, and discards all later changes. It does not report a failed
 * commit, so first commit with `wait`. */
SCREE_API scree_status scree_stream_close(scree_stream stream);
/** Gives the running part of the world. Step it with scree_step(). */
SCREE_API scree_status scree_stream_world(scree_stream stream, scree_world* out);
/** Sets the areas to simulate. If a chunk cannot be read, it fails but the others still run. */
SCREE_API scree_status scree_stream_set_areas(scree_stream stream, const scree_rect* areas,
                                              size_t count);
/** Lists the areas that were last set, or else those of the commit that was opened. */
SCREE_API scree_status scree_stream_list_areas(scree_stream stream, scree_rect* out,
                                               size_t capacity, size_t* count);
/** Lists what has come and gone in the last step and since the one before it, in order. */
SCREE_API scree_status scree_stream_list_events(scree_stream stream, scree_stream_event* out,
                                                size_t capacity, size_t* count);
/** Whether no cell of a rectangle is frozen. */
SCREE_API scree_status scree_stream_runs(scree_stream stream, scree_rect cells, bool* out);
/** Saves the world. Without `wait` it does so in the background, and scree_stream_get_state() gives
 * the result. */
SCREE_API scree_status scree_stream_commit(scree_stream stream, bool wait);
SCREE_API scree_status scree_stream_get_state(scree_stream stream, scree_stream_state* out);
/** Like scree_set_game_data() on its world. */
SCREE_API scree_status scree_stream_set_game_data(scree_stream stream, const void* bytes,
                                                  size_t count);
/** The bytes are valid until they are next set. */
SCREE_API scree_status scree_stream_get_game_data(scree_stream stream, const void** bytes,
                                                  size_t* count);
/** Copies a store at its last commit to `backup`, which is replaced whole or not at all. A stream
 * may have the store open, in this process or another. Any thread may call this. */
SCREE_API scree_status scree_back_up_store(const char* file, const char* backup);

#ifdef __cplusplus
}
#endif

#endif
