// The world that is being played, its clock and its undo.
import { type Rect, TICKS_PER_SECOND, type Vec2, World } from "../src/index.js";
import { viewOf } from "./screen.js";
import type { Stroke } from "./tools.js";

const MOST_UNDOS = 50;

export class Game {
  paused = false;
  view: Rect;
  /** Saves from before each edit and each change of world. */
  readonly undos: Uint8Array[] = [];
  private stroke?: Stroke;
  /** In ticks. */
  private behind = 0;

  constructor(
    public world: World,
    private readonly onWorld: () => void,
  ) {
    this.view = viewOf(world);
  }

  replace(world: World): void {
    this.checkpoint(() => true);
    this.adopt(world);
  }

  undo(): void {
    const bytes = this.undos.pop();
    if (bytes) this.adopt(World.decodeSave(bytes));
  }

  /** `begin` returns nothing if it has done nothing. */
  press(begin: () => Stroke | undefined): void {
    this.checkpoint(() => (this.stroke = begin()) !== undefined);
  }

  release(): void {
    this.stroke?.end?.();
    this.stroke = undefined;
  }

  /** Whether the world may hold a joint that is only the pointer's. */
  get holding(): boolean {
    return this.stroke?.end !== undefined;
  }

  advance(seconds: number, pointer: Vec2): void {
    this.stroke?.hold?.(pointer);
    // A slow machine plays slowly, instead of falling ever further behind.
    this.behind = this.paused ? 0 : Math.min(this.behind + seconds * TICKS_PER_SECOND, 2);
    for (; this.behind >= 0.5; --this.behind) this.world.step();
  }

  private checkpoint(change: () => boolean): void {
    this.release();
    const before = this.world.encodeSave();
    if (change() && this.undos.push(before) > MOST_UNDOS) this.undos.shift();
  }

  private adopt(world: World): void {
    this.release();
    this.world.free();
    this.world = world;
    this.view = viewOf(world);
    this.onWorld();
  }
}
