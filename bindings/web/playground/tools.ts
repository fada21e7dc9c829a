// What the pointer does to a world.
import { disc, JointKind, line, rect, State, type Vec2, type World } from "../src/index.js";

export interface Brush {
  material: number;
  radius: number;
}

/** From a press to its release. `hold` is called on every frame. */
export interface Stroke {
  hold?(at: Vec2): void;
  end?(): void;
}

type Tool = (world: World, at: Vec2, brush: Brush) => Stroke | undefined;

const paint: Tool = (world, start, { material, radius }) => {
  let last = start;
  // What can flow is poured only into the air, so that a stream does not eat what it lands on.
  const flows = material !== 0 && world.getMaterial(material).state !== State.Solid;
  const hold = (at: Vec2) => {
    world.place(line(last.x, last.y, at.x, at.y, radius), { material, over: flows ? [0] : [] });
    last = at;
  };
  hold(start);
  return { hold };
};

const grab: Tool = (world, start) => {
  const near = world.listOverlaps(disc(start.x, start.y, 4)).find((each) => each.body !== 0);
  if (!near) return undefined;
  const joint = world.addJoint({ kind: JointKind.Drag, first: near.body, at: start });
  // The body may burn or break while it is held.
  const holds = () => world.listJoints().some((each) => each.id === joint);
  return {
    hold(at) {
      if (holds()) world.setTarget(joint, at);
    },
    end() {
      if (holds()) world.removeJoint(joint);
    },
  };
};

/** A body is of the chosen solid, or else of wood. It is held until the pointer lets go of it. */
function dropper(round: boolean): Tool {
  return (world, at, brush) => {
    const { state, immovable } = world.getMaterial(brush.material);
    const half = brush.radius + 2;
    const shape = round ? disc(at.x, at.y, half) : rect(at.x - half, at.y - half, 2 * half, 2 * half);
    world.addBody(shape, { material: state === State.Solid && !immovable ? brush.material : "wood" });
    return grab(world, at, brush) ?? {};
  };
}

export const tools: Record<string, Tool> = {
  paint,
  erase: (world, at, brush) => paint(world, at, { ...brush, material: 0 }),
  blast(world, at, { radius }) {
    world.explode({ at, radius: 10 + 2 * radius, flame: "fire" });
    return {};
  },
  crate: dropper(false),
  ball: dropper(true),
  throw: grab,
};
