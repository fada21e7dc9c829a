// The WebAssembly module, and numbers in its memory.
import load, { type Module } from "./scree.mjs";

let loading: Promise<Module> | undefined;
let loaded: Module | undefined;

/** Loads the engine. Await it once, before any other call. */
export async function init(): Promise<void> {
  loaded = await (loading ??= load());
}

/** The module itself: the C API with an underscore before each name, and the files in `FS`. */
export function module(): Module {
  if (!loaded) throw new Error("Scree is not loaded yet: await init() first");
  return loaded;
}

/** A call has failed, and has changed nothing unless it says so. */
export class ScreeError extends Error {
  override name = "ScreeError";

  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export function callC(name: string, ...values: (number | bigint)[]): number {
  const found = module()[`_${name}`];
  if (!found) throw new Error(`the module has no ${name}`);
  return found(...values);
}

export function check(status: number): void {
  if (status !== 0) throw new ScreeError(module().UTF8ToString(callC("scree_last_error")), status);
}

/** Memory that is all zeros. */
export function allocate(bytes: number): number {
  const address = bytes < 2 ** 31 ? callC("malloc", Math.max(bytes, 1)) : 0;
  if (address === 0) throw new RangeError(`there is no room for ${String(bytes)} bytes`);
  module().HEAPU8.fill(0, address, address + bytes);
  return address;
}

let cached: DataView | undefined;

/** It is replaced whenever the memory grows. */
export function view(): DataView {
  const { buffer } = module().HEAPU8;
  if (cached?.buffer !== buffer) cached = new DataView(buffer);
  return cached;
}

interface Scalar {
  size: number;
  /** The least whole number, and one more than the greatest. */
  range?: [number, number];
  get(at: number): number | bigint;
  set(at: number, value: number | bigint): void;
}

type Width = "Uint8" | "Uint16" | "Uint32" | "Int32" | "Float32" | "Float64";

function scalar(width: Width, size: number, range?: [number, number]): Scalar {
  const [getter, setter] = [`get${width}`, `set${width}`] as const;
  return {
    size,
    range,
    get: (at) => view()[getter](at, true),
    set: (at, value) => {
      view()[setter](at, Number(value), true);
    },
  };
}

const word = scalar("Uint32", 4, [0, 2 ** 32]);
const byte = scalar("Uint8", 1, [0, 2 ** 8]);
const scalars: Record<string, Scalar> = {
  bool: byte,
  void: byte,
  uint8_t: byte,
  uint16_t: scalar("Uint16", 2, [0, 2 ** 16]),
  int32_t: scalar("Int32", 4, [-(2 ** 31), 2 ** 31]),
  float: scalar("Float32", 4),
  double: scalar("Float64", 8),
  uint64_t: {
    size: 8,
    range: [0, 2 ** 64],
    get: (at) => view().getBigUint64(at, true),
    set: (at, value) => {
      view().setBigUint64(at, BigInt(value), true);
    },
  },
};

/** Pointers, handles and sizes are words. */
export function scalarOf(type: string): Scalar {
  return scalars[type] ?? word;
}
