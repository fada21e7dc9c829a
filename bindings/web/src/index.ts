// Scree for the browser and for Node (docs/web.md).
import { type Material, type Rect, type Shape, ShapeKind } from "./api.g.js";

export * from "./api.g.js";
export type { BodyPicture, Picture, RenderOptions } from "./drawing.js";
export { init, module, ScreeError } from "./memory.js";

export function rect(x: number, y: number, width: number, height: number): Shape {
  return { rect: { x, y, width, height } };
}

export function disc(x: number, y: number, radius: number): Shape {
  return { kind: ShapeKind.Disc, at: { x, y }, radius };
}

export function line(x1: number, y1: number, x2: number, y2: number, radius = 0): Shape {
  return { kind: ShapeKind.Line, at: { x: x1, y: y1 }, to: { x: x2, y: y2 }, radius };
}

/** `materials` has an entry for each cell of the rectangle, row by row, and `art` four bytes. */
export function stencil(cells: Rect, materials: ArrayLike<Material>, art?: Uint8Array | Uint8ClampedArray): Shape {
  return { kind: ShapeKind.Stencil, rect: cells, materials, art };
}
