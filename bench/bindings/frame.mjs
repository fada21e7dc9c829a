// The frame of frame.c, through the npm package, and then through the same module's C API, which
// leaves out only the package's own work. The two take turns.
import { Scratch } from "../../bindings/web/dist/src/calls.js";
import { init, module, rect, World } from "../../bindings/web/dist/src/index.js";

await init();
const [width, height] = process.argv.slice(2).map(Number);
const view = { x: 0, y: 0, width, height };

function packagedFrame(world) {
  world.step();
  world.render(view);
  world.listEvents();
}

function makeRawFrame() {
  const [scree, memory, mostEvents] = [module(), new Scratch(), 4096];
  const [cells, canvas] = [memory.struct("scree_rect", view), memory.take("scree_canvas")];
  const [events, count] = [memory.take("scree_event", mostEvents), memory.take("size_t")];
  const pixels = memory.take("scree_color", width * height);
  // The fields after `size` are `pixels`, `glow` and `capacity`.
  scree.HEAPU32.set([pixels, 0, width * height], canvas / 4 + 1);
  return ({ handle }) => {
    const status =
      scree._scree_step(handle) ||
      scree._scree_render(handle, cells, canvas) ||
      scree._scree_list_events(handle, events, mostEvents, count);
    if (status !== 0) throw new Error(scree.UTF8ToString(scree._scree_last_error()));
  };
}

const frames = [packagedFrame, makeRawFrame()];
const least = frames.map(() => new Array(200).fill(Infinity));
for (let run = 0; run < 20; ++run) {
  const [frame, times] = [frames[run % 2], least[run % 2]];
  const world = World.create({ bounds: view });
  world.place(rect(0, 20, width / 2, height / 3), { material: "sand" });
  for (let index = 0; index < 20; ++index) world.addBody(rect(15 * index, 0, 10, 10), { material: "wood" });
  for (let tick = 0; tick < times.length; ++tick) {
    const start = performance.now();
    frame(world);
    times[tick] = Math.min(times[tick], performance.now() - start);
  }
  world.free();
}
const [packaged, raw] = least.map((times) => (times.reduce((sum, each) => sum + each) / times.length).toFixed(3));
console.log(`${packaged}, without the package ${raw}`);
