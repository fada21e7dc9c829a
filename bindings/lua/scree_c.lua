-- Generated from the C headers by bindings/generator. Do not edit.
-- luacheck: no max line length
require("ffi").cdef [[
typedef int32_t scree_status;
enum {
    SCREE_OK = 0,
    SCREE_REFUSED = 1,
    SCREE_NULL_POINTER = 2,
    SCREE_STALE_HANDLE = 3,
    SCREE_SHORT_BUFFER = 4,
    SCREE_WRONG_SIZE = 5,
    SCREE_OUT_OF_MEMORY = 6,
    SCREE_FAULT = 7
};
typedef void (*scree_parallel_for)(void* user, size_t count, void (*task)(void* job, size_t index),
                                   void* job);
typedef struct scree_execution {
    uint32_t size;
    int32_t threads;
    const char* isa;
    scree_parallel_for parallel_for;
    void* user;
} scree_execution;
int32_t scree_version(void);
const char* scree_last_error(void);
typedef void (*scree_warning_handler)(void* user, const char* warning);
void scree_on_warning(scree_warning_handler handler, void* user);
typedef const char* (*scree_file_reader)(void* user, const char* file, const void** bytes,
                                         size_t* count);
void scree_on_read(scree_file_reader reader, void* user);
typedef struct scree_materials_* scree_materials;
typedef struct scree_world_* scree_world;
typedef struct scree_snapshot_* scree_snapshot;
typedef struct scree_stream_* scree_stream;
typedef uint16_t scree_material;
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
typedef struct scree_color {
    uint8_t r, g, b, a;
} scree_color;
typedef struct scree_amount {
    scree_material material;
    uint64_t cells;
} scree_amount;
typedef struct scree_filter {
    uint32_t category, mask;
} scree_filter;
enum { SCREE_RECT, SCREE_DISC, SCREE_LINE, SCREE_STENCIL };
typedef struct scree_shape {
    uint32_t size;
    int32_t kind;
    scree_rect rect;
    scree_point at;
    scree_point to;
    int32_t radius;
    size_t cell_count;
    const scree_material* materials;
    const scree_color* art;
    const float* temperatures;
    const uint8_t* crumbs;
} scree_shape;
scree_status scree_materials_create(bool builtin, scree_materials* out);
scree_status scree_materials_load(scree_materials materials, const char* file);
scree_status scree_materials_parse(scree_materials materials, const char* toml);
scree_status scree_materials_destroy(scree_materials materials);
typedef struct scree_world_def {
    uint32_t size;
    scree_rect bounds;
    uint64_t seed;
    double gravity;
    double ambient;
    bool pressure;
    bool breakage;
    bool detach;
    uint64_t options;
} scree_world_def;
enum {
    SCREE_NO_MOMENTUM = 1
};
typedef struct scree_world_state {
    uint32_t size;
    uint64_t tick;
    bool at_rest;
    int32_t awake_chunks;
    size_t materials;
    size_t particles;
    size_t dropped_events;
} scree_world_state;
scree_status scree_default_world(scree_world_def* def);
scree_status scree_world_create(const scree_world_def* def, scree_materials materials,
                                          const scree_execution* execution, scree_world* out);
scree_status scree_world_load(const char* file, const scree_execution* execution,
                                        scree_world* out);
scree_status scree_world_load_with(const char* file, scree_materials materials,
                                             const scree_execution* execution, scree_world* out);
scree_status scree_world_load_builtin(const char* name, const scree_execution* execution,
                                                scree_world* out);
scree_status scree_world_destroy(scree_world world);
scree_status scree_step(scree_world world);
scree_status scree_set_gravity(scree_world world, double gravity);
scree_status scree_set_ambient(scree_world world, double ambient);
scree_status scree_get_world_def(scree_world world, scree_world_def* out);
scree_status scree_get_state(scree_world world, scree_world_state* out);
scree_status scree_hash(scree_world world, uint64_t* out);
enum { SCREE_SOLID, SCREE_POWDER, SCREE_LIQUID, SCREE_GAS };
typedef struct scree_material_info {
    uint32_t size;
    int32_t state;
    const char* name;
    scree_color color;
    bool immovable;
    double density;
    double hardness;
} scree_material_info;
scree_status scree_copy_materials(scree_world world, scree_materials* out);
scree_status scree_set_materials(scree_world world, scree_materials materials);
scree_status scree_find_material(scree_world world, const char* name,
                                           scree_material* out);
scree_status scree_get_material(scree_world world, scree_material material,
                                          scree_material_info* out);
typedef struct scree_place_def {
    uint32_t size;
    scree_material material;
    bool has_temperature;
    double temperature;
    uint64_t tick;
    size_t over_count;
    const scree_material* over;
} scree_place_def;
typedef struct scree_dig_def {
    uint32_t size;
    double power;
    size_t only_count;
    const scree_material* only;
} scree_dig_def;
typedef struct scree_particle_def {
    uint32_t size;
    scree_material material;
    scree_vec2 position;
    scree_vec2 velocity;
    bool has_temperature;
    double temperature;
} scree_particle_def;
typedef struct scree_flow_def {
    uint32_t size;
    bool drains;
    scree_rect rect;
    scree_material material;
    double rate;
    bool has_total;
    uint64_t total;
    uint64_t tick;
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
    uint64_t total;
    scree_rect outlet;
} scree_flow_state;
typedef struct scree_explosion_def {
    uint32_t size;
    scree_vec2 at;
    double radius;
    double power;
    double temperature;
    scree_material flame;
    double debris;
    uint64_t tick;
} scree_explosion_def;
scree_status scree_default_dig(scree_dig_def* def);
scree_status scree_default_flow(scree_flow_def* def);
scree_status scree_default_explosion(scree_explosion_def* def);
scree_status scree_place(scree_world world, const scree_shape* shape,
                                   const scree_place_def* def);
scree_status scree_place_counted(scree_world world, const scree_shape* shape,
                                           const scree_place_def* def, uint64_t* changed);
scree_status scree_dig(scree_world world, const scree_shape* shape,
                                 const scree_dig_def* def, const scree_amount** taken,
                                 size_t* count);
scree_status scree_add_heat(scree_world world, const scree_shape* shape, double degrees);
scree_status scree_stain(scree_world world, const scree_shape* shape, scree_color color,
                                   const scree_material* only, size_t only_count,
                                   uint64_t* changed);
scree_status scree_push(scree_world world, const scree_shape* shape, scree_vec2 velocity,
                                  const scree_material* only, size_t only_count, uint64_t* changed);
scree_status scree_convert(scree_world world, const scree_shape* shape,
                                     scree_material from, scree_material into, uint64_t* changed);
scree_status scree_add_particle(scree_world world, const scree_particle_def* def);
scree_status scree_add_flow(scree_world world, const scree_flow_def* def,
                                      scree_flow* out);
scree_status scree_remove_flow(scree_world world, scree_flow flow);
scree_status scree_move_flow(scree_world world, scree_flow flow, scree_rect rect);
scree_status scree_list_flows(scree_world world, scree_flow_state* out, size_t capacity,
                                        size_t* count);
scree_status scree_explode(scree_world world, const scree_explosion_def* def);
typedef struct scree_body_settings {
    uint32_t size;
    scree_filter filter;
    uint64_t user_data;
    double gravity_scale;
    double damping;
    double spin_damping;
    bool fixed_rotation;
} scree_body_settings;
typedef struct scree_body_def {
    uint32_t size;
    scree_material material;
    bool has_temperature;
    double temperature;
    const char* name;
    double angle;
    scree_vec2 velocity;
    double spin;
    bool kinematic;
    uint64_t tick;
    const scree_body_settings* settings;
} scree_body_def;
typedef struct scree_body_state {
    uint32_t size;
    scree_body id;
    scree_vec2 position;
    double angle;
    scree_vec2 velocity;
    double spin;
    double mass;
    int32_t cells;
    bool awake;
    bool frozen;
    char name[257];
    uint64_t user_data;
    scree_vec2 origin;
    scree_vec2 axis;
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
typedef struct scree_limits {
    double lower, upper;
} scree_limits;
typedef struct scree_joint_def {
    uint32_t size;
    int32_t kind;
    scree_body first;
    scree_body second;
    scree_vec2 at;
    bool has_from;
    scree_vec2 from;
    bool has_length;
    double length;
    double motor_speed;
    double motor_torque;
    bool breaks;
    double breaks_above;
    uint64_t tick;
    scree_vec2 axis;
    bool has_limits;
    scree_limits limits;
    bool has_spring;
    double spring_frequency;
    double spring_damping;
    bool has_max_force;
    double max_force;
    bool has_friction;
    double friction;
    bool tied;
} scree_joint_def;
typedef struct scree_joint_state {
    uint32_t size;
    int32_t kind;
    scree_joint id;
    scree_body first;
    scree_body second;
    scree_vec2 from;
    scree_vec2 to;
    double angle;
    double travel;
    double force;
    double motor_speed;
    double motor_torque;
} scree_joint_state;
scree_status scree_default_body_settings(scree_body_settings* settings);
scree_status scree_add_body(scree_world world, const scree_shape* shape,
                                      const scree_body_def* def, scree_body* out);
scree_status scree_turn_into_body(scree_world world, const scree_shape* shape,
                                            scree_body* out);
scree_status scree_turn_into_terrain(scree_world world, scree_body body);
scree_status scree_remove_body(scree_world world, scree_body body);
scree_status scree_set_body_velocity(scree_world world, scree_body body,
                                               scree_vec2 velocity, double spin);
scree_status scree_teleport_body(scree_world world, scree_body body, scree_vec2 position,
                                           double angle);
scree_status scree_set_kinematic(scree_world world, scree_body body, bool kinematic);
scree_status scree_configure_body(scree_world world, scree_body body,
                                            const scree_body_settings* settings);
scree_status scree_get_body_settings(scree_world world, scree_body body,
                                               scree_body_settings* out);
scree_status scree_apply_impulse(scree_world world, scree_body body, scree_vec2 impulse,
                                           const scree_vec2* at);
scree_status scree_apply_force(scree_world world, scree_body body, scree_vec2 force,
                                         const scree_vec2* at);
scree_status scree_apply_torque(scree_world world, scree_body body, double torque);
scree_status scree_get_body(scree_world world, scree_body body, scree_body_state* out);
scree_status scree_list_bodies(scree_world world, scree_body_state* out, size_t capacity,
                                         size_t* count);
scree_status scree_add_joint(scree_world world, const scree_joint_def* def,
                                       scree_joint* out);
scree_status scree_remove_joint(scree_world world, scree_joint joint);
scree_status scree_set_motor(scree_world world, scree_joint joint, double speed,
                                       double torque);
scree_status scree_set_limits(scree_world world, scree_joint joint,
                                        const scree_limits* limits);
scree_status scree_set_length(scree_world world, scree_joint joint, double length);
scree_status scree_set_target(scree_world world, scree_joint joint, scree_vec2 target);
scree_status scree_get_joint(scree_world world, scree_joint joint,
                                       scree_joint_state* out);
scree_status scree_list_joints(scree_world world, scree_joint_state* out, size_t capacity,
                                         size_t* count);
typedef struct scree_character_def {
    uint32_t size;
    scree_vec2 position;
    int32_t width;
    int32_t height;
    size_t mask_count;
    const uint8_t* mask;
    double density;
    int32_t step_height;
    double acceleration;
    double air_acceleration;
    double strength;
    uint64_t user_data;
    bool has_filter;
    scree_filter filter;
    bool solid;
    bool flies;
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
    bool crushed;
    scree_material ground;
    scree_body ground_body;
    scree_material liquid;
    int32_t depth;
    uint64_t user_data;
} scree_character_state;
typedef struct scree_touching {
    uint32_t size;
    scree_material material;
    int32_t cells;
    int32_t depth;
    double temperature;
} scree_touching;
scree_status scree_default_character(scree_character_def* def);
scree_status scree_add_character(scree_world world, const scree_character_def* def,
                                           scree_character* out);
scree_status scree_remove_character(scree_world world, scree_character character);
scree_status scree_configure_character(scree_world world, scree_character character,
                                                 const scree_character_def* def);
scree_status scree_get_character_def(scree_world world, scree_character character,
                                               scree_character_def* out);
scree_status scree_steer(scree_world world, scree_character character,
                                   scree_vec2 velocity, double jump);
scree_status scree_set_character_velocity(scree_world world, scree_character character,
                                                    scree_vec2 velocity);
scree_status scree_teleport(scree_world world, scree_character character,
                                      scree_vec2 position);
scree_status scree_get_character(scree_world world, scree_character character,
                                           scree_character_state* out);
scree_status scree_list_characters(scree_world world, scree_character_state* out,
                                             size_t capacity, size_t* count);
scree_status scree_list_touching(scree_world world, scree_character character,
                                           scree_touching* out, size_t capacity, size_t* count);
typedef struct scree_cast_filter {
    uint32_t size;
    bool terrain;
    bool bodies;
    bool powders;
    bool liquids;
    bool gases;
    size_t only_count;
    const scree_material* only;
    scree_body ignored;
    scree_character ignored_character;
    bool characters;
    bool passable;
    bool has_filter;
    scree_filter filter;
} scree_cast_filter;
typedef struct scree_cast_hit {
    uint32_t size;
    bool hit;
    double share;
    scree_vec2 point;
    scree_vec2 normal;
    scree_point cell;
    scree_material material;
    scree_body body;
    scree_character character;
} scree_cast_hit;
scree_status scree_default_cast_filter(scree_cast_filter* filter);
scree_status scree_cast_ray(scree_world world, scree_vec2 from, scree_vec2 to,
                                      const scree_cast_filter* filter, scree_cast_hit* out);
scree_status scree_cast_box(scree_world world, scree_vec2 sides, scree_vec2 from,
                                      scree_vec2 to, const scree_cast_filter* filter,
                                      scree_cast_hit* out);
scree_status scree_body_at(scree_world world, scree_point cell, scree_body* out);
scree_status scree_velocity_at(scree_world world, scree_point cell, scree_vec2* out);
scree_status scree_pressure_at(scree_world world, scree_point cell, float* out);
scree_status scree_read_stencil(scree_world world, scree_rect rect, scree_shape* out);
scree_status scree_read_materials(scree_world world, scree_rect rect, scree_material* out,
                                            size_t capacity);
scree_status scree_read_temperatures(scree_world world, scree_rect rect, float* out,
                                               size_t capacity);
scree_status scree_read_pressures(scree_world world, scree_rect rect, float* out,
                                            size_t capacity);
scree_status scree_read_stresses(scree_world world, scree_rect rect, float* out,
                                           size_t capacity);
scree_status scree_count(scree_world world, const scree_shape* shape, scree_amount* out,
                                   size_t capacity, size_t* count);
enum { SCREE_NO_OBSTACLE, SCREE_BLOCKS, SCREE_PLATFORM };
typedef struct scree_polygon {
    uint32_t size;
    size_t points_count;
    const scree_vec2* points;
    bool platform;
} scree_polygon;
scree_status scree_read_obstacles(scree_world world, scree_rect rect, uint8_t* out,
                                            size_t capacity);
scree_status scree_obstacle_polygons(scree_world world, scree_rect rect,
                                               scree_polygon* out, size_t capacity, size_t* count);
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
scree_status scree_list_overlaps(scree_world world, const scree_shape* shape,
                                           const scree_filter* filter, scree_overlap* out,
                                           size_t capacity, size_t* count);
scree_status scree_add_sensor(scree_world world, const scree_shape* shape,
                                        const scree_filter* filter, uint64_t user_data,
                                        scree_sensor* out);
scree_status scree_remove_sensor(scree_world world, scree_sensor sensor);
scree_status scree_list_sensors(scree_world world, scree_sensor_state* out,
                                          size_t capacity, size_t* count);
scree_status scree_list_inside(scree_world world, scree_sensor sensor, scree_overlap* out,
                                         size_t capacity, size_t* count);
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
typedef struct scree_event {
    uint32_t size;
    int32_t kind;
    scree_vec2 at;
    double magnitude;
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
scree_status scree_list_events(scree_world world, scree_event* out, size_t capacity,
                                         size_t* count);
scree_status scree_listen(scree_world world, scree_material first, scree_material second,
                                    bool wanted);
typedef struct scree_canvas {
    uint32_t size;
    scree_color* pixels;
    uint8_t* glow;
    size_t capacity;
    size_t stride;
    bool skip_bodies;
    bool skip_particles;
    uint8_t* opacity;
} scree_canvas;
typedef struct scree_particle_state {
    uint32_t size;
    scree_material material;
    scree_vec2 position;
    scree_vec2 velocity;
    scree_color color;
    uint8_t glow;
} scree_particle_state;
typedef struct scree_body_picture {
    uint32_t size;
    int32_t width;
    int32_t height;
    scree_vec2 centre;
    const scree_color* pixels;
    const uint8_t* glow;
    scree_vec2 origin;
} scree_body_picture;
scree_status scree_render(scree_world world, scree_rect rect, const scree_canvas* canvas);
scree_status scree_take_dirty_rects(scree_world world, scree_rect view,
                                              const scree_rect** rects, size_t* count);
scree_status scree_list_particles(scree_world world, scree_particle_state* out,
                                            size_t capacity, size_t* count);
scree_status scree_render_body(scree_world world, scree_body body,
                                         scree_body_picture* out);
scree_status scree_snapshot_take(scree_world world, scree_snapshot* out);
scree_status scree_snapshot_restore(scree_world world, scree_snapshot snapshot);
scree_status scree_snapshot_destroy(scree_snapshot snapshot);
scree_status scree_save(scree_world world, const char* file);
scree_status scree_encode_save(scree_world world, const void** bytes, size_t* count);
scree_status scree_decode_save(const void* bytes, size_t count,
                                         const scree_execution* execution, scree_world* out);
scree_status scree_set_game_data(scree_world world, const void* bytes, size_t count);
scree_status scree_get_game_data(scree_world world, const void** bytes, size_t* count);
scree_status scree_start_recording(scree_world world, int32_t ticks_per_hash);
scree_status scree_save_recording(scree_world world, const char* file);
scree_status scree_stop_recording(scree_world world);
typedef struct scree_generator {
    uint32_t size;
    const char* name;
    size_t palette_count;
    const char* const* palette;
    bool (*fill)(void* user, uint64_t seed, scree_rect chunk, scree_material* cells,
                 scree_color* art);
    void* user;
    bool (*warm)(void* user, uint64_t seed, scree_rect chunk, const scree_material* cells,
                 float* temperatures);
} scree_generator;
scree_status scree_cave_generator(scree_generator* generator);
typedef struct scree_record {
    uint64_t key;
    const void* bytes;
    size_t count;
} scree_record;
typedef struct scree_store {
    uint32_t size;
    const char* (*read)(void* user, uint64_t key, const void** bytes, size_t* count);
    const char* (*write)(void* user, const scree_record* records, size_t count);
    const char* (*commit)(void* user);
    void* user;
} scree_store;
enum { SCREE_BACKGROUND_DEFAULT, SCREE_BACKGROUND_ON, SCREE_BACKGROUND_OFF };
typedef struct scree_stream_def {
    uint32_t size;
    const char* file;
    const scree_store* store;
    const scree_world_def* world;
    scree_materials materials;
    const scree_generator* generator;
    const scree_execution* execution;
    bool read_only;
    int32_t background;
    int32_t rollback_ticks;
} scree_stream_def;
enum { SCREE_THAWED, SCREE_GENERATED, SCREE_FROZEN, SCREE_UNLOADED, SCREE_LOADED };
typedef struct scree_stream_event {
    uint32_t size;
    int32_t kind;
    scree_rect chunk;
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
    const char* write_error;
} scree_stream_state;
scree_status scree_stream_open(const scree_stream_def* def, scree_stream* out);
scree_status scree_stream_close(scree_stream stream);
scree_status scree_stream_world(scree_stream stream, scree_world* out);
scree_status scree_stream_set_areas(scree_stream stream, const scree_rect* areas,
                                              size_t count);
scree_status scree_stream_list_areas(scree_stream stream, scree_rect* out,
                                               size_t capacity, size_t* count);
scree_status scree_stream_list_events(scree_stream stream, scree_stream_event* out,
                                                size_t capacity, size_t* count);
scree_status scree_stream_runs(scree_stream stream, scree_rect cells, bool* out);
scree_status scree_stream_commit(scree_stream stream, bool wait);
scree_status scree_stream_get_state(scree_stream stream, scree_stream_state* out);
scree_status scree_stream_set_game_data(scree_stream stream, const void* bytes,
                                                  size_t count);
scree_status scree_stream_get_game_data(scree_stream stream, const void** bytes,
                                                  size_t* count);
scree_status scree_back_up_store(const char* file, const char* backup);
int32_t scree_occ_version(void);
const char* scree_occ_last_error(void);
typedef struct scree_occ_scene_* scree_occ_scene;
typedef uint32_t scree_occ_mesh;
typedef uint32_t scree_occ_emitter;
typedef struct scree_vec3 {
    double x, y, z;
} scree_vec3;
typedef struct scree_occ_transform {
    scree_vec3 x, y, z, origin;
} scree_occ_transform;
typedef struct scree_occ_pose {
    scree_vec3 position, direction, across;
} scree_occ_pose;
scree_status scree_occ_create(uint64_t seed, const scree_execution* execution,
                                        scree_occ_scene* out);
scree_status scree_occ_destroy(scree_occ_scene scene);
scree_status scree_occ_step(scree_occ_scene scene, double seconds);
scree_status scree_occ_hash(scree_occ_scene scene, uint64_t* out);
typedef struct scree_occ_mesh_def {
    uint32_t size;
    size_t vertex_count;
    const scree_vec3* vertices;
    size_t index_count;
    const uint32_t* indices;
    scree_occ_transform transform;
    uint32_t layers;
} scree_occ_mesh_def;
scree_status scree_occ_default_mesh(scree_occ_mesh_def* def);
scree_status scree_occ_add_mesh(scree_occ_scene scene, const scree_occ_mesh_def* def,
                                          scree_occ_mesh* out);
scree_status scree_occ_move_mesh(scree_occ_scene scene, scree_occ_mesh mesh,
                                           const scree_occ_transform* transform);
scree_status scree_occ_set_mesh_layers(scree_occ_scene scene, scree_occ_mesh mesh,
                                                 uint32_t layers);
scree_status scree_occ_remove_mesh(scree_occ_scene scene, scree_occ_mesh mesh);
enum {
    SCREE_OCC_CULL,
    SCREE_OCC_STICK,
    SCREE_OCC_BOUNCE,
    SCREE_OCC_SLIDE,
    SCREE_OCC_SCATTER,
    SCREE_OCC_SPLASH
};
enum { SCREE_OCC_OCCLUDE, SCREE_OCC_COLLIDE };
enum { SCREE_OCC_ENDLESS_AUTO, SCREE_OCC_ENDLESS_ON, SCREE_OCC_ENDLESS_OFF };
typedef struct scree_occ_emitter_def {
    uint32_t size;
    scree_occ_pose pose;
    double sides[2];
    size_t count;
    double rate;
    double speed;
    double speed_jitter;
    double spread;
    double lifetime;
    double lifetime_jitter;
    scree_vec3 gravity;
    scree_vec3 wind;
    double drag;
    uint32_t layers;
    double margin;
    int32_t response;
    double restitution;
    double friction;
    int32_t droplets;
    double droplet_speed;
    double droplet_lifetime;
    double map_size;
    int32_t map_resolution;
    int32_t map_mode;
    bool has_map_position;
    scree_vec3 map_position;
    bool has_map_direction;
    scree_vec3 map_direction;
    double map_headroom;
    bool cull_outside;
    int64_t endless;
} scree_occ_emitter_def;
typedef struct scree_occ_stats {
    uint32_t size;
    uint64_t emitted;
    uint64_t skipped;
    uint64_t hits;
    size_t alive;
} scree_occ_stats;
typedef struct scree_occ_particle {
    float position[3];
    float velocity[3];
    float age;
    float lifetime;
    uint32_t id;
    bool resting;
    bool droplet;
} scree_occ_particle;
typedef struct scree_occ_hit {
    uint32_t size;
    bool hit;
    scree_vec3 point;
    scree_vec3 normal;
    double speed;
    scree_occ_mesh mesh;
    bool on_surface;
    scree_vec3 restart;
    bool buried;
} scree_occ_hit;
scree_status scree_occ_default_emitter(scree_occ_emitter_def* def);
scree_status scree_occ_add_emitter(scree_occ_scene scene,
                                             const scree_occ_emitter_def* def,
                                             scree_occ_emitter* out);
scree_status scree_occ_move_emitter(scree_occ_scene scene, scree_occ_emitter emitter,
                                              const scree_occ_pose* pose, bool jump);
scree_status scree_occ_change_emitter(scree_occ_scene scene, scree_occ_emitter emitter,
                                                const scree_occ_emitter_def* def);
scree_status scree_occ_burst(scree_occ_scene scene, scree_occ_emitter emitter,
                                       size_t count);
scree_status scree_occ_remove_emitter(scree_occ_scene scene, scree_occ_emitter emitter);
scree_status scree_occ_get_stats(scree_occ_scene scene, scree_occ_emitter emitter,
                                           scree_occ_stats* out);
scree_status scree_occ_list_particles(scree_occ_scene scene, scree_occ_emitter emitter,
                                                scree_vec3 origin, scree_occ_particle* out,
                                                size_t capacity, size_t* count);
scree_status scree_occ_list_hits(scree_occ_scene scene, scree_occ_emitter emitter,
                                           scree_occ_hit* out, size_t capacity, size_t* count);
typedef struct scree_occ_depth_buffer {
    uint32_t size;
    scree_occ_pose view;
    double side;
    int32_t resolution;
    size_t depth_count;
    const float* depths;
    bool top_row_first;
    bool has_range;
    double range[2];
} scree_occ_depth_buffer;
typedef struct scree_occ_texture {
    uint32_t size;
    int32_t width;
    int32_t height;
    const float* rgba;
} scree_occ_texture;
scree_status scree_occ_sheltered(scree_occ_scene scene, scree_occ_emitter emitter,
                                           const scree_vec3* points, size_t count,
                                           uint8_t* answers);
scree_status scree_occ_cast(scree_occ_scene scene, scree_occ_emitter emitter,
                                      scree_vec3 from, scree_vec3 to, scree_occ_hit* out);
scree_status scree_occ_set_depth_buffer(scree_occ_scene scene, scree_occ_emitter emitter,
                                                  const scree_occ_depth_buffer* buffer);
scree_status scree_occ_map_version(scree_occ_scene scene, scree_occ_emitter emitter,
                                             uint64_t* out);
scree_status scree_occ_export_map(scree_occ_scene scene, scree_occ_emitter emitter,
                                            scree_vec3 origin, scree_occ_texture* out);
]]

return {
  constants = {
    OK = 0,
    REFUSED = 1,
    NULL_POINTER = 2,
    STALE_HANDLE = 3,
    SHORT_BUFFER = 4,
    WRONG_SIZE = 5,
    OUT_OF_MEMORY = 6,
    FAULT = 7,
    RECT = 0,
    DISC = 1,
    LINE = 2,
    STENCIL = 3,
    NO_MOMENTUM = 1,
    SOLID = 0,
    POWDER = 1,
    LIQUID = 2,
    GAS = 3,
    HINGE = 0,
    WELD = 1,
    ROPE = 2,
    SLIDER = 3,
    WHEEL = 4,
    SPRING = 5,
    DRAG = 6,
    JOINT_KIND_COUNT = 7,
    NO_OBSTACLE = 0,
    BLOCKS = 1,
    PLATFORM = 2,
    IMPACT = 0,
    SPLASH = 1,
    SPLIT = 2,
    BREAK = 3,
    EXPLOSION = 4,
    JOINT_BROKEN = 5,
    REACTION = 6,
    ENTER = 7,
    LEAVE = 8,
    CREAK = 9,
    BACKGROUND_DEFAULT = 0,
    BACKGROUND_ON = 1,
    BACKGROUND_OFF = 2,
    THAWED = 0,
    GENERATED = 1,
    FROZEN = 2,
    UNLOADED = 3,
    LOADED = 4,
    KEEP = 65535,
    TICKS_PER_SECOND = 60,
    USUAL_TEMPERATURE = -1000,
    VERSION_MAJOR = 0,
    VERSION_MINOR = 1,
    VERSION_PATCH = 0,
  },
  structs = {
    scree_execution = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "threads", type = "int32_t", role = "value"},
      {name = "isa", type = "char", role = "text"},
      {name = "parallel_for", type = "scree_parallel_for", role = "callback"},
      {name = "user", type = "void", role = "callback"},
    },
    scree_point = {
      {name = "x", type = "int32_t", role = "value"},
      {name = "y", type = "int32_t", role = "value"},
    },
    scree_vec2 = {
      {name = "x", type = "double", role = "value"},
      {name = "y", type = "double", role = "value"},
    },
    scree_rect = {
      {name = "x", type = "int32_t", role = "value"},
      {name = "y", type = "int32_t", role = "value"},
      {name = "width", type = "int32_t", role = "value"},
      {name = "height", type = "int32_t", role = "value"},
    },
    scree_color = {
      {name = "r", type = "uint8_t", role = "value"},
      {name = "g", type = "uint8_t", role = "value"},
      {name = "b", type = "uint8_t", role = "value"},
      {name = "a", type = "uint8_t", role = "value"},
    },
    scree_amount = {
      {name = "material", type = "scree_material", role = "value"},
      {name = "cells", type = "uint64_t", role = "value"},
    },
    scree_filter = {
      {name = "category", type = "uint32_t", role = "value"},
      {name = "mask", type = "uint32_t", role = "value"},
    },
    scree_shape = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "kind", type = "int32_t", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "at", type = "scree_point", role = "value"},
      {name = "to", type = "scree_point", role = "value"},
      {name = "radius", type = "int32_t", role = "value"},
      {name = "cell_count", type = "size_t", role = "implied"},
      {name = "materials", type = "scree_material", role = "array", count = "cell_count"},
      {name = "art", type = "scree_color", role = "array", count = "cell_count"},
      {name = "temperatures", type = "float", role = "array", count = "cell_count"},
      {name = "crumbs", type = "uint8_t", role = "array", count = "cell_count"},
    },
    scree_world_def = { defaults = "scree_default_world",
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "bounds", type = "scree_rect", role = "value"},
      {name = "seed", type = "uint64_t", role = "value"},
      {name = "gravity", type = "double", role = "value"},
      {name = "ambient", type = "double", role = "value"},
      {name = "pressure", type = "bool", role = "value"},
      {name = "breakage", type = "bool", role = "value"},
      {name = "detach", type = "bool", role = "value"},
      {name = "options", type = "uint64_t", role = "value"},
    },
    scree_world_state = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "tick", type = "uint64_t", role = "value"},
      {name = "at_rest", type = "bool", role = "value"},
      {name = "awake_chunks", type = "int32_t", role = "value"},
      {name = "materials", type = "size_t", role = "value"},
      {name = "particles", type = "size_t", role = "value"},
      {name = "dropped_events", type = "size_t", role = "value"},
    },
    scree_material_info = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "state", type = "int32_t", role = "value"},
      {name = "name", type = "char", role = "text"},
      {name = "color", type = "scree_color", role = "value"},
      {name = "immovable", type = "bool", role = "value"},
      {name = "density", type = "double", role = "value"},
      {name = "hardness", type = "double", role = "value"},
    },
    scree_place_def = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "has_temperature", type = "bool", role = "implied"},
      {name = "temperature", type = "double", role = "value", flag = "has_temperature"},
      {name = "tick", type = "uint64_t", role = "value"},
      {name = "over_count", type = "size_t", role = "implied"},
      {name = "over", type = "scree_material", role = "array", count = "over_count"},
    },
    scree_dig_def = { defaults = "scree_default_dig",
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "power", type = "double", role = "value"},
      {name = "only_count", type = "size_t", role = "implied"},
      {name = "only", type = "scree_material", role = "array", count = "only_count"},
    },
    scree_particle_def = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "position", type = "scree_vec2", role = "value"},
      {name = "velocity", type = "scree_vec2", role = "value"},
      {name = "has_temperature", type = "bool", role = "implied"},
      {name = "temperature", type = "double", role = "value", flag = "has_temperature"},
    },
    scree_flow_def = { defaults = "scree_default_flow",
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "drains", type = "bool", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "rate", type = "double", role = "value"},
      {name = "has_total", type = "bool", role = "implied"},
      {name = "total", type = "uint64_t", role = "value", flag = "has_total"},
      {name = "tick", type = "uint64_t", role = "value"},
      {name = "outlet", type = "scree_rect", role = "value"},
    },
    scree_flow_state = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "drains", type = "bool", role = "value"},
      {name = "id", type = "scree_flow", role = "value", kind = "id"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "rate", type = "double", role = "value"},
      {name = "has_total", type = "bool", role = "implied"},
      {name = "total", type = "uint64_t", role = "value", flag = "has_total"},
      {name = "outlet", type = "scree_rect", role = "value"},
    },
    scree_explosion_def = { defaults = "scree_default_explosion",
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "at", type = "scree_vec2", role = "value"},
      {name = "radius", type = "double", role = "value"},
      {name = "power", type = "double", role = "value"},
      {name = "temperature", type = "double", role = "value"},
      {name = "flame", type = "scree_material", role = "value"},
      {name = "debris", type = "double", role = "value"},
      {name = "tick", type = "uint64_t", role = "value"},
    },
    scree_body_settings = { defaults = "scree_default_body_settings",
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "filter", type = "scree_filter", role = "value"},
      {name = "user_data", type = "uint64_t", role = "value"},
      {name = "gravity_scale", type = "double", role = "value"},
      {name = "damping", type = "double", role = "value"},
      {name = "spin_damping", type = "double", role = "value"},
      {name = "fixed_rotation", type = "bool", role = "value"},
    },
    scree_body_def = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "has_temperature", type = "bool", role = "implied"},
      {name = "temperature", type = "double", role = "value", flag = "has_temperature"},
      {name = "name", type = "char", role = "text"},
      {name = "angle", type = "double", role = "value"},
      {name = "velocity", type = "scree_vec2", role = "value"},
      {name = "spin", type = "double", role = "value"},
      {name = "kinematic", type = "bool", role = "value"},
      {name = "tick", type = "uint64_t", role = "value"},
      {name = "settings", type = "scree_body_settings", role = "struct"},
    },
    scree_body_state = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "id", type = "scree_body", role = "value", kind = "id"},
      {name = "position", type = "scree_vec2", role = "value"},
      {name = "angle", type = "double", role = "value"},
      {name = "velocity", type = "scree_vec2", role = "value"},
      {name = "spin", type = "double", role = "value"},
      {name = "mass", type = "double", role = "value"},
      {name = "cells", type = "int32_t", role = "value"},
      {name = "awake", type = "bool", role = "value"},
      {name = "frozen", type = "bool", role = "value"},
      {name = "name", type = "char", role = "value", kind = "chars"},
      {name = "user_data", type = "uint64_t", role = "value"},
      {name = "origin", type = "scree_vec2", role = "value"},
      {name = "axis", type = "scree_vec2", role = "value"},
      {name = "kinematic", type = "bool", role = "value"},
    },
    scree_limits = {
      {name = "lower", type = "double", role = "value"},
      {name = "upper", type = "double", role = "value"},
    },
    scree_joint_def = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "kind", type = "int32_t", role = "value"},
      {name = "first", type = "scree_body", role = "value", kind = "id"},
      {name = "second", type = "scree_body", role = "value", kind = "id"},
      {name = "at", type = "scree_vec2", role = "value"},
      {name = "has_from", type = "bool", role = "implied"},
      {name = "from", type = "scree_vec2", role = "value", flag = "has_from"},
      {name = "has_length", type = "bool", role = "implied"},
      {name = "length", type = "double", role = "value", flag = "has_length"},
      {name = "motor_speed", type = "double", role = "value"},
      {name = "motor_torque", type = "double", role = "value"},
      {name = "breaks", type = "bool", role = "implied"},
      {name = "breaks_above", type = "double", role = "value", flag = "breaks"},
      {name = "tick", type = "uint64_t", role = "value"},
      {name = "axis", type = "scree_vec2", role = "value"},
      {name = "has_limits", type = "bool", role = "implied"},
      {name = "limits", type = "scree_limits", role = "value", flag = "has_limits"},
      {name = "has_spring", type = "bool", role = "implied"},
      {name = "spring_frequency", type = "double", role = "value", flag = "has_spring"},
      {name = "spring_damping", type = "double", role = "value", flag = "has_spring"},
      {name = "has_max_force", type = "bool", role = "implied"},
      {name = "max_force", type = "double", role = "value", flag = "has_max_force"},
      {name = "has_friction", type = "bool", role = "implied"},
      {name = "friction", type = "double", role = "value", flag = "has_friction"},
      {name = "tied", type = "bool", role = "value"},
    },
    scree_joint_state = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "kind", type = "int32_t", role = "value"},
      {name = "id", type = "scree_joint", role = "value", kind = "id"},
      {name = "first", type = "scree_body", role = "value", kind = "id"},
      {name = "second", type = "scree_body", role = "value", kind = "id"},
      {name = "from", type = "scree_vec2", role = "value"},
      {name = "to", type = "scree_vec2", role = "value"},
      {name = "angle", type = "double", role = "value"},
      {name = "travel", type = "double", role = "value"},
      {name = "force", type = "double", role = "value"},
      {name = "motor_speed", type = "double", role = "value"},
      {name = "motor_torque", type = "double", role = "value"},
    },
    scree_character_def = { defaults = "scree_default_character",
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "position", type = "scree_vec2", role = "value"},
      {name = "width", type = "int32_t", role = "value"},
      {name = "height", type = "int32_t", role = "value"},
      {name = "mask_count", type = "size_t", role = "implied"},
      {name = "mask", type = "uint8_t", role = "array", count = "mask_count"},
      {name = "density", type = "double", role = "value"},
      {name = "step_height", type = "int32_t", role = "value"},
      {name = "acceleration", type = "double", role = "value"},
      {name = "air_acceleration", type = "double", role = "value"},
      {name = "strength", type = "double", role = "value"},
      {name = "user_data", type = "uint64_t", role = "value"},
      {name = "has_filter", type = "bool", role = "implied"},
      {name = "filter", type = "scree_filter", role = "value", flag = "has_filter"},
      {name = "solid", type = "bool", role = "value"},
      {name = "flies", type = "bool", role = "value"},
    },
    scree_character_state = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "id", type = "scree_character", role = "value", kind = "id"},
      {name = "position", type = "scree_vec2", role = "value"},
      {name = "box", type = "scree_rect", role = "value"},
      {name = "velocity", type = "scree_vec2", role = "value"},
      {name = "on_ground", type = "bool", role = "value"},
      {name = "wall_left", type = "bool", role = "value"},
      {name = "wall_right", type = "bool", role = "value"},
      {name = "ceiling", type = "bool", role = "value"},
      {name = "crushed", type = "bool", role = "value"},
      {name = "ground", type = "scree_material", role = "value"},
      {name = "ground_body", type = "scree_body", role = "value", kind = "id"},
      {name = "liquid", type = "scree_material", role = "value"},
      {name = "depth", type = "int32_t", role = "value"},
      {name = "user_data", type = "uint64_t", role = "value"},
    },
    scree_touching = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "cells", type = "int32_t", role = "value"},
      {name = "depth", type = "int32_t", role = "value"},
      {name = "temperature", type = "double", role = "value"},
    },
    scree_cast_filter = { defaults = "scree_default_cast_filter",
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "terrain", type = "bool", role = "value"},
      {name = "bodies", type = "bool", role = "value"},
      {name = "powders", type = "bool", role = "value"},
      {name = "liquids", type = "bool", role = "value"},
      {name = "gases", type = "bool", role = "value"},
      {name = "only_count", type = "size_t", role = "implied"},
      {name = "only", type = "scree_material", role = "array", count = "only_count"},
      {name = "ignored", type = "scree_body", role = "value", kind = "id"},
      {name = "ignored_character", type = "scree_character", role = "value", kind = "id"},
      {name = "characters", type = "bool", role = "value"},
      {name = "passable", type = "bool", role = "value"},
      {name = "has_filter", type = "bool", role = "implied"},
      {name = "filter", type = "scree_filter", role = "value", flag = "has_filter"},
    },
    scree_cast_hit = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "hit", type = "bool", role = "value"},
      {name = "share", type = "double", role = "value"},
      {name = "point", type = "scree_vec2", role = "value"},
      {name = "normal", type = "scree_vec2", role = "value"},
      {name = "cell", type = "scree_point", role = "value"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
    },
    scree_polygon = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "points_count", type = "size_t", role = "implied"},
      {name = "points", type = "scree_vec2", role = "array", count = "points_count"},
      {name = "platform", type = "bool", role = "value"},
    },
    scree_overlap = {
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
    },
    scree_sensor_state = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "id", type = "scree_sensor", role = "value", kind = "id"},
      {name = "box", type = "scree_rect", role = "value"},
      {name = "user_data", type = "uint64_t", role = "value"},
    },
    scree_event = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "kind", type = "int32_t", role = "value"},
      {name = "at", type = "scree_vec2", role = "value"},
      {name = "magnitude", type = "double", role = "value"},
      {name = "speed", type = "double", role = "value"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "other_material", type = "scree_material", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "other_body", type = "scree_body", role = "value", kind = "id"},
      {name = "joint", type = "scree_joint", role = "value", kind = "id"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "other_character", type = "scree_character", role = "value", kind = "id"},
      {name = "sensor", type = "scree_sensor", role = "value", kind = "id"},
    },
    scree_canvas = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "pixels", type = "scree_color", role = "array", count = "capacity"},
      {name = "glow", type = "uint8_t", role = "array", count = "capacity"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "stride", type = "size_t", role = "value"},
      {name = "skip_bodies", type = "bool", role = "value"},
      {name = "skip_particles", type = "bool", role = "value"},
      {name = "opacity", type = "uint8_t", role = "array", count = "capacity"},
    },
    scree_particle_state = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "position", type = "scree_vec2", role = "value"},
      {name = "velocity", type = "scree_vec2", role = "value"},
      {name = "color", type = "scree_color", role = "value"},
      {name = "glow", type = "uint8_t", role = "value"},
    },
    scree_body_picture = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "width", type = "int32_t", role = "value"},
      {name = "height", type = "int32_t", role = "value"},
      {name = "centre", type = "scree_vec2", role = "value"},
      {name = "pixels", type = "scree_color", role = "array"},
      {name = "glow", type = "uint8_t", role = "array"},
      {name = "origin", type = "scree_vec2", role = "value"},
    },
    scree_generator = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "name", type = "char", role = "text"},
      {name = "palette_count", type = "size_t", role = "implied"},
      {name = "palette", type = "char", role = "array", count = "palette_count"},
      {name = "fill", type = "bool()(void,uint64_t,scree_rect,scree_material,scree_color)", role = "callback"},
      {name = "user", type = "void", role = "callback"},
      {name = "warm", type = "bool()(void,uint64_t,scree_rect,scree_material,float)", role = "callback"},
    },
    scree_record = {
      {name = "key", type = "uint64_t", role = "value"},
      {name = "bytes", type = "void", role = "array"},
      {name = "count", type = "size_t", role = "value"},
    },
    scree_store = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "read", type = "char()(void,uint64_t,void,size_t)", role = "callback"},
      {name = "write", type = "char()(void,scree_record,size_t)", role = "callback"},
      {name = "commit", type = "char()(void)", role = "callback"},
      {name = "user", type = "void", role = "callback"},
    },
    scree_stream_def = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "file", type = "char", role = "text"},
      {name = "store", type = "scree_store", role = "struct"},
      {name = "world", type = "scree_world_def", role = "struct"},
      {name = "materials", type = "scree_materials", role = "value"},
      {name = "generator", type = "scree_generator", role = "struct"},
      {name = "execution", type = "scree_execution", role = "struct"},
      {name = "read_only", type = "bool", role = "value"},
      {name = "background", type = "int32_t", role = "value"},
      {name = "rollback_ticks", type = "int32_t", role = "value"},
    },
    scree_stream_event = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "kind", type = "int32_t", role = "value"},
      {name = "chunk", type = "scree_rect", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "joint", type = "scree_joint", role = "value", kind = "id"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "flow", type = "scree_flow", role = "value", kind = "id"},
      {name = "sensor", type = "scree_sensor", role = "value", kind = "id"},
    },
    scree_stream_state = {
      {name = "size", type = "uint32_t", role = "implied"},
      {name = "running_chunks", type = "int32_t", role = "value"},
      {name = "committing", type = "bool", role = "value"},
      {name = "committed_tick", type = "uint64_t", role = "value"},
      {name = "unwritten_bytes", type = "size_t", role = "value"},
      {name = "write_error", type = "char", role = "text"},
    },
    scree_vec3 = {
      {name = "x", type = "double", role = "value"},
      {name = "y", type = "double", role = "value"},
      {name = "z", type = "double", role = "value"},
    },
  },
  calls = {
    scree_materials_create = { owner = "scree_materials", name = "create",
      {name = "builtin", type = "bool", role = "value"},
      {name = "out", type = "scree_materials", role = "out"},
    },
    scree_materials_load = { owner = "scree_materials", name = "load",
      {name = "materials", type = "scree_materials", role = "value"},
      {name = "file", type = "char", role = "text"},
    },
    scree_materials_parse = { owner = "scree_materials", name = "parse",
      {name = "materials", type = "scree_materials", role = "value"},
      {name = "toml", type = "char", role = "text"},
    },
    scree_materials_destroy = { owner = "scree_materials", name = "destroy",
      {name = "materials", type = "scree_materials", role = "value"},
    },
    scree_world_create = { owner = "scree_world", name = "create",
      {name = "def", type = "scree_world_def", role = "struct"},
      {name = "materials", type = "scree_materials", role = "value"},
      {name = "execution", type = "scree_execution", role = "struct"},
      {name = "out", type = "scree_world", role = "out"},
    },
    scree_world_load = { owner = "scree_world", name = "load",
      {name = "file", type = "char", role = "text"},
      {name = "execution", type = "scree_execution", role = "struct"},
      {name = "out", type = "scree_world", role = "out"},
    },
    scree_world_load_with = { owner = "scree_world", name = "load_with",
      {name = "file", type = "char", role = "text"},
      {name = "materials", type = "scree_materials", role = "value"},
      {name = "execution", type = "scree_execution", role = "struct"},
      {name = "out", type = "scree_world", role = "out"},
    },
    scree_world_load_builtin = { owner = "scree_world", name = "load_builtin",
      {name = "name", type = "char", role = "text"},
      {name = "execution", type = "scree_execution", role = "struct"},
      {name = "out", type = "scree_world", role = "out"},
    },
    scree_world_destroy = { owner = "scree_world", name = "destroy",
      {name = "world", type = "scree_world", role = "value"},
    },
    scree_step = { owner = "scree_world", name = "step",
      {name = "world", type = "scree_world", role = "value"},
    },
    scree_set_gravity = { owner = "scree_world", name = "set_gravity",
      {name = "world", type = "scree_world", role = "value"},
      {name = "gravity", type = "double", role = "value"},
    },
    scree_set_ambient = { owner = "scree_world", name = "set_ambient",
      {name = "world", type = "scree_world", role = "value"},
      {name = "ambient", type = "double", role = "value"},
    },
    scree_get_world_def = { owner = "scree_world", name = "get_world_def",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_world_def", role = "out"},
    },
    scree_get_state = { owner = "scree_world", name = "get_state",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_world_state", role = "out"},
    },
    scree_hash = { owner = "scree_world", name = "hash",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "uint64_t", role = "out"},
    },
    scree_copy_materials = { owner = "scree_world", name = "copy_materials",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_materials", role = "out"},
    },
    scree_set_materials = { owner = "scree_world", name = "set_materials",
      {name = "world", type = "scree_world", role = "value"},
      {name = "materials", type = "scree_materials", role = "value"},
    },
    scree_find_material = { owner = "scree_world", name = "find_material",
      {name = "world", type = "scree_world", role = "value"},
      {name = "name", type = "char", role = "text"},
      {name = "out", type = "scree_material", role = "out"},
    },
    scree_get_material = { owner = "scree_world", name = "get_material",
      {name = "world", type = "scree_world", role = "value"},
      {name = "material", type = "scree_material", role = "value"},
      {name = "out", type = "scree_material_info", role = "out"},
    },
    scree_place = { owner = "scree_world", name = "place",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "def", type = "scree_place_def", role = "struct"},
    },
    scree_place_counted = { owner = "scree_world", name = "place_counted",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "def", type = "scree_place_def", role = "struct"},
      {name = "changed", type = "uint64_t", role = "out"},
    },
    scree_dig = { owner = "scree_world", name = "dig",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "def", type = "scree_dig_def", role = "struct"},
      {name = "taken", type = "scree_amount", role = "view"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_add_heat = { owner = "scree_world", name = "add_heat",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "degrees", type = "double", role = "value"},
    },
    scree_stain = { owner = "scree_world", name = "stain",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "color", type = "scree_color", role = "value"},
      {name = "only", type = "scree_material", role = "array", count = "only_count"},
      {name = "only_count", type = "size_t", role = "implied"},
      {name = "changed", type = "uint64_t", role = "out"},
    },
    scree_push = { owner = "scree_world", name = "push",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "velocity", type = "scree_vec2", role = "value"},
      {name = "only", type = "scree_material", role = "array", count = "only_count"},
      {name = "only_count", type = "size_t", role = "implied"},
      {name = "changed", type = "uint64_t", role = "out"},
    },
    scree_convert = { owner = "scree_world", name = "convert",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "from", type = "scree_material", role = "value"},
      {name = "into", type = "scree_material", role = "value"},
      {name = "changed", type = "uint64_t", role = "out"},
    },
    scree_add_particle = { owner = "scree_world", name = "add_particle",
      {name = "world", type = "scree_world", role = "value"},
      {name = "def", type = "scree_particle_def", role = "struct"},
    },
    scree_add_flow = { owner = "scree_world", name = "add_flow",
      {name = "world", type = "scree_world", role = "value"},
      {name = "def", type = "scree_flow_def", role = "struct"},
      {name = "out", type = "scree_flow", role = "out", kind = "id"},
    },
    scree_remove_flow = { owner = "scree_world", name = "remove_flow",
      {name = "world", type = "scree_world", role = "value"},
      {name = "flow", type = "scree_flow", role = "value", kind = "id"},
    },
    scree_move_flow = { owner = "scree_world", name = "move_flow",
      {name = "world", type = "scree_world", role = "value"},
      {name = "flow", type = "scree_flow", role = "value", kind = "id"},
      {name = "rect", type = "scree_rect", role = "value"},
    },
    scree_list_flows = { owner = "scree_world", name = "list_flows",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_flow_state", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_explode = { owner = "scree_world", name = "explode",
      {name = "world", type = "scree_world", role = "value"},
      {name = "def", type = "scree_explosion_def", role = "struct"},
    },
    scree_add_body = { owner = "scree_world", name = "add_body",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "def", type = "scree_body_def", role = "struct"},
      {name = "out", type = "scree_body", role = "out", kind = "id"},
    },
    scree_turn_into_body = { owner = "scree_world", name = "turn_into_body",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "out", type = "scree_body", role = "out", kind = "id"},
    },
    scree_turn_into_terrain = { owner = "scree_world", name = "turn_into_terrain",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
    },
    scree_remove_body = { owner = "scree_world", name = "remove_body",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
    },
    scree_set_body_velocity = { owner = "scree_world", name = "set_body_velocity",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "velocity", type = "scree_vec2", role = "value"},
      {name = "spin", type = "double", role = "value"},
    },
    scree_teleport_body = { owner = "scree_world", name = "teleport_body",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "position", type = "scree_vec2", role = "value"},
      {name = "angle", type = "double", role = "value"},
    },
    scree_set_kinematic = { owner = "scree_world", name = "set_kinematic",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "kinematic", type = "bool", role = "value"},
    },
    scree_configure_body = { owner = "scree_world", name = "configure_body",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "settings", type = "scree_body_settings", role = "struct"},
    },
    scree_get_body_settings = { owner = "scree_world", name = "get_body_settings",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "out", type = "scree_body_settings", role = "out"},
    },
    scree_apply_impulse = { owner = "scree_world", name = "apply_impulse",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "impulse", type = "scree_vec2", role = "value"},
      {name = "at", type = "scree_vec2", role = "struct"},
    },
    scree_apply_force = { owner = "scree_world", name = "apply_force",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "force", type = "scree_vec2", role = "value"},
      {name = "at", type = "scree_vec2", role = "struct"},
    },
    scree_apply_torque = { owner = "scree_world", name = "apply_torque",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "torque", type = "double", role = "value"},
    },
    scree_get_body = { owner = "scree_world", name = "get_body",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "out", type = "scree_body_state", role = "out"},
    },
    scree_list_bodies = { owner = "scree_world", name = "list_bodies",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_body_state", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_add_joint = { owner = "scree_world", name = "add_joint",
      {name = "world", type = "scree_world", role = "value"},
      {name = "def", type = "scree_joint_def", role = "struct"},
      {name = "out", type = "scree_joint", role = "out", kind = "id"},
    },
    scree_remove_joint = { owner = "scree_world", name = "remove_joint",
      {name = "world", type = "scree_world", role = "value"},
      {name = "joint", type = "scree_joint", role = "value", kind = "id"},
    },
    scree_set_motor = { owner = "scree_world", name = "set_motor",
      {name = "world", type = "scree_world", role = "value"},
      {name = "joint", type = "scree_joint", role = "value", kind = "id"},
      {name = "speed", type = "double", role = "value"},
      {name = "torque", type = "double", role = "value"},
    },
    scree_set_limits = { owner = "scree_world", name = "set_limits",
      {name = "world", type = "scree_world", role = "value"},
      {name = "joint", type = "scree_joint", role = "value", kind = "id"},
      {name = "limits", type = "scree_limits", role = "struct"},
    },
    scree_set_length = { owner = "scree_world", name = "set_length",
      {name = "world", type = "scree_world", role = "value"},
      {name = "joint", type = "scree_joint", role = "value", kind = "id"},
      {name = "length", type = "double", role = "value"},
    },
    scree_set_target = { owner = "scree_world", name = "set_target",
      {name = "world", type = "scree_world", role = "value"},
      {name = "joint", type = "scree_joint", role = "value", kind = "id"},
      {name = "target", type = "scree_vec2", role = "value"},
    },
    scree_get_joint = { owner = "scree_world", name = "get_joint",
      {name = "world", type = "scree_world", role = "value"},
      {name = "joint", type = "scree_joint", role = "value", kind = "id"},
      {name = "out", type = "scree_joint_state", role = "out"},
    },
    scree_list_joints = { owner = "scree_world", name = "list_joints",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_joint_state", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_add_character = { owner = "scree_world", name = "add_character",
      {name = "world", type = "scree_world", role = "value"},
      {name = "def", type = "scree_character_def", role = "struct"},
      {name = "out", type = "scree_character", role = "out", kind = "id"},
    },
    scree_remove_character = { owner = "scree_world", name = "remove_character",
      {name = "world", type = "scree_world", role = "value"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
    },
    scree_configure_character = { owner = "scree_world", name = "configure_character",
      {name = "world", type = "scree_world", role = "value"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "def", type = "scree_character_def", role = "struct"},
    },
    scree_get_character_def = { owner = "scree_world", name = "get_character_def",
      {name = "world", type = "scree_world", role = "value"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "out", type = "scree_character_def", role = "out"},
    },
    scree_steer = { owner = "scree_world", name = "steer",
      {name = "world", type = "scree_world", role = "value"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "velocity", type = "scree_vec2", role = "value"},
      {name = "jump", type = "double", role = "value"},
    },
    scree_set_character_velocity = { owner = "scree_world", name = "set_character_velocity",
      {name = "world", type = "scree_world", role = "value"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "velocity", type = "scree_vec2", role = "value"},
    },
    scree_teleport = { owner = "scree_world", name = "teleport",
      {name = "world", type = "scree_world", role = "value"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "position", type = "scree_vec2", role = "value"},
    },
    scree_get_character = { owner = "scree_world", name = "get_character",
      {name = "world", type = "scree_world", role = "value"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "out", type = "scree_character_state", role = "out"},
    },
    scree_list_characters = { owner = "scree_world", name = "list_characters",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_character_state", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_list_touching = { owner = "scree_world", name = "list_touching",
      {name = "world", type = "scree_world", role = "value"},
      {name = "character", type = "scree_character", role = "value", kind = "id"},
      {name = "out", type = "scree_touching", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_cast_ray = { owner = "scree_world", name = "cast_ray",
      {name = "world", type = "scree_world", role = "value"},
      {name = "from", type = "scree_vec2", role = "value"},
      {name = "to", type = "scree_vec2", role = "value"},
      {name = "filter", type = "scree_cast_filter", role = "struct"},
      {name = "out", type = "scree_cast_hit", role = "out"},
    },
    scree_cast_box = { owner = "scree_world", name = "cast_box",
      {name = "world", type = "scree_world", role = "value"},
      {name = "sides", type = "scree_vec2", role = "value"},
      {name = "from", type = "scree_vec2", role = "value"},
      {name = "to", type = "scree_vec2", role = "value"},
      {name = "filter", type = "scree_cast_filter", role = "struct"},
      {name = "out", type = "scree_cast_hit", role = "out"},
    },
    scree_body_at = { owner = "scree_world", name = "body_at",
      {name = "world", type = "scree_world", role = "value"},
      {name = "cell", type = "scree_point", role = "value"},
      {name = "out", type = "scree_body", role = "out", kind = "id"},
    },
    scree_velocity_at = { owner = "scree_world", name = "velocity_at",
      {name = "world", type = "scree_world", role = "value"},
      {name = "cell", type = "scree_point", role = "value"},
      {name = "out", type = "scree_vec2", role = "out"},
    },
    scree_pressure_at = { owner = "scree_world", name = "pressure_at",
      {name = "world", type = "scree_world", role = "value"},
      {name = "cell", type = "scree_point", role = "value"},
      {name = "out", type = "float", role = "out"},
    },
    scree_read_stencil = { owner = "scree_world", name = "read_stencil",
      {name = "world", type = "scree_world", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "out", type = "scree_shape", role = "out"},
    },
    scree_read_materials = { owner = "scree_world", name = "read_materials",
      {name = "world", type = "scree_world", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "out", type = "scree_material", role = "buffer"},
      {name = "capacity", type = "size_t", role = "implied"},
    },
    scree_read_temperatures = { owner = "scree_world", name = "read_temperatures",
      {name = "world", type = "scree_world", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "out", type = "float", role = "buffer"},
      {name = "capacity", type = "size_t", role = "implied"},
    },
    scree_read_pressures = { owner = "scree_world", name = "read_pressures",
      {name = "world", type = "scree_world", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "out", type = "float", role = "buffer"},
      {name = "capacity", type = "size_t", role = "implied"},
    },
    scree_read_stresses = { owner = "scree_world", name = "read_stresses",
      {name = "world", type = "scree_world", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "out", type = "float", role = "buffer"},
      {name = "capacity", type = "size_t", role = "implied"},
    },
    scree_count = { owner = "scree_world", name = "count",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "out", type = "scree_amount", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_read_obstacles = { owner = "scree_world", name = "read_obstacles",
      {name = "world", type = "scree_world", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "out", type = "uint8_t", role = "buffer"},
      {name = "capacity", type = "size_t", role = "implied"},
    },
    scree_obstacle_polygons = { owner = "scree_world", name = "obstacle_polygons",
      {name = "world", type = "scree_world", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "out", type = "scree_polygon", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_list_overlaps = { owner = "scree_world", name = "list_overlaps",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "filter", type = "scree_filter", role = "struct"},
      {name = "out", type = "scree_overlap", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_add_sensor = { owner = "scree_world", name = "add_sensor",
      {name = "world", type = "scree_world", role = "value"},
      {name = "shape", type = "scree_shape", role = "struct"},
      {name = "filter", type = "scree_filter", role = "struct"},
      {name = "user_data", type = "uint64_t", role = "value"},
      {name = "out", type = "scree_sensor", role = "out", kind = "id"},
    },
    scree_remove_sensor = { owner = "scree_world", name = "remove_sensor",
      {name = "world", type = "scree_world", role = "value"},
      {name = "sensor", type = "scree_sensor", role = "value", kind = "id"},
    },
    scree_list_sensors = { owner = "scree_world", name = "list_sensors",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_sensor_state", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_list_inside = { owner = "scree_world", name = "list_inside",
      {name = "world", type = "scree_world", role = "value"},
      {name = "sensor", type = "scree_sensor", role = "value", kind = "id"},
      {name = "out", type = "scree_overlap", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_list_events = { owner = "scree_world", name = "list_events",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_event", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_listen = { owner = "scree_world", name = "listen",
      {name = "world", type = "scree_world", role = "value"},
      {name = "first", type = "scree_material", role = "value"},
      {name = "second", type = "scree_material", role = "value"},
      {name = "wanted", type = "bool", role = "value"},
    },
    scree_render = { owner = "scree_world", name = "render",
      {name = "world", type = "scree_world", role = "value"},
      {name = "rect", type = "scree_rect", role = "value"},
      {name = "canvas", type = "scree_canvas", role = "struct"},
    },
    scree_take_dirty_rects = { owner = "scree_world", name = "take_dirty_rects",
      {name = "world", type = "scree_world", role = "value"},
      {name = "view", type = "scree_rect", role = "value"},
      {name = "rects", type = "scree_rect", role = "view"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_list_particles = { owner = "scree_world", name = "list_particles",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_particle_state", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_render_body = { owner = "scree_world", name = "render_body",
      {name = "world", type = "scree_world", role = "value"},
      {name = "body", type = "scree_body", role = "value", kind = "id"},
      {name = "out", type = "scree_body_picture", role = "out"},
    },
    scree_snapshot_take = { owner = "scree_world", name = "snapshot",
      {name = "world", type = "scree_world", role = "value"},
      {name = "out", type = "scree_snapshot", role = "out"},
    },
    scree_snapshot_restore = { owner = "scree_world", name = "restore",
      {name = "world", type = "scree_world", role = "value"},
      {name = "snapshot", type = "scree_snapshot", role = "value"},
    },
    scree_snapshot_destroy = { owner = "scree_snapshot", name = "destroy",
      {name = "snapshot", type = "scree_snapshot", role = "value"},
    },
    scree_save = { owner = "scree_world", name = "save",
      {name = "world", type = "scree_world", role = "value"},
      {name = "file", type = "char", role = "text"},
    },
    scree_encode_save = { owner = "scree_world", name = "encode_save",
      {name = "world", type = "scree_world", role = "value"},
      {name = "bytes", type = "void", role = "view"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_decode_save = { owner = "scree_world", name = "decode_save",
      {name = "bytes", type = "void", role = "array", count = "count"},
      {name = "count", type = "size_t", role = "implied"},
      {name = "execution", type = "scree_execution", role = "struct"},
      {name = "out", type = "scree_world", role = "out"},
    },
    scree_set_game_data = { owner = "scree_world", name = "set_game_data",
      {name = "world", type = "scree_world", role = "value"},
      {name = "bytes", type = "void", role = "array", count = "count"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_get_game_data = { owner = "scree_world", name = "get_game_data",
      {name = "world", type = "scree_world", role = "value"},
      {name = "bytes", type = "void", role = "view"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_start_recording = { owner = "scree_world", name = "start_recording",
      {name = "world", type = "scree_world", role = "value"},
      {name = "ticks_per_hash", type = "int32_t", role = "value"},
    },
    scree_save_recording = { owner = "scree_world", name = "save_recording",
      {name = "world", type = "scree_world", role = "value"},
      {name = "file", type = "char", role = "text"},
    },
    scree_stop_recording = { owner = "scree_world", name = "stop_recording",
      {name = "world", type = "scree_world", role = "value"},
    },
    scree_cave_generator = { owner = "", name = "cave_generator",
      {name = "generator", type = "scree_generator", role = "out"},
    },
    scree_stream_open = { owner = "scree_stream", name = "open",
      {name = "def", type = "scree_stream_def", role = "struct"},
      {name = "out", type = "scree_stream", role = "out"},
    },
    scree_stream_close = { owner = "scree_stream", name = "close",
      {name = "stream", type = "scree_stream", role = "value"},
    },
    scree_stream_world = { owner = "scree_stream", name = "world",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "out", type = "scree_world", role = "out"},
    },
    scree_stream_set_areas = { owner = "scree_stream", name = "set_areas",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "areas", type = "scree_rect", role = "array", count = "count"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_stream_list_areas = { owner = "scree_stream", name = "list_areas",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "out", type = "scree_rect", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_stream_list_events = { owner = "scree_stream", name = "list_events",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "out", type = "scree_stream_event", role = "list"},
      {name = "capacity", type = "size_t", role = "implied"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_stream_runs = { owner = "scree_stream", name = "runs",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "cells", type = "scree_rect", role = "value"},
      {name = "out", type = "bool", role = "out"},
    },
    scree_stream_commit = { owner = "scree_stream", name = "commit",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "wait", type = "bool", role = "value"},
    },
    scree_stream_get_state = { owner = "scree_stream", name = "get_state",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "out", type = "scree_stream_state", role = "out"},
    },
    scree_stream_set_game_data = { owner = "scree_stream", name = "set_game_data",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "bytes", type = "void", role = "array", count = "count"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_stream_get_game_data = { owner = "scree_stream", name = "get_game_data",
      {name = "stream", type = "scree_stream", role = "value"},
      {name = "bytes", type = "void", role = "view"},
      {name = "count", type = "size_t", role = "implied"},
    },
    scree_back_up_store = { owner = "", name = "back_up_store",
      {name = "file", type = "char", role = "text"},
      {name = "backup", type = "char", role = "text"},
    },
  },
}
