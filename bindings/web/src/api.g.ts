// Generated from the C headers by bindings/generator. Do not edit.
import { Handle, invoke, type Slot, structs } from "./calls.js";
import { Drawable } from "./drawing.js";

/** A material's number, or in a method of World its name. */
export type Material = number | string;
export type BodyId = number;
export type JointId = number;
export type CharacterId = number;
export type FlowId = number;
export type SensorId = number;
export const Status = {"Ok": 0, "Refused": 1, "NullPointer": 2, "StaleHandle": 3, "ShortBuffer": 4, "WrongSize": 5, "OutOfMemory": 6, "Fault": 7} as const;
export const ShapeKind = {"Rect": 0, "Disc": 1, "Line": 2, "Stencil": 3} as const;
export const State = {"Solid": 0, "Powder": 1, "Liquid": 2, "Gas": 3} as const;
export const JointKind = {"Hinge": 0, "Weld": 1, "Rope": 2, "Slider": 3, "Wheel": 4, "Spring": 5, "Drag": 6} as const;
export const Obstacle = {"NoObstacle": 0, "Blocks": 1, "Platform": 2} as const;
export const EventKind = {"Impact": 0, "Splash": 1, "Split": 2, "Break": 3, "Explosion": 4, "JointBroken": 5, "Reaction": 6, "Enter": 7, "Leave": 8, "Creak": 9} as const;
export const Background = {"Default": 0, "On": 1, "Off": 2} as const;
export const StreamEventKind = {"Thawed": 0, "Generated": 1, "Frozen": 2, "Unloaded": 3, "Loaded": 4} as const;
export const KEEP = 65535;
export const TICKS_PER_SECOND = 60;
export const USUAL_TEMPERATURE = -1000;
export const VERSION_MAJOR = 0;
export const VERSION_MINOR = 1;
export const VERSION_PATCH = 0;
export const builtinScenes = ["avalanche", "boats", "bonfire", "bridge", "burning_bridge", "car", "cave_in", "chemistry", "dam", "delta", "demolition", "factory", "foundry", "fountain", "hourglass", "layers", "mine", "ragdoll", "showcase", "siege", "silo", "snowpack", "surf", "vessels", "volcano", "water_wheel"] as const;
/** Threads and instruction set. They never change a result. Zeros are its defaults. */
export interface Execution {
  /** 0 uses every core. */
  threads?: number;
  /** Such as "avx2", or null for the fastest. */
  isa?: string;
  /** Unless null, it does all parallel work, and Scree starts no thread. */
  parallelFor?: number;
  /** Passed to `parallel_for`. It must outlive the handle. */
  user?: number;
}
structs.set("scree_execution", { size: 20, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "threads", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "isa", "type": "char", "role": "text", "offset": 8},
  {"name": "parallelFor", "type": "size_t", "role": "callback", "offset": 12},
  {"name": "user", "type": "size_t", "role": "callback", "offset": 16},
] });
export interface Point {
  x: number;
  y: number;
}
structs.set("scree_point", { size: 8, defaults: "", fields: [
  {"name": "x", "type": "int32_t", "role": "value", "offset": 0},
  {"name": "y", "type": "int32_t", "role": "value", "offset": 4},
] });
export interface Vec2 {
  x: number;
  y: number;
}
structs.set("scree_vec2", { size: 16, defaults: "", fields: [
  {"name": "x", "type": "double", "role": "value", "offset": 0},
  {"name": "y", "type": "double", "role": "value", "offset": 8},
] });
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}
structs.set("scree_rect", { size: 16, defaults: "", fields: [
  {"name": "x", "type": "int32_t", "role": "value", "offset": 0},
  {"name": "y", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "width", "type": "int32_t", "role": "value", "offset": 8},
  {"name": "height", "type": "int32_t", "role": "value", "offset": 12},
] });
/** sRGB with straight alpha. */
export interface Color {
  r: number;
  g: number;
  b: number;
  a?: number;
}
structs.set("scree_color", { size: 4, defaults: "", fields: [
  {"name": "r", "type": "uint8_t", "role": "value", "offset": 0},
  {"name": "g", "type": "uint8_t", "role": "value", "offset": 1},
  {"name": "b", "type": "uint8_t", "role": "value", "offset": 2},
  {"name": "a", "type": "uint8_t", "role": "value", "offset": 3},
] });
export interface Amount {
  material: number;
  cells: number;
}
structs.set("scree_amount", { size: 16, defaults: "", fields: [
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 0},
  {"name": "cells", "type": "uint64_t", "role": "value", "offset": 8},
] });
/** Two things meet only if each has a category, as a bit, that is in the other's mask. Terrain, powder and the world's edges have the category 1, and every bit in their mask. */
export interface Filter {
  category?: number;
  mask?: number;
}
structs.set("scree_filter", { size: 8, defaults: "", fields: [
  {"name": "category", "type": "uint32_t", "role": "value", "offset": 0},
  {"name": "mask", "type": "uint32_t", "role": "value", "offset": 4},
] });
/** A shape is clipped to the world. Zeros are its defaults. */
export interface Shape {
  kind?: number;
  /** For SCREE_RECT and SCREE_STENCIL. */
  rect?: Rect;
  /** The centre of SCREE_DISC, or the start of SCREE_LINE. */
  at?: Point;
  /** The end of SCREE_LINE. */
  to?: Point;
  /** For SCREE_DISC and SCREE_LINE. */
  radius?: number;
  materials?: ArrayLike<Material>;
  /** Colours that solids keep, unless alpha is 0. May be null. */
  art?: Uint8Array | Uint8ClampedArray;
  /** May be null. */
  temperatures?: Float32Array;
  /** Whether each solid is placed as a loose crumb. May be null. */
  crumbs?: Uint8Array;
}
structs.set("scree_shape", { size: 64, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "kind", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "rect", "type": "scree_rect", "role": "value", "offset": 8},
  {"name": "at", "type": "scree_point", "role": "value", "offset": 24},
  {"name": "to", "type": "scree_point", "role": "value", "offset": 32},
  {"name": "radius", "type": "int32_t", "role": "value", "offset": 40},
  {"name": "cellCount", "type": "size_t", "role": "implied", "offset": 44},
  {"name": "materials", "type": "uint16_t", "role": "array", "count": "cellCount", "material": true, "offset": 48},
  {"name": "art", "type": "scree_color", "role": "array", "count": "cellCount", "offset": 52},
  {"name": "temperatures", "type": "float", "role": "array", "count": "cellCount", "offset": 56},
  {"name": "crumbs", "type": "uint8_t", "role": "array", "count": "cellCount", "offset": 60},
] });
export interface WorldDef {
  /** Its edges are solid. All zeros make the world endless. */
  bounds?: Rect;
  seed?: bigint | number;
  /** cells/s^2, downwards */
  gravity?: number;
  /** The air's temperature. */
  ambient?: number;
  /** Weight, and the levelling of liquids. */
  pressure?: boolean;
  /** Whether pressure may crush and break. */
  breakage?: boolean;
  /** Whether terrain that is cut loose falls. */
  detach?: boolean;
  /** Any of the bits below, or 0. */
  options?: number;
}
structs.set("scree_world_def", { size: 64, defaults: "scree_default_world", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "bounds", "type": "scree_rect", "role": "value", "offset": 4},
  {"name": "seed", "type": "uint64_t", "role": "value", "wide": true, "offset": 24},
  {"name": "gravity", "type": "double", "role": "value", "offset": 32},
  {"name": "ambient", "type": "double", "role": "value", "offset": 40},
  {"name": "pressure", "type": "bool", "role": "value", "offset": 48},
  {"name": "breakage", "type": "bool", "role": "value", "offset": 49},
  {"name": "detach", "type": "bool", "role": "value", "offset": 50},
  {"name": "options", "type": "uint64_t", "role": "value", "offset": 56},
] });
export interface WorldState {
  tick: number;
  /** No later tick will change a cell, unless the game does. */
  atRest: boolean;
  /** How many chunks of 64 by 64 cells the next tick will visit. */
  awakeChunks: number;
  /** How many materials there are, counting `empty`. */
  materials: number;
  /** Cells in flight. */
  particles: number;
  /** Events of the last step beyond the limit of 256 of a kind. */
  droppedEvents: number;
}
structs.set("scree_world_state", { size: 40, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "tick", "type": "uint64_t", "role": "value", "offset": 8},
  {"name": "atRest", "type": "bool", "role": "value", "offset": 16},
  {"name": "awakeChunks", "type": "int32_t", "role": "value", "offset": 20},
  {"name": "materials", "type": "size_t", "role": "value", "offset": 24},
  {"name": "particles", "type": "size_t", "role": "value", "offset": 28},
  {"name": "droppedEvents", "type": "size_t", "role": "value", "offset": 32},
] });
/** `empty` reads as a gas with no density or colour. */
export interface MaterialInfo {
  state: number;
  /** Valid until the world's materials change, or the world is restored or destroyed. */
  name: string;
  color: Color;
  immovable: boolean;
  /** kg/m^3 */
  density: number;
  /** The power that digging must exceed. */
  hardness: number;
}
structs.set("scree_material_info", { size: 40, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "state", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "name", "type": "char", "role": "text", "offset": 8},
  {"name": "color", "type": "scree_color", "role": "value", "offset": 12},
  {"name": "immovable", "type": "bool", "role": "value", "offset": 16},
  {"name": "density", "type": "double", "role": "value", "offset": 24},
  {"name": "hardness", "type": "double", "role": "value", "offset": 32},
] });
/** Zeros are its defaults. */
export interface PlaceDef {
  /** Fills the shape, unless that is a stencil. */
  material?: Material;
  temperature?: number;
  tick?: number;
  over?: ArrayLike<Material>;
}
structs.set("scree_place_def", { size: 32, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 4},
  {"name": "hasTemperature", "type": "bool", "role": "implied", "offset": 6},
  {"name": "temperature", "type": "double", "role": "value", "flag": "hasTemperature", "offset": 8},
  {"name": "tick", "type": "uint64_t", "role": "value", "offset": 16},
  {"name": "overCount", "type": "size_t", "role": "implied", "offset": 24},
  {"name": "over", "type": "uint16_t", "role": "array", "count": "overCount", "material": true, "offset": 28},
] });
export interface DigDef {
  /** Solids that are at least this hard, or immovable, are not dug. */
  power?: number;
  only?: ArrayLike<Material>;
}
structs.set("scree_dig_def", { size: 24, defaults: "scree_default_dig", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "power", "type": "double", "role": "value", "offset": 8},
  {"name": "onlyCount", "type": "size_t", "role": "implied", "offset": 16},
  {"name": "only", "type": "uint16_t", "role": "array", "count": "onlyCount", "material": true, "offset": 20},
] });
/** A cell in flight. Zeros are its defaults. */
export interface ParticleDef {
  material?: Material;
  position?: Vec2;
  velocity?: Vec2;
  temperature?: number;
}
structs.set("scree_particle_def", { size: 56, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 4},
  {"name": "position", "type": "scree_vec2", "role": "value", "offset": 8},
  {"name": "velocity", "type": "scree_vec2", "role": "value", "offset": 24},
  {"name": "hasTemperature", "type": "bool", "role": "implied", "offset": 40},
  {"name": "temperature", "type": "double", "role": "value", "flag": "hasTemperature", "offset": 48},
] });
/** A source, a drain or a pump. */
export interface FlowDef {
  drains?: boolean;
  rect?: Rect;
  /** A drain takes only this; with 0, all but solids. */
  material?: Material;
  /** cells/s */
  rate?: number;
  /** Cells after which it stops. */
  total?: number;
  tick?: number;
  /** Unless this is all zeros, the flow is a pump, which moves the cells from `rect` to here. */
  outlet?: Rect;
}
structs.set("scree_flow_def", { size: 80, defaults: "scree_default_flow", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "drains", "type": "bool", "role": "value", "offset": 4},
  {"name": "rect", "type": "scree_rect", "role": "value", "offset": 8},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 24},
  {"name": "rate", "type": "double", "role": "value", "offset": 32},
  {"name": "hasTotal", "type": "bool", "role": "implied", "offset": 40},
  {"name": "total", "type": "uint64_t", "role": "value", "flag": "hasTotal", "offset": 48},
  {"name": "tick", "type": "uint64_t", "role": "value", "offset": 56},
  {"name": "outlet", "type": "scree_rect", "role": "value", "offset": 64},
] });
export interface FlowState {
  drains: boolean;
  id: FlowId;
  rect: Rect;
  material: number;
  rate: number;
  /** The cells that remain until it stops. */
  total?: number;
  /** All zeros, unless it is a pump. */
  outlet: Rect;
}
structs.set("scree_flow_state", { size: 80, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "drains", "type": "bool", "role": "value", "offset": 4},
  {"name": "id", "type": "uint64_t", "role": "value", "offset": 8},
  {"name": "rect", "type": "scree_rect", "role": "value", "offset": 16},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 32},
  {"name": "rate", "type": "double", "role": "value", "offset": 40},
  {"name": "hasTotal", "type": "bool", "role": "implied", "offset": 48},
  {"name": "total", "type": "uint64_t", "role": "value", "flag": "hasTotal", "offset": 56},
  {"name": "outlet", "type": "scree_rect", "role": "value", "offset": 64},
] });
export interface ExplosionDef {
  at?: Vec2;
  /** It digs out to here, and pushes out to twice as far. */
  radius?: number;
  /** It digs only solids of lower hardness. It also scales the impulse. */
  power?: number;
  temperature?: number;
  /** A gas to leave in the crater. */
  flame?: Material;
  /** The share of dug cells that is thrown. The rest is destroyed. */
  debris?: number;
  tick?: number;
}
structs.set("scree_explosion_def", { size: 72, defaults: "scree_default_explosion", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "at", "type": "scree_vec2", "role": "value", "offset": 8},
  {"name": "radius", "type": "double", "role": "value", "offset": 24},
  {"name": "power", "type": "double", "role": "value", "offset": 32},
  {"name": "temperature", "type": "double", "role": "value", "offset": 40},
  {"name": "flame", "type": "uint16_t", "role": "value", "material": true, "offset": 48},
  {"name": "debris", "type": "double", "role": "value", "offset": 56},
  {"name": "tick", "type": "uint64_t", "role": "value", "offset": 64},
] });
/** Pieces inherit all of it but `fixed_rotation`. */
export interface BodySettings {
  filter?: Filter;
  userData?: bigint | number;
  gravityScale?: number;
  /** 1/s: the rate at which it loses its speed. */
  damping?: number;
  spinDamping?: number;
  fixedRotation?: boolean;
}
structs.set("scree_body_settings", { size: 56, defaults: "scree_default_body_settings", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "filter", "type": "scree_filter", "role": "value", "offset": 4},
  {"name": "userData", "type": "uint64_t", "role": "value", "wide": true, "offset": 16},
  {"name": "gravityScale", "type": "double", "role": "value", "offset": 24},
  {"name": "damping", "type": "double", "role": "value", "offset": 32},
  {"name": "spinDamping", "type": "double", "role": "value", "offset": 40},
  {"name": "fixedRotation", "type": "bool", "role": "value", "offset": 48},
] });
/** Zeros are its defaults. */
export interface BodyDef {
  /** Must be a solid. A stencil names its own materials. */
  material?: Material;
  temperature?: number;
  /** For the game's use. May be null. */
  name?: string;
  angle?: number;
  velocity?: Vec2;
  spin?: number;
  /** Keeps the velocity that it is given, whatever it meets. */
  kinematic?: boolean;
  tick?: number;
  /** May be null. */
  settings?: BodySettings;
}
structs.set("scree_body_def", { size: 80, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 4},
  {"name": "hasTemperature", "type": "bool", "role": "implied", "offset": 6},
  {"name": "temperature", "type": "double", "role": "value", "flag": "hasTemperature", "offset": 8},
  {"name": "name", "type": "char", "role": "text", "offset": 16},
  {"name": "angle", "type": "double", "role": "value", "offset": 24},
  {"name": "velocity", "type": "scree_vec2", "role": "value", "offset": 32},
  {"name": "spin", "type": "double", "role": "value", "offset": 48},
  {"name": "kinematic", "type": "bool", "role": "value", "offset": 56},
  {"name": "tick", "type": "uint64_t", "role": "value", "offset": 64},
  {"name": "settings", "type": "scree_body_settings", "role": "struct", "offset": 72},
] });
export interface BodyState {
  id: BodyId;
  /** The centre of mass. */
  position: Vec2;
  angle: number;
  velocity: Vec2;
  spin: number;
  mass: number;
  cells: number;
  awake: boolean;
  /** It stands still, because it is in or near a stream's frozen chunks. */
  frozen: boolean;
  name: string;
  userData: bigint;
  /** The point that was its centre of mass when it was made. Damage never shifts it. */
  origin: Vec2;
  /** The cosine and the sine of `angle`, the same on every platform. */
  axis: Vec2;
  kinematic: boolean;
}
structs.set("scree_body_state", { size: 384, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "id", "type": "uint64_t", "role": "value", "offset": 8},
  {"name": "position", "type": "scree_vec2", "role": "value", "offset": 16},
  {"name": "angle", "type": "double", "role": "value", "offset": 32},
  {"name": "velocity", "type": "scree_vec2", "role": "value", "offset": 40},
  {"name": "spin", "type": "double", "role": "value", "offset": 56},
  {"name": "mass", "type": "double", "role": "value", "offset": 64},
  {"name": "cells", "type": "int32_t", "role": "value", "offset": 72},
  {"name": "awake", "type": "bool", "role": "value", "offset": 76},
  {"name": "frozen", "type": "bool", "role": "value", "offset": 77},
  {"name": "name", "type": "char", "role": "chars", "offset": 78},
  {"name": "userData", "type": "uint64_t", "role": "value", "wide": true, "offset": 336},
  {"name": "origin", "type": "scree_vec2", "role": "value", "offset": 344},
  {"name": "axis", "type": "scree_vec2", "role": "value", "offset": 360},
  {"name": "kinematic", "type": "bool", "role": "value", "offset": 376},
] });
/** From where the joint was made: in a hinge radians, and otherwise cells along the axis. */
export interface Limits {
  lower: number;
  upper: number;
}
structs.set("scree_limits", { size: 16, defaults: "", fields: [
  {"name": "lower", "type": "double", "role": "value", "offset": 0},
  {"name": "upper", "type": "double", "role": "value", "offset": 8},
] });
/** Zeros are its defaults. */
export interface JointDef {
  kind?: number;
  first?: BodyId;
  /** 0 fixes it to the world. */
  second?: BodyId;
  /** For a rope or a spring, its end on `second`. */
  at?: Vec2;
  from?: Vec2;
  length?: number;
  /** For a hinge or a wheel in rad/s, and for a slider in cells/s. */
  motorSpeed?: number;
  /** The motor's greatest torque or force; at 0 it is off. */
  motorTorque?: number;
  /** A force. A body weighs its mass times the world's gravity. */
  breaksAbove?: number;
  tick?: number;
  /** For a slider or a wheel. Zeros mean down. */
  axis?: Vec2;
  limits?: Limits;
  springFrequency?: number;
  /** As a share of critical damping. */
  springDamping?: number;
  maxForce?: number;
  friction?: number;
  /** It breaks when the terrain at its end on the world goes. */
  tied?: boolean;
}
structs.set("scree_joint_def", { size: 224, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "kind", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "first", "type": "uint64_t", "role": "value", "offset": 8},
  {"name": "second", "type": "uint64_t", "role": "value", "offset": 16},
  {"name": "at", "type": "scree_vec2", "role": "value", "offset": 24},
  {"name": "hasFrom", "type": "bool", "role": "implied", "offset": 40},
  {"name": "from", "type": "scree_vec2", "role": "value", "flag": "hasFrom", "offset": 48},
  {"name": "hasLength", "type": "bool", "role": "implied", "offset": 64},
  {"name": "length", "type": "double", "role": "value", "flag": "hasLength", "offset": 72},
  {"name": "motorSpeed", "type": "double", "role": "value", "offset": 80},
  {"name": "motorTorque", "type": "double", "role": "value", "offset": 88},
  {"name": "breaks", "type": "bool", "role": "implied", "offset": 96},
  {"name": "breaksAbove", "type": "double", "role": "value", "flag": "breaks", "offset": 104},
  {"name": "tick", "type": "uint64_t", "role": "value", "offset": 112},
  {"name": "axis", "type": "scree_vec2", "role": "value", "offset": 120},
  {"name": "hasLimits", "type": "bool", "role": "implied", "offset": 136},
  {"name": "limits", "type": "scree_limits", "role": "value", "flag": "hasLimits", "offset": 144},
  {"name": "hasSpring", "type": "bool", "role": "implied", "offset": 160},
  {"name": "springFrequency", "type": "double", "role": "value", "flag": "hasSpring", "offset": 168},
  {"name": "springDamping", "type": "double", "role": "value", "flag": "hasSpring", "offset": 176},
  {"name": "hasMaxForce", "type": "bool", "role": "implied", "offset": 184},
  {"name": "maxForce", "type": "double", "role": "value", "flag": "hasMaxForce", "offset": 192},
  {"name": "hasFriction", "type": "bool", "role": "implied", "offset": 200},
  {"name": "friction", "type": "double", "role": "value", "flag": "hasFriction", "offset": 208},
  {"name": "tied", "type": "bool", "role": "value", "offset": 216},
] });
export interface JointState {
  kind: number;
  id: JointId;
  first: BodyId;
  second: BodyId;
  /** Its end on `first`. */
  from: Vec2;
  to: Vec2;
  /** How far `first` has turned against `second`. */
  angle: number;
  /** Along the axis, if it has one, or else the distance between its ends. */
  travel: number;
  force: number;
  motorSpeed: number;
  motorTorque: number;
}
structs.set("scree_joint_state", { size: 104, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "kind", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "id", "type": "uint64_t", "role": "value", "offset": 8},
  {"name": "first", "type": "uint64_t", "role": "value", "offset": 16},
  {"name": "second", "type": "uint64_t", "role": "value", "offset": 24},
  {"name": "from", "type": "scree_vec2", "role": "value", "offset": 32},
  {"name": "to", "type": "scree_vec2", "role": "value", "offset": 48},
  {"name": "angle", "type": "double", "role": "value", "offset": 64},
  {"name": "travel", "type": "double", "role": "value", "offset": 72},
  {"name": "force", "type": "double", "role": "value", "offset": 80},
  {"name": "motorSpeed", "type": "double", "role": "value", "offset": 88},
  {"name": "motorTorque", "type": "double", "role": "value", "offset": 96},
] });
export interface CharacterDef {
  /** Where its feet are. */
  position?: Vec2;
  width?: number;
  height?: number;
  /** Row by row. 0 is outside the shape. */
  mask?: Uint8Array;
  /** kg/m^3 */
  density?: number;
  stepHeight?: number;
  /** cells/s^2 */
  acceleration?: number;
  airAcceleration?: number;
  /** How hard it pushes bodies, in multiples of its weight. */
  strength?: number;
  userData?: bigint | number;
  filter?: Filter;
  /** Solid characters block each other, and prop up light bodies. */
  solid?: boolean;
  /** It ignores gravity, and is steered along both axes. */
  flies?: boolean;
}
structs.set("scree_character_def", { size: 104, defaults: "scree_default_character", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "position", "type": "scree_vec2", "role": "value", "offset": 8},
  {"name": "width", "type": "int32_t", "role": "value", "offset": 24},
  {"name": "height", "type": "int32_t", "role": "value", "offset": 28},
  {"name": "maskCount", "type": "size_t", "role": "implied", "offset": 32},
  {"name": "mask", "type": "uint8_t", "role": "array", "count": "maskCount", "offset": 36},
  {"name": "density", "type": "double", "role": "value", "offset": 40},
  {"name": "stepHeight", "type": "int32_t", "role": "value", "offset": 48},
  {"name": "acceleration", "type": "double", "role": "value", "offset": 56},
  {"name": "airAcceleration", "type": "double", "role": "value", "offset": 64},
  {"name": "strength", "type": "double", "role": "value", "offset": 72},
  {"name": "userData", "type": "uint64_t", "role": "value", "wide": true, "offset": 80},
  {"name": "hasFilter", "type": "bool", "role": "implied", "offset": 88},
  {"name": "filter", "type": "scree_filter", "role": "value", "flag": "hasFilter", "offset": 92},
  {"name": "solid", "type": "bool", "role": "value", "offset": 100},
  {"name": "flies", "type": "bool", "role": "value", "offset": 101},
] });
export interface CharacterState {
  id: CharacterId;
  position: Vec2;
  box: Rect;
  velocity: Vec2;
  onGround: boolean;
  wallLeft: boolean;
  wallRight: boolean;
  ceiling: boolean;
  /** It is inside a solid or a heap, with no free place nearby. */
  crushed: boolean;
  /** What it stands on. */
  ground: number;
  groundBody: BodyId;
  /** What it is deepest in. */
  liquid: number;
  /** How many cells of its height are in liquid. */
  depth: number;
  userData: bigint;
}
structs.set("scree_character_state", { size: 96, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "id", "type": "uint64_t", "role": "value", "offset": 8},
  {"name": "position", "type": "scree_vec2", "role": "value", "offset": 16},
  {"name": "box", "type": "scree_rect", "role": "value", "offset": 32},
  {"name": "velocity", "type": "scree_vec2", "role": "value", "offset": 48},
  {"name": "onGround", "type": "bool", "role": "value", "offset": 64},
  {"name": "wallLeft", "type": "bool", "role": "value", "offset": 65},
  {"name": "wallRight", "type": "bool", "role": "value", "offset": 66},
  {"name": "ceiling", "type": "bool", "role": "value", "offset": 67},
  {"name": "crushed", "type": "bool", "role": "value", "offset": 68},
  {"name": "ground", "type": "uint16_t", "role": "value", "material": true, "offset": 70},
  {"name": "groundBody", "type": "uint64_t", "role": "value", "offset": 72},
  {"name": "liquid", "type": "uint16_t", "role": "value", "material": true, "offset": 80},
  {"name": "depth", "type": "int32_t", "role": "value", "offset": 84},
  {"name": "userData", "type": "uint64_t", "role": "value", "wide": true, "offset": 88},
] });
/** A material in or next to a character. */
export interface Touching {
  material: number;
  cells: number;
  /** How high above its feet the material reaches in its shape, in cells. */
  depth: number;
  /** The temperature of the hottest of those cells. */
  temperature: number;
}
structs.set("scree_touching", { size: 24, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 4},
  {"name": "cells", "type": "int32_t", "role": "value", "offset": 8},
  {"name": "depth", "type": "int32_t", "role": "value", "offset": 12},
  {"name": "temperature", "type": "double", "role": "value", "offset": 16},
] });
/** Which cells stop a cast. */
export interface CastFilter {
  /** Includes the world's edges. */
  terrain?: boolean;
  bodies?: boolean;
  powders?: boolean;
  liquids?: boolean;
  gases?: boolean;
  only?: ArrayLike<Material>;
  ignored?: BodyId;
  ignoredCharacter?: CharacterId;
  characters?: boolean;
  /** Whether solids that are passable stop it. */
  passable?: boolean;
  filter?: Filter;
}
structs.set("scree_cast_filter", { size: 56, defaults: "scree_default_cast_filter", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "terrain", "type": "bool", "role": "value", "offset": 4},
  {"name": "bodies", "type": "bool", "role": "value", "offset": 5},
  {"name": "powders", "type": "bool", "role": "value", "offset": 6},
  {"name": "liquids", "type": "bool", "role": "value", "offset": 7},
  {"name": "gases", "type": "bool", "role": "value", "offset": 8},
  {"name": "onlyCount", "type": "size_t", "role": "implied", "offset": 12},
  {"name": "only", "type": "uint16_t", "role": "array", "count": "onlyCount", "material": true, "offset": 16},
  {"name": "ignored", "type": "uint64_t", "role": "value", "offset": 24},
  {"name": "ignoredCharacter", "type": "uint64_t", "role": "value", "offset": 32},
  {"name": "characters", "type": "bool", "role": "value", "offset": 40},
  {"name": "passable", "type": "bool", "role": "value", "offset": 41},
  {"name": "hasFilter", "type": "bool", "role": "implied", "offset": 42},
  {"name": "filter", "type": "scree_filter", "role": "value", "flag": "hasFilter", "offset": 44},
] });
export interface CastHit {
  /** If false, the rest is zero. */
  hit: boolean;
  /** How far along the cast, from 0 to 1. */
  share: number;
  point: Vec2;
  /** Of unit length. */
  normal: Vec2;
  cell: Point;
  material: number;
  body: BodyId;
  character: CharacterId;
}
structs.set("scree_cast_hit", { size: 80, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "hit", "type": "bool", "role": "value", "offset": 4},
  {"name": "share", "type": "double", "role": "value", "offset": 8},
  {"name": "point", "type": "scree_vec2", "role": "value", "offset": 16},
  {"name": "normal", "type": "scree_vec2", "role": "value", "offset": 32},
  {"name": "cell", "type": "scree_point", "role": "value", "offset": 48},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 56},
  {"name": "body", "type": "uint64_t", "role": "value", "offset": 64},
  {"name": "character", "type": "uint64_t", "role": "value", "offset": 72},
] });
/** Convex and clockwise. Its first two points are an edge of a surface, and it reaches up to 24 cells into the solid. */
export interface Polygon {
  points: Vec2[];
  /** It should stop only what comes down on it. */
  platform: boolean;
}
structs.set("scree_polygon", { size: 16, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "pointsCount", "type": "size_t", "role": "implied", "offset": 4},
  {"name": "points", "type": "scree_vec2", "role": "array", "count": "pointsCount", "offset": 8},
  {"name": "platform", "type": "bool", "role": "value", "offset": 12},
] });
/** A body or a character. The other id is 0. */
export interface Overlap {
  body: BodyId;
  character: CharacterId;
}
structs.set("scree_overlap", { size: 16, defaults: "", fields: [
  {"name": "body", "type": "uint64_t", "role": "value", "offset": 0},
  {"name": "character", "type": "uint64_t", "role": "value", "offset": 8},
] });
export interface SensorState {
  id: SensorId;
  box: Rect;
  userData: bigint;
}
structs.set("scree_sensor_state", { size: 40, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "id", "type": "uint64_t", "role": "value", "offset": 8},
  {"name": "box", "type": "scree_rect", "role": "value", "offset": 16},
  {"name": "userData", "type": "uint64_t", "role": "value", "wide": true, "offset": 32},
] });
/** Fields that do not apply are zero. Skip a kind that you do not know. */
export interface Event {
  kind: number;
  at: Vec2;
  /** How many cells took part, an explosion's radius, or a creak's stress. */
  magnitude: number;
  speed: number;
  material: number;
  otherMaterial: number;
  body: BodyId;
  otherBody: BodyId;
  joint: JointId;
  character: CharacterId;
  otherCharacter: CharacterId;
  sensor: SensorId;
}
structs.set("scree_event", { size: 96, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "kind", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "at", "type": "scree_vec2", "role": "value", "offset": 8},
  {"name": "magnitude", "type": "double", "role": "value", "offset": 24},
  {"name": "speed", "type": "double", "role": "value", "offset": 32},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 40},
  {"name": "otherMaterial", "type": "uint16_t", "role": "value", "material": true, "offset": 42},
  {"name": "body", "type": "uint64_t", "role": "value", "offset": 48},
  {"name": "otherBody", "type": "uint64_t", "role": "value", "offset": 56},
  {"name": "joint", "type": "uint64_t", "role": "value", "offset": 64},
  {"name": "character", "type": "uint64_t", "role": "value", "offset": 72},
  {"name": "otherCharacter", "type": "uint64_t", "role": "value", "offset": 80},
  {"name": "sensor", "type": "uint64_t", "role": "value", "offset": 88},
] });
structs.set("scree_canvas", { size: 28, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "pixels", "type": "scree_color", "role": "array", "count": "capacity", "offset": 4},
  {"name": "glow", "type": "uint8_t", "role": "array", "count": "capacity", "offset": 8},
  {"name": "capacity", "type": "size_t", "role": "implied", "offset": 12},
  {"name": "stride", "type": "size_t", "role": "value", "offset": 16},
  {"name": "skipBodies", "type": "bool", "role": "value", "offset": 20},
  {"name": "skipParticles", "type": "bool", "role": "value", "offset": 21},
  {"name": "opacity", "type": "uint8_t", "role": "array", "count": "capacity", "offset": 24},
] });
export interface ParticleState {
  material: number;
  position: Vec2;
  velocity: Vec2;
  color: Color;
  glow: number;
}
structs.set("scree_particle_state", { size: 48, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "material", "type": "uint16_t", "role": "value", "material": true, "offset": 4},
  {"name": "position", "type": "scree_vec2", "role": "value", "offset": 8},
  {"name": "velocity", "type": "scree_vec2", "role": "value", "offset": 24},
  {"name": "color", "type": "scree_color", "role": "value", "offset": 40},
  {"name": "glow", "type": "uint8_t", "role": "value", "offset": 44},
] });
structs.set("scree_body_picture", { size: 56, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "width", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "height", "type": "int32_t", "role": "value", "offset": 8},
  {"name": "centre", "type": "scree_vec2", "role": "value", "offset": 16},
  {"name": "pixels", "type": "scree_color", "role": "array", "offset": 32},
  {"name": "glow", "type": "uint8_t", "role": "array", "offset": 36},
  {"name": "origin", "type": "scree_vec2", "role": "value", "offset": 40},
] });
/** Makes the chunks that are not in the store. */
export interface Generator {
  /** A store opens only with the name that it was made with. May be null. */
  name?: string;
  /** Names of materials. */
  palette?: readonly string[];
  /** Sets a chunk's `cells` to indices into `palette`, row by row, and may give solids `art`. Both arrive as zeros. The result must depend only on the seed and the chunk. It returns false if it fails. If it is null, chunks are empty. */
  fill?: number;
  user?: number;
  /** If not null, it is called after `fill`, and may set the cells' `temperatures`, which arrive as SCREE_USUAL_TEMPERATURE. */
  warm?: number;
}
structs.set("scree_generator", { size: 28, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "name", "type": "char", "role": "text", "offset": 4},
  {"name": "paletteCount", "type": "size_t", "role": "implied", "offset": 8},
  {"name": "palette", "type": "char", "role": "array", "count": "paletteCount", "offset": 12},
  {"name": "fill", "type": "size_t", "role": "callback", "offset": 16},
  {"name": "user", "type": "size_t", "role": "callback", "offset": 20},
  {"name": "warm", "type": "size_t", "role": "callback", "offset": 24},
] });
structs.set("scree_record", { size: 16, defaults: "", fields: [
  {"name": "key", "type": "uint64_t", "role": "value", "offset": 0},
  {"name": "bytes", "type": "void", "role": "array", "offset": 8},
  {"name": "count", "type": "size_t", "role": "value", "offset": 12},
] });
/** A game's own storage. Each callback returns null on success, or else an error message. Bytes and messages that it returns must stay valid until the next callback. */
export interface Store {
  /** Gives the last bytes written under a key, committed or not; a count of 0 if there are none. */
  read?: number;
  /** If it fails, earlier writes must survive. */
  write?: number;
  /** Makes all writes so far durable, atomically. Uncommitted ones must be gone on reopening. */
  commit?: number;
  user?: number;
}
structs.set("scree_store", { size: 20, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "read", "type": "size_t", "role": "callback", "offset": 4},
  {"name": "write", "type": "size_t", "role": "callback", "offset": 8},
  {"name": "commit", "type": "size_t", "role": "callback", "offset": 12},
  {"name": "user", "type": "size_t", "role": "callback", "offset": 16},
] });
/** Zeros are its defaults. */
export interface StreamDef {
  /** An SQLite file, which is made if need be. */
  file?: string;
  /** The game's own storage, in place of `file`. */
  store?: Store;
  /** Used only for a new world. May be null. */
  world?: WorldDef;
  /** Null keeps those stored, or gives the built-in ones. */
  materials?: Materials;
  /** Null leaves all chunks empty. */
  generator?: Generator;
  execution?: Execution;
  readOnly?: boolean;
  /** A SCREE_BACKGROUND_ value: whether a background thread reads, writes and generates. By default one does, unless `execution` has a `parallel_for`. */
  background?: number;
  /** A snapshot can be restored for this many ticks, however the areas have moved. */
  rollbackTicks?: number;
}
structs.set("scree_stream_def", { size: 40, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "file", "type": "char", "role": "text", "offset": 4},
  {"name": "store", "type": "scree_store", "role": "struct", "offset": 8},
  {"name": "world", "type": "scree_world_def", "role": "struct", "offset": 12},
  {"name": "materials", "type": "scree_materials", "role": "value", "offset": 16},
  {"name": "generator", "type": "scree_generator", "role": "struct", "offset": 20},
  {"name": "execution", "type": "scree_execution", "role": "struct", "offset": 24},
  {"name": "readOnly", "type": "bool", "role": "value", "offset": 28},
  {"name": "background", "type": "int32_t", "role": "value", "offset": 32},
  {"name": "rollbackTicks", "type": "int32_t", "role": "value", "offset": 36},
] });
/** The first three kinds name a chunk, and the others one id. Fields that do not apply are zero. */
export interface StreamEvent {
  kind: number;
  /** In cells. */
  chunk: Rect;
  body: BodyId;
  joint: JointId;
  character: CharacterId;
  flow: FlowId;
  sensor: SensorId;
}
structs.set("scree_stream_event", { size: 64, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "kind", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "chunk", "type": "scree_rect", "role": "value", "offset": 8},
  {"name": "body", "type": "uint64_t", "role": "value", "offset": 24},
  {"name": "joint", "type": "uint64_t", "role": "value", "offset": 32},
  {"name": "character", "type": "uint64_t", "role": "value", "offset": 40},
  {"name": "flow", "type": "uint64_t", "role": "value", "offset": 48},
  {"name": "sensor", "type": "uint64_t", "role": "value", "offset": 56},
] });
export interface StreamState {
  runningChunks: number;
  committing: boolean;
  committedTick: number;
  unwrittenBytes: number;
  /** Why the last write failed, or null once a commit succeeds. Valid until the next such call. */
  writeError: string;
}
structs.set("scree_stream_state", { size: 32, defaults: "", fields: [
  {"name": "size", "type": "uint32_t", "role": "implied", "offset": 0},
  {"name": "runningChunks", "type": "int32_t", "role": "value", "offset": 4},
  {"name": "committing", "type": "bool", "role": "value", "offset": 8},
  {"name": "committedTick", "type": "uint64_t", "role": "value", "offset": 16},
  {"name": "unwrittenBytes", "type": "size_t", "role": "value", "offset": 24},
  {"name": "writeError", "type": "char", "role": "text", "offset": 28},
] });
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}
structs.set("scree_vec3", { size: 24, defaults: "", fields: [
  {"name": "x", "type": "double", "role": "value", "offset": 0},
  {"name": "y", "type": "double", "role": "value", "offset": 8},
  {"name": "z", "type": "double", "role": "value", "offset": 16},
] });
const calls = {
  scree_materials_create: [{"name": "builtin", "type": "bool", "role": "value"}, {"name": "out", "type": "scree_materials", "role": "out"}],
  scree_materials_load: [{"name": "materials", "type": "scree_materials", "role": "value"}, {"name": "file", "type": "char", "role": "text"}],
  scree_materials_parse: [{"name": "materials", "type": "scree_materials", "role": "value"}, {"name": "toml", "type": "char", "role": "text"}],
  scree_materials_destroy: [{"name": "materials", "type": "scree_materials", "role": "value"}],
  scree_world_create: [{"name": "def", "type": "scree_world_def", "role": "struct"}, {"name": "materials", "type": "scree_materials", "role": "value"}, {"name": "execution", "type": "scree_execution", "role": "struct"}, {"name": "out", "type": "scree_world", "role": "out"}],
  scree_world_load: [{"name": "file", "type": "char", "role": "text"}, {"name": "execution", "type": "scree_execution", "role": "struct"}, {"name": "out", "type": "scree_world", "role": "out"}],
  scree_world_load_with: [{"name": "file", "type": "char", "role": "text"}, {"name": "materials", "type": "scree_materials", "role": "value"}, {"name": "execution", "type": "scree_execution", "role": "struct"}, {"name": "out", "type": "scree_world", "role": "out"}],
  scree_world_load_builtin: [{"name": "name", "type": "char", "role": "text"}, {"name": "execution", "type": "scree_execution", "role": "struct"}, {"name": "out", "type": "scree_world", "role": "out"}],
  scree_world_destroy: [{"name": "world", "type": "scree_world", "role": "value"}],
  scree_step: [{"name": "world", "type": "scree_world", "role": "value"}],
  scree_set_gravity: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "gravity", "type": "double", "role": "value"}],
  scree_set_ambient: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "ambient", "type": "double", "role": "value"}],
  scree_get_world_def: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_world_def", "role": "out"}],
  scree_get_state: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_world_state", "role": "out"}],
  scree_hash: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "uint64_t", "role": "out", "wide": true}],
  scree_copy_materials: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_materials", "role": "out"}],
  scree_set_materials: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "materials", "type": "scree_materials", "role": "value"}],
  scree_find_material: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "name", "type": "char", "role": "text"}, {"name": "out", "type": "uint16_t", "role": "out", "material": true}],
  scree_get_material: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "material", "type": "uint16_t", "role": "value", "material": true}, {"name": "out", "type": "scree_material_info", "role": "out"}],
  scree_place: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "def", "type": "scree_place_def", "role": "struct"}],
  scree_place_counted: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "def", "type": "scree_place_def", "role": "struct"}, {"name": "changed", "type": "uint64_t", "role": "out"}],
  scree_dig: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "def", "type": "scree_dig_def", "role": "struct"}, {"name": "taken", "type": "scree_amount", "role": "view"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_add_heat: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "degrees", "type": "double", "role": "value"}],
  scree_stain: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "color", "type": "scree_color", "role": "value"}, {"name": "only", "type": "uint16_t", "role": "array", "count": "onlyCount", "material": true}, {"name": "onlyCount", "type": "size_t", "role": "implied"}, {"name": "changed", "type": "uint64_t", "role": "out"}],
  scree_push: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "velocity", "type": "scree_vec2", "role": "value"}, {"name": "only", "type": "uint16_t", "role": "array", "count": "onlyCount", "material": true}, {"name": "onlyCount", "type": "size_t", "role": "implied"}, {"name": "changed", "type": "uint64_t", "role": "out"}],
  scree_convert: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "from", "type": "uint16_t", "role": "value", "material": true}, {"name": "into", "type": "uint16_t", "role": "value", "material": true}, {"name": "changed", "type": "uint64_t", "role": "out"}],
  scree_add_particle: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "def", "type": "scree_particle_def", "role": "struct"}],
  scree_add_flow: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "def", "type": "scree_flow_def", "role": "struct"}, {"name": "out", "type": "uint64_t", "role": "out"}],
  scree_remove_flow: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "flow", "type": "uint64_t", "role": "value"}],
  scree_move_flow: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "flow", "type": "uint64_t", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}],
  scree_list_flows: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_flow_state", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_explode: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "def", "type": "scree_explosion_def", "role": "struct"}],
  scree_add_body: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "def", "type": "scree_body_def", "role": "struct"}, {"name": "out", "type": "uint64_t", "role": "out"}],
  scree_turn_into_body: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "out", "type": "uint64_t", "role": "out"}],
  scree_turn_into_terrain: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}],
  scree_remove_body: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}],
  scree_set_body_velocity: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "velocity", "type": "scree_vec2", "role": "value"}, {"name": "spin", "type": "double", "role": "value"}],
  scree_teleport_body: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "position", "type": "scree_vec2", "role": "value"}, {"name": "angle", "type": "double", "role": "value"}],
  scree_set_kinematic: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "kinematic", "type": "bool", "role": "value"}],
  scree_configure_body: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "settings", "type": "scree_body_settings", "role": "struct"}],
  scree_get_body_settings: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "out", "type": "scree_body_settings", "role": "out"}],
  scree_apply_impulse: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "impulse", "type": "scree_vec2", "role": "value"}, {"name": "at", "type": "scree_vec2", "role": "struct"}],
  scree_apply_force: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "force", "type": "scree_vec2", "role": "value"}, {"name": "at", "type": "scree_vec2", "role": "struct"}],
  scree_apply_torque: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "torque", "type": "double", "role": "value"}],
  scree_get_body: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "out", "type": "scree_body_state", "role": "out"}],
  scree_list_bodies: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_body_state", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_add_joint: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "def", "type": "scree_joint_def", "role": "struct"}, {"name": "out", "type": "uint64_t", "role": "out"}],
  scree_remove_joint: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "joint", "type": "uint64_t", "role": "value"}],
  scree_set_motor: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "joint", "type": "uint64_t", "role": "value"}, {"name": "speed", "type": "double", "role": "value"}, {"name": "torque", "type": "double", "role": "value"}],
  scree_set_limits: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "joint", "type": "uint64_t", "role": "value"}, {"name": "limits", "type": "scree_limits", "role": "struct"}],
  scree_set_length: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "joint", "type": "uint64_t", "role": "value"}, {"name": "length", "type": "double", "role": "value"}],
  scree_set_target: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "joint", "type": "uint64_t", "role": "value"}, {"name": "target", "type": "scree_vec2", "role": "value"}],
  scree_get_joint: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "joint", "type": "uint64_t", "role": "value"}, {"name": "out", "type": "scree_joint_state", "role": "out"}],
  scree_list_joints: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_joint_state", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_add_character: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "def", "type": "scree_character_def", "role": "struct"}, {"name": "out", "type": "uint64_t", "role": "out"}],
  scree_remove_character: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "character", "type": "uint64_t", "role": "value"}],
  scree_configure_character: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "character", "type": "uint64_t", "role": "value"}, {"name": "def", "type": "scree_character_def", "role": "struct"}],
  scree_get_character_def: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "character", "type": "uint64_t", "role": "value"}, {"name": "out", "type": "scree_character_def", "role": "out"}],
  scree_steer: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "character", "type": "uint64_t", "role": "value"}, {"name": "velocity", "type": "scree_vec2", "role": "value"}, {"name": "jump", "type": "double", "role": "value"}],
  scree_set_character_velocity: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "character", "type": "uint64_t", "role": "value"}, {"name": "velocity", "type": "scree_vec2", "role": "value"}],
  scree_teleport: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "character", "type": "uint64_t", "role": "value"}, {"name": "position", "type": "scree_vec2", "role": "value"}],
  scree_get_character: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "character", "type": "uint64_t", "role": "value"}, {"name": "out", "type": "scree_character_state", "role": "out"}],
  scree_list_characters: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_character_state", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_list_touching: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "character", "type": "uint64_t", "role": "value"}, {"name": "out", "type": "scree_touching", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_cast_ray: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "from", "type": "scree_vec2", "role": "value"}, {"name": "to", "type": "scree_vec2", "role": "value"}, {"name": "filter", "type": "scree_cast_filter", "role": "struct"}, {"name": "out", "type": "scree_cast_hit", "role": "out"}],
  scree_cast_box: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "sides", "type": "scree_vec2", "role": "value"}, {"name": "from", "type": "scree_vec2", "role": "value"}, {"name": "to", "type": "scree_vec2", "role": "value"}, {"name": "filter", "type": "scree_cast_filter", "role": "struct"}, {"name": "out", "type": "scree_cast_hit", "role": "out"}],
  scree_body_at: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "cell", "type": "scree_point", "role": "value"}, {"name": "out", "type": "uint64_t", "role": "out"}],
  scree_velocity_at: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "cell", "type": "scree_point", "role": "value"}, {"name": "out", "type": "scree_vec2", "role": "out"}],
  scree_pressure_at: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "cell", "type": "scree_point", "role": "value"}, {"name": "out", "type": "float", "role": "out"}],
  scree_read_stencil: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}, {"name": "out", "type": "scree_shape", "role": "out"}],
  scree_read_materials: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}, {"name": "out", "type": "uint16_t", "role": "buffer", "material": true}, {"name": "capacity", "type": "size_t", "role": "implied"}],
  scree_read_temperatures: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}, {"name": "out", "type": "float", "role": "buffer"}, {"name": "capacity", "type": "size_t", "role": "implied"}],
  scree_read_pressures: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}, {"name": "out", "type": "float", "role": "buffer"}, {"name": "capacity", "type": "size_t", "role": "implied"}],
  scree_read_stresses: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}, {"name": "out", "type": "float", "role": "buffer"}, {"name": "capacity", "type": "size_t", "role": "implied"}],
  scree_count: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "out", "type": "scree_amount", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_read_obstacles: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}, {"name": "out", "type": "uint8_t", "role": "buffer"}, {"name": "capacity", "type": "size_t", "role": "implied"}],
  scree_obstacle_polygons: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}, {"name": "out", "type": "scree_polygon", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_list_overlaps: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "filter", "type": "scree_filter", "role": "struct"}, {"name": "out", "type": "scree_overlap", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_add_sensor: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "shape", "type": "scree_shape", "role": "struct"}, {"name": "filter", "type": "scree_filter", "role": "struct"}, {"name": "userData", "type": "uint64_t", "role": "value", "wide": true}, {"name": "out", "type": "uint64_t", "role": "out"}],
  scree_remove_sensor: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "sensor", "type": "uint64_t", "role": "value"}],
  scree_list_sensors: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_sensor_state", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_list_inside: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "sensor", "type": "uint64_t", "role": "value"}, {"name": "out", "type": "scree_overlap", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_list_events: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_event", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_listen: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "first", "type": "uint16_t", "role": "value", "material": true}, {"name": "second", "type": "uint16_t", "role": "value", "material": true}, {"name": "wanted", "type": "bool", "role": "value"}],
  scree_render: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "rect", "type": "scree_rect", "role": "value"}, {"name": "canvas", "type": "scree_canvas", "role": "struct"}],
  scree_take_dirty_rects: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "view", "type": "scree_rect", "role": "value"}, {"name": "rects", "type": "scree_rect", "role": "view"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_list_particles: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_particle_state", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_render_body: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "body", "type": "uint64_t", "role": "value"}, {"name": "out", "type": "scree_body_picture", "role": "out"}],
  scree_snapshot_take: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "out", "type": "scree_snapshot", "role": "out"}],
  scree_snapshot_restore: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "snapshot", "type": "scree_snapshot", "role": "value"}],
  scree_snapshot_destroy: [{"name": "snapshot", "type": "scree_snapshot", "role": "value"}],
  scree_save: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "file", "type": "char", "role": "text"}],
  scree_encode_save: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "bytes", "type": "void", "role": "view"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_decode_save: [{"name": "bytes", "type": "void", "role": "array", "count": "count"}, {"name": "count", "type": "size_t", "role": "implied"}, {"name": "execution", "type": "scree_execution", "role": "struct"}, {"name": "out", "type": "scree_world", "role": "out"}],
  scree_set_game_data: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "bytes", "type": "void", "role": "array", "count": "count"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_get_game_data: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "bytes", "type": "void", "role": "view"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_start_recording: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "ticksPerHash", "type": "int32_t", "role": "value"}],
  scree_save_recording: [{"name": "world", "type": "scree_world", "role": "value"}, {"name": "file", "type": "char", "role": "text"}],
  scree_stop_recording: [{"name": "world", "type": "scree_world", "role": "value"}],
  scree_cave_generator: [{"name": "generator", "type": "scree_generator", "role": "out"}],
  scree_stream_open: [{"name": "def", "type": "scree_stream_def", "role": "struct"}, {"name": "out", "type": "scree_stream", "role": "out"}],
  scree_stream_close: [{"name": "stream", "type": "scree_stream", "role": "value"}],
  scree_stream_world: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "out", "type": "scree_world", "role": "out"}],
  scree_stream_set_areas: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "areas", "type": "scree_rect", "role": "array", "count": "count"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_stream_list_areas: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "out", "type": "scree_rect", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_stream_list_events: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "out", "type": "scree_stream_event", "role": "list"}, {"name": "capacity", "type": "size_t", "role": "implied"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_stream_runs: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "cells", "type": "scree_rect", "role": "value"}, {"name": "out", "type": "bool", "role": "out"}],
  scree_stream_commit: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "wait", "type": "bool", "role": "value"}],
  scree_stream_get_state: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "out", "type": "scree_stream_state", "role": "out"}],
  scree_stream_set_game_data: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "bytes", "type": "void", "role": "array", "count": "count"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_stream_get_game_data: [{"name": "stream", "type": "scree_stream", "role": "value"}, {"name": "bytes", "type": "void", "role": "view"}, {"name": "count", "type": "size_t", "role": "implied"}],
  scree_back_up_store: [{"name": "file", "type": "char", "role": "text"}, {"name": "backup", "type": "char", "role": "text"}],
} satisfies Record<string, Slot[]>;
export class Materials extends Handle {
  /** Makes a set of the built-in materials, or an empty one. */
  static create(builtin: boolean): Materials {
    return invoke("scree_materials_create", calls.scree_materials_create, [builtin]) as Materials;
  }
  /** Adds the materials and reactions of a TOML file. */
  load(file: string): void {
    invoke("scree_materials_load", calls.scree_materials_load, [this, file]);
  }
  /** Like scree_materials_load(), but reads TOML text. */
  parse(toml: string): void {
    invoke("scree_materials_parse", calls.scree_materials_parse, [this, toml]);
  }
}
Handle.classes.set("scree_materials", { make: Materials, end: "scree_materials_destroy" });
export class World extends Drawable {
  /** Null `materials` gives the built-in ones. */
  static create(def?: WorldDef, materials?: Materials, execution?: Execution): World {
    return invoke("scree_world_create", calls.scree_world_create, [def, materials, execution]) as World;
  }
  /** Opens a `.toml` scene, a colour-keyed `.png` or a `.scree` save. */
  static load(file: string, execution?: Execution): World {
    return invoke("scree_world_load", calls.scree_world_load, [file, execution]) as World;
  }
  /** Like scree_world_load(), but a scene or a picture starts from `materials`. */
  static loadWith(file: string, materials: Materials, execution?: Execution): World {
    return invoke("scree_world_load_with", calls.scree_world_load_with, [file, materials, execution]) as World;
  }
  /** Opens a built-in scene, such as "showcase". */
  static loadBuiltin(name: string, execution?: Execution): World {
    return invoke("scree_world_load_builtin", calls.scree_world_load_builtin, [name, execution]) as World;
  }
  /** Advances by one tick. In a stream's world it fails if it meets a record that cannot be read, but the world has stepped all the same. */
  step(): void {
    invoke("scree_step", calls.scree_step, [this]);
  }
  /** It is quick, unless gravity goes to 0 or from it. That copies the world. */
  setGravity(gravity: number): void {
    invoke("scree_set_gravity", calls.scree_set_gravity, [this, gravity]);
  }
  /** It copies and wakes the whole world, so change it in steps, not on every tick. */
  setAmbient(ambient: number): void {
    invoke("scree_set_ambient", calls.scree_set_ambient, [this, ambient]);
  }
  getWorldDef(): WorldDef {
    return invoke("scree_get_world_def", calls.scree_get_world_def, [this]) as WorldDef;
  }
  getState(): WorldState {
    return invoke("scree_get_state", calls.scree_get_state, [this]) as WorldState;
  }
  /** Gives a hash of all that can affect a later tick, comparable within one version of Scree. */
  hash(): bigint {
    return invoke("scree_hash", calls.scree_hash, [this]) as bigint;
  }
  /** Makes a set that is a copy of a world's. */
  copyMaterials(): Materials {
    return invoke("scree_copy_materials", calls.scree_copy_materials, [this]) as Materials;
  }
  /** Redefines materials in a live world. They are matched by name, and keep their ids. It replaces all reactions, so to add to a world start from scree_copy_materials(). */
  setMaterials(materials: Materials): void {
    invoke("scree_set_materials", calls.scree_set_materials, [this, materials]);
  }
  /** Looks a name up in any letter case. */
  findMaterial(name: string): number {
    return invoke("scree_find_material", calls.scree_find_material, [this, name]) as number;
  }
  getMaterial(material: Material): MaterialInfo {
    return invoke("scree_get_material", calls.scree_get_material, [this, material]) as MaterialInfo;
  }
  /** Overwrites cells. A body loses the pixels that they cover. */
  place(shape: Shape, def?: PlaceDef): void {
    invoke("scree_place", calls.scree_place, [this, shape, def]);
  }
  /** Like scree_place(), and tells how many cells it has changed. */
  placeCounted(shape: Shape, def?: PlaceDef): number {
    return invoke("scree_place_counted", calls.scree_place_counted, [this, shape, def]) as number;
  }
  /** Removes cells and bodies' pixels. `taken` lists them, until this world's next dig. */
  dig(shape: Shape, def?: DigDef): Amount[] {
    return invoke("scree_dig", calls.scree_dig, [this, shape, def]) as Amount[];
  }
  /** Warms or cools every cell of a shape that is not empty. */
  addHeat(shape: Shape, degrees: number): void {
    invoke("scree_add_heat", calls.scree_add_heat, [this, shape, degrees]);
  }
  /** Tints terrain and bodies' pixels. The alpha is the share of each cell's colour that it replaces. */
  stain(shape: Shape, color: Color, only?: ArrayLike<Material>): number {
    return invoke("scree_stain", calls.scree_stain, [this, shape, color, only]) as number;
  }
  /** Gives powder and liquid a velocity. */
  push(shape: Shape, velocity: Vec2, only?: ArrayLike<Material>): number {
    return invoke("scree_push", calls.scree_push, [this, shape, velocity, only]) as number;
  }
  /** Turns one material into another. It keeps heat, and between solids art and bodies too. */
  convert(shape: Shape, from: Material, into: Material): number {
    return invoke("scree_convert", calls.scree_convert, [this, shape, from, into]) as number;
  }
  addParticle(def?: ParticleDef): void {
    invoke("scree_add_particle", calls.scree_add_particle, [this, def]);
  }
  addFlow(def?: FlowDef): FlowId {
    return invoke("scree_add_flow", calls.scree_add_flow, [this, def]) as FlowId;
  }
  /** Refuses a flow that has reached its total. */
  removeFlow(flow: FlowId): void {
    invoke("scree_remove_flow", calls.scree_remove_flow, [this, flow]);
  }
  /** Gives a flow, or a pump's intake, another rectangle. It keeps its pace and its total. */
  moveFlow(flow: FlowId, rect: Rect): void {
    invoke("scree_move_flow", calls.scree_move_flow, [this, flow, rect]);
  }
  /** Lists the sources, drains and pumps, in order of id. */
  listFlows(): FlowState[] {
    return invoke("scree_list_flows", calls.scree_list_flows, [this]) as FlowState[];
  }
  explode(def?: ExplosionDef): void {
    invoke("scree_explode", calls.scree_explode, [this, def]);
  }
  /** Parts of the shape that do not touch become separate bodies. `out` gets the largest. */
  addBody(shape: Shape, def?: BodyDef): BodyId {
    return invoke("scree_add_body", calls.scree_add_body, [this, shape, def]) as BodyId;
  }
  /** Cuts the terrain in a shape loose. */
  turnIntoBody(shape: Shape): BodyId {
    return invoke("scree_turn_into_body", calls.scree_turn_into_body, [this, shape]) as BodyId;
  }
  /** Turns a body's pixels into terrain where they lie, and removes its joints. */
  turnIntoTerrain(body: BodyId): void {
    invoke("scree_turn_into_terrain", calls.scree_turn_into_terrain, [this, body]);
  }
  /** Destroys a body with its cells and its joints. */
  removeBody(body: BodyId): void {
    invoke("scree_remove_body", calls.scree_remove_body, [this, body]);
  }
  setBodyVelocity(body: BodyId, velocity: Vec2, spin: number): void {
    invoke("scree_set_body_velocity", calls.scree_set_body_velocity, [this, body, velocity, spin]);
  }
  /** Moves its centre of mass to `position`, ignoring what lies between. */
  teleportBody(body: BodyId, position: Vec2, angle: number): void {
    invoke("scree_teleport_body", calls.scree_teleport_body, [this, body, position, angle]);
  }
  setKinematic(body: BodyId, kinematic: boolean): void {
    invoke("scree_set_kinematic", calls.scree_set_kinematic, [this, body, kinematic]);
  }
  configureBody(body: BodyId, settings: BodySettings): void {
    invoke("scree_configure_body", calls.scree_configure_body, [this, body, settings]);
  }
  getBodySettings(body: BodyId): BodySettings {
    return invoke("scree_get_body_settings", calls.scree_get_body_settings, [this, body]) as BodySettings;
  }
  /** The impulse is in mass times cells/s. `at` is a world point, or null for the centre of mass. */
  applyImpulse(body: BodyId, impulse: Vec2, at?: Vec2): void {
    invoke("scree_apply_impulse", calls.scree_apply_impulse, [this, body, impulse, at]);
  }
  /** Like scree_apply_impulse(), for a force in mass times cells/s^2 that acts for one tick. */
  applyForce(body: BodyId, force: Vec2, at?: Vec2): void {
    invoke("scree_apply_force", calls.scree_apply_force, [this, body, force, at]);
  }
  /** In force times cells, for the next tick. */
  applyTorque(body: BodyId, torque: number): void {
    invoke("scree_apply_torque", calls.scree_apply_torque, [this, body, torque]);
  }
  /** Refuses a body that is destroyed, still scheduled, or unloaded by a stream. */
  getBody(body: BodyId): BodyState {
    return invoke("scree_get_body", calls.scree_get_body, [this, body]) as BodyState;
  }
  /** Lists the bodies, in order of id. */
  listBodies(): BodyState[] {
    return invoke("scree_list_bodies", calls.scree_list_bodies, [this]) as BodyState[];
  }
  addJoint(def?: JointDef): JointId {
    return invoke("scree_add_joint", calls.scree_add_joint, [this, def]) as JointId;
  }
  removeJoint(joint: JointId): void {
    invoke("scree_remove_joint", calls.scree_remove_joint, [this, joint]);
  }
  setMotor(joint: JointId, speed: number, torque: number): void {
    invoke("scree_set_motor", calls.scree_set_motor, [this, joint, speed, torque]);
  }
  /** Null takes the limits away. */
  setLimits(joint: JointId, limits?: Limits): void {
    invoke("scree_set_limits", calls.scree_set_limits, [this, joint, limits]);
  }
  setLength(joint: JointId, length: number): void {
    invoke("scree_set_length", calls.scree_set_length, [this, joint, length]);
  }
  setTarget(joint: JointId, target: Vec2): void {
    invoke("scree_set_target", calls.scree_set_target, [this, joint, target]);
  }
  getJoint(joint: JointId): JointState {
    return invoke("scree_get_joint", calls.scree_get_joint, [this, joint]) as JointState;
  }
  /** Lists the joints, in order of id. */
  listJoints(): JointState[] {
    return invoke("scree_list_joints", calls.scree_list_joints, [this]) as JointState[];
  }
  addCharacter(def?: CharacterDef): CharacterId {
    return invoke("scree_add_character", calls.scree_add_character, [this, def]) as CharacterId;
  }
  removeCharacter(character: CharacterId): void {
    invoke("scree_remove_character", calls.scree_remove_character, [this, character]);
  }
  /** Changes all of a character but its position. Refuses a new shape that has no room. */
  configureCharacter(character: CharacterId, def?: CharacterDef): void {
    invoke("scree_configure_character", calls.scree_configure_character, [this, character, def]);
  }
  /** The mask is valid until the next such call on this world. */
  getCharacterDef(character: CharacterId): CharacterDef {
    return invoke("scree_get_character_def", calls.scree_get_character_def, [this, character]) as CharacterDef;
  }
  /** Sets the velocity that a character keeps trying to reach. Its y counts only in liquid, in flight or without gravity. `jump` is the speed with which it leaves the ground in the next tick, if it can. */
  steer(character: CharacterId, velocity: Vec2, jump: number): void {
    invoke("scree_steer", calls.scree_steer, [this, character, velocity, jump]);
  }
  /** Overrides a character's velocity, as for knockback, a dash or a jet pack. */
  setCharacterVelocity(character: CharacterId, velocity: Vec2): void {
    invoke("scree_set_character_velocity", calls.scree_set_character_velocity, [this, character, velocity]);
  }
  /** Moves a character's feet to `position`, ignoring what lies between. */
  teleport(character: CharacterId, position: Vec2): void {
    invoke("scree_teleport", calls.scree_teleport, [this, character, position]);
  }
  /** Refuses a character that has been removed, or unloaded by a stream. */
  getCharacter(character: CharacterId): CharacterState {
    return invoke("scree_get_character", calls.scree_get_character, [this, character]) as CharacterState;
  }
  /** Lists the characters, in order of id. */
  listCharacters(): CharacterState[] {
    return invoke("scree_list_characters", calls.scree_list_characters, [this]) as CharacterState[];
  }
  listTouching(character: CharacterId): Touching[] {
    return invoke("scree_list_touching", calls.scree_list_touching, [this, character]) as Touching[];
  }
  /** A null `filter` gives the defaults: terrain, bodies and powders. */
  castRay(from: Vec2, to: Vec2, filter?: CastFilter): CastHit {
    return invoke("scree_cast_ray", calls.scree_cast_ray, [this, from, to, filter]) as CastHit;
  }
  /** Like scree_cast_ray(), for an axis-aligned box whose centre moves from `from` to `to`. */
  castBox(sides: Vec2, from: Vec2, to: Vec2, filter?: CastFilter): CastHit {
    return invoke("scree_cast_box", calls.scree_cast_box, [this, sides, from, to, filter]) as CastHit;
  }
  /** Gives the body that occupies a cell, or 0. */
  bodyAt(cell: Point): BodyId {
    return invoke("scree_body_at", calls.scree_body_at, [this, cell]) as BodyId;
  }
  /** Gives the velocity of the liquid or powder in a cell, in cells/s, or else 0. */
  velocityAt(cell: Point): Vec2 {
    return invoke("scree_velocity_at", calls.scree_velocity_at, [this, cell]) as Vec2;
  }
  /** In cells of water. */
  pressureAt(cell: Point): number {
    return invoke("scree_pressure_at", calls.scree_pressure_at, [this, cell]) as number;
  }
  /** Copies a rectangle's cells as a stencil, for scree_place(). Its lists are valid until the next such call on this world. */
  readStencil(rect: Rect): Shape {
    return invoke("scree_read_stencil", calls.scree_read_stencil, [this, rect]) as Shape;
  }
  readMaterials(rect: Rect): Uint16Array {
    return invoke("scree_read_materials", calls.scree_read_materials, [this, rect]) as Uint16Array;
  }
  readTemperatures(rect: Rect): Float32Array {
    return invoke("scree_read_temperatures", calls.scree_read_temperatures, [this, rect]) as Float32Array;
  }
  /** In cells of water. */
  readPressures(rect: Rect): Float32Array {
    return invoke("scree_read_pressures", calls.scree_read_pressures, [this, rect]) as Float32Array;
  }
  /** As a share of what breaks the terrain there, and 0 in all else. */
  readStresses(rect: Rect): Float32Array {
    return invoke("scree_read_stresses", calls.scree_read_stresses, [this, rect]) as Float32Array;
  }
  /** Counts each material in a shape, except `empty`. With a null `shape` it counts those of the whole world, cells in flight included. */
  count(shape?: Shape): Amount[] {
    return invoke("scree_count", calls.scree_count, [this, shape]) as Amount[];
  }
  /** Gives what a character with the default filter meets in each cell, row by row: SCREE_BLOCKS for solids, heaped powder and the world's edges, and SCREE_PLATFORM for the top row of a platform. */
  readObstacles(rect: Rect): Uint8Array {
    return invoke("scree_read_obstacles", calls.scree_read_obstacles, [this, rect]) as Uint8Array;
  }
  /** Gives the surface of the obstacles in a rectangle of up to 1,000 cells a side, for another physics engine. Rectangles that share a side meet exactly. The points are valid until the next such call on this world. */
  obstaclePolygons(rect: Rect): Polygon[] {
    return invoke("scree_obstacle_polygons", calls.scree_obstacle_polygons, [this, rect]) as Polygon[];
  }
  /** Lists the characters and then the bodies that have a cell in a shape, in order of id. */
  listOverlaps(shape: Shape, filter?: Filter): Overlap[] {
    return invoke("scree_list_overlaps", calls.scree_list_overlaps, [this, shape, filter]) as Overlap[];
  }
  /** A sensor makes an event for each body and character that enters or leaves its shape. */
  addSensor(shape: Shape, filter: Filter | undefined, userData: bigint | number): SensorId {
    return invoke("scree_add_sensor", calls.scree_add_sensor, [this, shape, filter, userData]) as SensorId;
  }
  removeSensor(sensor: SensorId): void {
    invoke("scree_remove_sensor", calls.scree_remove_sensor, [this, sensor]);
  }
  /** Lists the sensors, in order of id. */
  listSensors(): SensorState[] {
    return invoke("scree_list_sensors", calls.scree_list_sensors, [this]) as SensorState[];
  }
  /** Lists what has entered a sensor and not left it. */
  listInside(sensor: SensorId): Overlap[] {
    return invoke("scree_list_inside", calls.scree_list_inside, [this, sensor]) as Overlap[];
  }
  /** Lists the events of the last step and of the edits before it, by kind. */
  listEvents(): Event[] {
    return invoke("scree_list_events", calls.scree_list_events, [this]) as Event[];
  }
  /** Turns reaction events on or off for a pair of materials. Pass one material twice to hear of its burning up, melting, freezing and decay too. */
  listen(first: Material, second: Material, wanted: boolean): void {
    invoke("scree_listen", calls.scree_listen, [this, first, second, wanted]);
  }
  /** Gives the parts of `view` that may look different since the last call. Valid until the next. */
  takeDirtyRects(view: Rect): Rect[] {
    return invoke("scree_take_dirty_rects", calls.scree_take_dirty_rects, [this, view]) as Rect[];
  }
  listParticles(): ParticleState[] {
    return invoke("scree_list_particles", calls.scree_list_particles, [this]) as ParticleState[];
  }
  /** The cost grows with what has changed since the last snapshot. It may outlive the world. */
  snapshot(): Snapshot {
    return invoke("scree_snapshot_take", calls.scree_snapshot_take, [this]) as Snapshot;
  }
  /** Ids that were given out after the snapshot will be given out again. A stream's world accepts only its own snapshots, from its last `rollback_ticks` or since something last froze or thawed. */
  restore(snapshot: Snapshot): void {
    invoke("scree_snapshot_restore", calls.scree_snapshot_restore, [this, snapshot]);
  }
  /** The file is replaced whole or not at all. */
  save(file: string): void {
    invoke("scree_save", calls.scree_save, [this, file]);
  }
  /** Gives the bytes of a save, which are valid until the next such call on this world. */
  encodeSave(): Uint8Array {
    return invoke("scree_encode_save", calls.scree_encode_save, [this]) as Uint8Array;
  }
  static decodeSave(bytes: Uint8Array, execution?: Execution): World {
    return invoke("scree_decode_save", calls.scree_decode_save, [bytes, execution]) as World;
  }
  /** A game's own state, which saves and commits keep with the world. It is no part of a hash, a snapshot or a recording. */
  setGameData(bytes: Uint8Array): void {
    invoke("scree_set_game_data", calls.scree_set_game_data, [this, bytes]);
  }
  /** The bytes are valid until they are next set. */
  getGameData(): Uint8Array {
    return invoke("scree_get_game_data", calls.scree_get_game_data, [this]) as Uint8Array;
  }
  /** Records every later call that changes the world, and its hash once every `ticks_per_hash` ticks. Refuses a stream's world. */
  startRecording(ticksPerHash: number): void {
    invoke("scree_start_recording", calls.scree_start_recording, [this, ticksPerHash]);
  }
  /** Writes a file for `scree replay`, and goes on recording. */
  saveRecording(file: string): void {
    invoke("scree_save_recording", calls.scree_save_recording, [this, file]);
  }
  stopRecording(): void {
    invoke("scree_stop_recording", calls.scree_stop_recording, [this]);
  }
}
Handle.classes.set("scree_world", { make: World, end: "scree_world_destroy" });
export class Snapshot extends Handle {
}
Handle.classes.set("scree_snapshot", { make: Snapshot, end: "scree_snapshot_destroy" });
export class Stream extends Handle {
  /** Opens a store at its last commit, or starts a new world in it. Refuses one that is in use, damaged, or of another generator. */
  static open(def?: StreamDef): Stream {
    return invoke("scree_stream_open", calls.scree_stream_open, [def]) as Stream;
  }
  /** Gives the running part of the world. Step it with scree_step(). */
  world(): World {
    return invoke("scree_stream_world", calls.scree_stream_world, [this]) as World;
  }
  /** Sets the areas to simulate. If a chunk cannot be read, it fails but the others still run. */
  setAreas(areas: readonly Rect[]): void {
    invoke("scree_stream_set_areas", calls.scree_stream_set_areas, [this, areas]);
  }
  /** Lists the areas that were last set, or else those of the commit that was opened. */
  listAreas(): Rect[] {
    return invoke("scree_stream_list_areas", calls.scree_stream_list_areas, [this]) as Rect[];
  }
  /** Lists what has come and gone in the last step and since the one before it, in order. */
  listEvents(): StreamEvent[] {
    return invoke("scree_stream_list_events", calls.scree_stream_list_events, [this]) as StreamEvent[];
  }
  /** Whether no cell of a rectangle is frozen. */
  runs(cells: Rect): boolean {
    return invoke("scree_stream_runs", calls.scree_stream_runs, [this, cells]) as boolean;
  }
  /** Saves the world. Without `wait` it does so in the background, and scree_stream_get_state() gives the result. */
  commit(wait: boolean): void {
    invoke("scree_stream_commit", calls.scree_stream_commit, [this, wait]);
  }
  getState(): StreamState {
    return invoke("scree_stream_get_state", calls.scree_stream_get_state, [this]) as StreamState;
  }
  /** Like scree_set_game_data() on its world. */
  setGameData(bytes: Uint8Array): void {
    invoke("scree_stream_set_game_data", calls.scree_stream_set_game_data, [this, bytes]);
  }
  /** The bytes are valid until they are next set. */
  getGameData(): Uint8Array {
    return invoke("scree_stream_get_game_data", calls.scree_stream_get_game_data, [this]) as Uint8Array;
  }
}
Handle.classes.set("scree_stream", { make: Stream, end: "scree_stream_close" });
export class Library {
  /** Gives the built-in caves, whose `fill` a game's own may call first. */
  static caveGenerator(): Generator {
    return invoke("scree_cave_generator", calls.scree_cave_generator, []) as Generator;
  }
  /** Copies a store at its last commit to `backup`, which is replaced whole or not at all. A stream may have the store open, in this process or another. Any thread may call this. */
  static backUpStore(file: string, backup: string): void {
    invoke("scree_back_up_store", calls.scree_back_up_store, [file, backup]);
  }
}
