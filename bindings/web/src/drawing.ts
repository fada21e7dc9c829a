// Drawing into the module's memory, which a page then sees without a copy.
import type { BodyId, Rect, Vec2 } from "./api.g.js";
import { Handle, loadStruct, Scratch, structs } from "./calls.js";
import { allocate, callC, check, module, view } from "./memory.js";

/** Its arrays are views. Use them before the next call of Scree, which may move its memory. */
export interface Picture {
  width: number;
  height: number;
  /** RGBA, row by row, as `new ImageData(pixels, width)` takes it. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
  /** How much light each pixel gives off. It is empty unless it was asked for. */
  glow: Uint8Array;
  /** How much light each cell stops. It too is empty unless it was asked for. */
  opacity: Uint8Array;
}

export interface RenderOptions {
  glow?: boolean;
  opacity?: boolean;
  skipBodies?: boolean;
  skipParticles?: boolean;
}

/** The point p of the picture lies in the world at position + rotate(p - centre, angle). */
export interface BodyPicture extends Picture {
  centre: Vec2;
  origin: Vec2;
}

/** The addresses of a picture's arrays, or 0. */
type Planes = Record<"pixels" | "glow" | "opacity", number>;

function pictureOf(width: number, height: number, { pixels, glow, opacity }: Planes): Picture {
  const heap = module().HEAPU8;
  const plane = (at: number) => heap.subarray(at, at && at + width * height);
  const colors = new Uint8ClampedArray(heap.buffer, pixels, 4 * width * height);
  return { width, height, pixels: colors, glow: plane(glow), opacity: plane(opacity) };
}

export class Drawable extends Handle {
  private capacity = 0;

  /** Draws one pixel to a cell. Empty cells are transparent. */
  render(rect: Rect, { glow, opacity, ...skipped }: RenderOptions = {}): Picture {
    const scratch = new Scratch();
    try {
      const cells = scratch.struct("scree_rect", rect);
      const [width, height] = [Math.floor(rect.width), Math.floor(rect.height)];
      const start = this.reserve(Math.max(width, 0) * Math.max(height, 0));
      const planes = {
        pixels: start,
        glow: glow ? start + 4 * this.capacity : 0,
        opacity: opacity ? start + 5 * this.capacity : 0,
      };
      const canvas = scratch.struct("scree_canvas", skipped);
      const words: Record<string, number> = { ...planes, capacity: this.capacity };
      for (const { name, offset = 0 } of structs.get("scree_canvas")?.fields ?? []) {
        if (name in words) view().setUint32(canvas + offset, words[name] ?? 0, true);
      }
      check(callC("scree_render", this.handle, cells, canvas));
      return pictureOf(width, height, planes);
    } finally {
      scratch.free();
    }
  }

  /** A body's pixels without its rotation. */
  renderBody(body: BodyId): BodyPicture {
    const scratch = new Scratch();
    try {
      const out = scratch.take("scree_body_picture");
      check(callC("scree_render_body", this.handle, BigInt(body), out));
      const raw = loadStruct("scree_body_picture", out) as Omit<BodyPicture, keyof Planes> & Planes;
      return { ...raw, ...pictureOf(raw.width, raw.height, { ...raw, opacity: 0 }) };
    } finally {
      scratch.free();
    }
  }

  /** Returns memory for the colour, the glow and the opacity of some pixels. */
  private reserve(pixels: number): number {
    if (pixels > this.capacity || this.blocks.length === 0) {
      for (const old of this.blocks.splice(0, 1, allocate(6 * pixels))) callC("free", old);
      this.capacity = pixels;
    }
    return this.blocks[0] ?? 0;
  }
}
