// The module that Emscripten makes of the C API.
export interface Module {
  [call: `_${string}`]: ((...values: (number | bigint)[]) => number) | undefined;
  HEAPU8: Uint8Array<ArrayBuffer>;
  /** Files in memory, which the calls that take a file's name read and write. */
  FS: {
    readFile(name: string): Uint8Array;
    writeFile(name: string, content: Uint8Array | string): void;
    unlink(name: string): void;
  };
  UTF8ToString(address: number): string;
}

export default function load(): Promise<Module>;
