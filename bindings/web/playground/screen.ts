// Draws a world as it looks, or by its heat or its pressure.
import type { Picture, Rect, World } from "../src/index.js";
import { element } from "./page.js";

/** In cells. Of a larger or an endless world, only a corner shows. */
const WIDEST = 1920;
/** Glow is drawn this many times smaller, and the browser blurs it as it stretches it. */
const GLOW_SHRINK = 6;

export function viewOf(world: World): Rect {
  const { x = 0, y = 0, width = 0, height = 0 } = world.getWorldDef().bounds ?? {};
  return { x, y, width: Math.min(width || 480, WIDEST), height: Math.min(height || 270, WIDEST) };
}

function contextOf(id: string, width: number, height: number): CanvasRenderingContext2D {
  const canvas = element(id, HTMLCanvasElement);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw");
  return context;
}

function drawGlow({ width, height, pixels, glow }: Picture): void {
  const light = new ImageData(Math.ceil(width / GLOW_SHRINK), Math.ceil(height / GLOW_SHRINK));
  const { data } = light;
  for (let cell = 0; cell < glow.length; ++cell) {
    const share = (glow[cell] ?? 0) / (255 * GLOW_SHRINK * 4);
    if (share === 0) continue;
    const [x, y] = [(cell % width) / GLOW_SHRINK, cell / width / GLOW_SHRINK];
    const at = 4 * (Math.floor(y) * light.width + Math.floor(x));
    for (let part = 0; part < 3; ++part) {
      data[at + part] = (data[at + part] ?? 0) + (pixels[4 * cell + part] ?? 0) * share * 0.5;
    }
    data[at + 3] = 255;
  }
  contextOf("glow", light.width, light.height).putImageData(light, 0, 0);
}

/** From dark blue through red to pale yellow, as `share` goes from 0 to 1. */
function tint(pixels: Uint8ClampedArray, values: Float32Array, shareOf: (value: number) => number) {
  values.forEach((value, cell) => {
    const share = Math.min(Math.max(shareOf(value), 0), 1);
    pixels[4 * cell] = 40 + 420 * share;
    pixels[4 * cell + 1] = 50 + 200 * share ** 2;
    pixels[4 * cell + 2] = 110 + 600 * share * (share - 0.9);
  });
}

export function draw(world: World, view: Rect, mode: string): void {
  // These come first, since a picture lasts only until the next call.
  const heat = mode === "heat" ? world.readTemperatures(view) : undefined;
  const pressure = mode === "pressure" ? world.readPressures(view) : undefined;
  const picture = world.render(view, { glow: mode === "normal" });
  if (heat) tint(picture.pixels, heat, (celsius) => Math.sqrt(Math.max(celsius - 15, 0) / 1400));
  if (pressure) tint(picture.pixels, pressure, (cells) => Math.sqrt(cells / view.height));
  const image = new ImageData(picture.pixels, view.width);
  contextOf("world", view.width, view.height).putImageData(image, 0, 0);
  drawGlow(picture);
}
