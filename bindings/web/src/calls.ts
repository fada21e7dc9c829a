// Converts values to C and back, by the roles that bindings/generator/headers.py describes.
import { allocate, callC, check, module, scalarOf, view } from "./memory.js";

export interface Slot {
  name: string;
  type: string;
  role: string;
  offset?: number;
  flag?: string;
  count?: string;
  wide?: boolean;
  material?: boolean;
}

interface Struct {
  size: number;
  defaults: string;
  fields: Slot[];
}

export const structs = new Map<string, Struct>();

const SHORT_BUFFER = 4;
/** The C API has no call for the defaults of these. */
const USUAL: Record<string, Record<string, number>> = {
  scree_color: { a: 255 },
  scree_filter: { category: 1, mask: 2 ** 32 - 1 },
};
const collected = new FinalizationRegistry((release: () => void) => {
  release();
});

/** Call free() when you are done with it. If you do not, the garbage collector may in the end. */
export class Handle {
  /** @internal */
  static readonly classes = new Map<string, { make: typeof Handle; end: string }>();
  /** @internal Memory that goes with it. */
  readonly blocks: number[] = [];
  private readonly release: () => void;

  /** @internal A stream's world is destroyed by its `stream`, which it keeps alive. */
  constructor(
    /** For calls of the C API. */
    readonly handle: number,
    end: string,
    readonly stream?: Handle,
  ) {
    this.release = releaser(handle, stream ? "" : end, this.blocks);
    collected.register(this, this.release, this);
  }

  free(): void {
    if (collected.unregister(this)) this.release();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** It is a function of its own so that what it returns does not keep the object alive. */
function releaser(handle: number, end: string, blocks: number[]): () => void {
  return () => {
    for (const block of blocks.splice(0)) callC("free", block);
    if (end) check(callC(end, handle));
  };
}

function sizeOf(type: string): number {
  return structs.get(type)?.size ?? scalarOf(type).size;
}

function offsetOf(struct: Struct, name: string): number {
  return struct.fields.find((field) => field.name === name)?.offset ?? 0;
}

const wordAt = (at: number): number => view().getUint32(at, true);
const setWord = (at: number, value: number): void => {
  view().setUint32(at, value, true);
};

/** One call's arguments in C's memory. */
export class Scratch {
  private readonly blocks: number[] = [];

  constructor(private readonly world?: Handle) {}

  free(): void {
    for (const block of this.blocks) callC("free", block);
  }

  /** An array, in which the first struct has its size. */
  take(type: string, count = 1): number {
    const address = allocate(sizeOf(type) * Math.max(count, 1));
    this.blocks.push(address);
    if (structs.get(type)?.fields[0]?.name === "size") setWord(address, sizeOf(type));
    return address;
  }

  struct(type: string, value: unknown): number {
    const address = this.take(type);
    const defaults = structs.get(type)?.defaults;
    if (defaults) check(callC(defaults, address));
    this.fill(address, type, value);
    return address;
  }

  /** What C takes as an argument, or holds in a field that is no struct. */
  scalar(slot: Slot, value: unknown): number | bigint {
    const refuse = (wanted: string) => new TypeError(`'${slot.name}' must be ${wanted}`);
    const owner = Handle.classes.get(slot.type)?.make;
    if (owner) {
      if (value instanceof owner) return value.handle;
      throw refuse(`a ${owner.name}`);
    }
    if (structs.has(slot.type)) return this.struct(slot.type, value);
    if (slot.type === "char") {
      if (typeof value !== "string" || value.includes("\0")) throw refuse("a text without zeros");
      return this.bytes(new TextEncoder().encode(`${value}\0`));
    }
    if (slot.type === "bool") {
      if (typeof value === "boolean") return Number(value);
      throw refuse("true or false");
    }
    if (slot.material && typeof value === "string" && this.world) {
      const out = this.take(slot.type);
      const name = this.scalar({ ...slot, type: "char" }, value);
      check(callC("scree_find_material", this.world.handle, name, out));
      return scalarOf(slot.type).get(out);
    }
    if (typeof value !== "number" && typeof value !== "bigint") throw refuse("a number");
    const { range, size } = scalarOf(slot.type);
    if (!range) return Number(value);
    if (!(value >= range[0] && value < range[1])) {
      throw new RangeError(`'${slot.name}' is out of range: ${String(value)}`);
    }
    const whole = typeof value === "number" ? Math.floor(value) : value;
    return size === 8 ? BigInt(whole) : Number(whole);
  }

  /** Returns its address and its length. Colours and bytes may come as any typed array. */
  array(slot: Slot, value: unknown): [number, number] {
    const size = sizeOf(slot.type);
    if (ArrayBuffer.isView(value) && (slot.type === "void" || slot.type === "scree_color")) {
      const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      return [this.bytes(bytes), Math.floor(bytes.length / size)];
    }
    if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
      throw new TypeError(`'${slot.name}' must be a list`);
    }
    const items = value as unknown[];
    const address = this.take(slot.type, items.length);
    items.forEach((item, index) => {
      this.store(address + index * size, { ...slot, role: "value" }, item);
    });
    return [address, items.length];
  }

  private bytes(bytes: Uint8Array): number {
    // Taking memory may detach a view of it.
    const own = bytes.buffer === module().HEAPU8.buffer ? bytes.slice() : bytes;
    const address = this.take("uint8_t", own.length);
    module().HEAPU8.set(own, address);
    return address;
  }

  private store(at: number, slot: Slot, value: unknown): void {
    if (slot.role === "value" && structs.has(slot.type)) this.fill(at, slot.type, value);
    else scalarOf(slot.role === "value" ? slot.type : "size_t").set(at, this.scalar(slot, value));
  }

  private fill(address: number, type: string, given: unknown): void {
    const struct = structs.get(type);
    if (!struct || typeof given !== "object" || given === null) {
      throw new TypeError(`a ${type} must be an object`);
    }
    const fields = struct.fields.filter((each) => each.role !== "implied");
    const unknown = Object.keys(given).find((key) => !fields.some((each) => each.name === key));
    if (unknown !== undefined) throw new TypeError(`${type} has no field '${unknown}'`);
    let length: number | undefined;
    for (const slot of fields) {
      const value = (given as Record<string, unknown>)[slot.name] ?? USUAL[type]?.[slot.name];
      if (value === undefined) continue;
      const at = address + (slot.offset ?? 0);
      if (slot.flag) view().setUint8(address + offsetOf(struct, slot.flag), 1);
      if (slot.count) {
        const [items, count] = this.array(slot, value);
        if ((length ??= count) !== count) throw new RangeError(`the lists of a ${type} differ in length`);
        setWord(at, items);
        setWord(address + offsetOf(struct, slot.count), count);
      } else {
        this.store(at, slot, value);
      }
    }
  }
}

/** Copies an array out of C's memory. */
function loadArray(slot: Slot, at: number, count: number): unknown {
  const size = sizeOf(slot.type);
  if (slot.type === "char" || (structs.has(slot.type) && slot.type !== "scree_color")) {
    const item = { ...slot, role: slot.type === "char" ? "text" : "value" };
    return Array.from({ length: count }, (_, index) => load(item, at + index * size));
  }
  const bytes = module().HEAPU8.slice(at, at + count * size);
  if (slot.type === "float") return new Float32Array(bytes.buffer);
  return slot.type === "uint16_t" ? new Uint16Array(bytes.buffer) : bytes;
}

export function loadStruct(type: string, address: number): Record<string, unknown> {
  const made: Record<string, unknown> = {};
  const struct = structs.get(type);
  if (!struct) return made;
  for (const slot of struct.fields) {
    const at = address + (slot.offset ?? 0);
    if (slot.role === "implied") continue;
    if (slot.flag && view().getUint8(address + offsetOf(struct, slot.flag)) === 0) continue;
    if (slot.role !== "array") made[slot.name] = load(slot, at);
    else if (!slot.count) made[slot.name] = wordAt(at);
    else if (wordAt(at) !== 0) {
      made[slot.name] = loadArray(slot, wordAt(at), wordAt(address + offsetOf(struct, slot.count)));
    }
  }
  return made;
}

function load(slot: Slot, at: number): unknown {
  if (slot.type === "char") return module().UTF8ToString(slot.role === "chars" ? at : wordAt(at));
  if (structs.has(slot.type)) return loadStruct(slot.type, at);
  const value = scalarOf(slot.type).get(at);
  if (slot.type === "bool") return value !== 0;
  return slot.wide ? value : Number(value);
}

function list(name: string, slot: Slot, values: (number | bigint)[], scratch: Scratch): unknown {
  const count = scratch.take("size_t");
  for (let capacity = 32; ; capacity = wordAt(count)) {
    const items = scratch.take(slot.type, capacity);
    const status = callC(name, ...values, items, capacity, count);
    if (status === SHORT_BUFFER) continue;
    check(status);
    return loadArray(slot, items, wordAt(count));
  }
}

/** Adds the arguments for an output, and returns a function that reads it after the call. */
function output(slot: Slot, values: (number | bigint)[], scratch: Scratch, self: unknown) {
  if (slot.role === "buffer") {
    const rect = Number(values.at(-1));
    const side = (offset: number) => Math.max(view().getInt32(rect + offset, true), 0);
    const count = side(8) * side(12);
    const items = scratch.take(slot.type, count);
    values.push(items, count);
    return () => loadArray(slot, items, count);
  }
  const out = slot.role === "view" ? scratch.take("size_t", 2) : scratch.take(slot.type);
  values.push(out);
  if (slot.role === "view") {
    values.push(out + 4);
    return () => loadArray(slot, wordAt(out), wordAt(out + 4));
  }
  const owner = Handle.classes.get(slot.type);
  if (!owner) return () => load(slot, out);
  const stream = self instanceof Handle && slot.type === "scree_world" ? self : undefined;
  return () => new owner.make(wordAt(out), owner.end, stream);
}

export function invoke(name: string, slots: readonly Slot[], given: unknown[]): unknown {
  const self = given[0];
  const scratch = new Scratch(slots[0]?.type === "scree_world" ? (self as Handle) : undefined);
  const values: (number | bigint)[] = [];
  let result: (() => unknown) | undefined;
  try {
    for (const slot of slots) {
      if (slot.role === "implied") continue;
      if (slot.role === "list") return list(name, slot, values, scratch);
      if (slot.role === "out" || slot.role === "view" || slot.role === "buffer") {
        result = output(slot, values, scratch, self);
        continue;
      }
      const value = given.shift() ?? (slot.name === "def" ? {} : undefined);
      const nullable = slot.role === "struct" || slot.type === "scree_materials";
      if (slot.role === "array") values.push(...scratch.array(slot, value ?? []));
      else values.push(value === undefined && nullable ? 0 : scratch.scalar(slot, value));
    }
    check(callC(name, ...values));
    return result?.();
  } finally {
    scratch.free();
  }
}
