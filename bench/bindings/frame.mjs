// The frame of frame.c, through the npm package.
import { init, rect, World } from "../../bindings/web/dist/src/index.js";

await init();
const [width, height] = process.argv.slice(2).map(Number);
const view = { x: 0, y: 0, width, height };
let least = Infinity;
for (let run = 0; run < 5; ++run) {
  const world = World.create({ bounds: view });
  world.place(rect(0, 20, width / 2, height / 3), { material: "sand" });
  for (let index = 0; index < 20; ++index) world.addBody(rect(15 * index, 0, 10, 10), { material: "wood" });
  const start = performance.now();
  for (let frame = 0; frame < 200; ++frame) {
    world.step();
    world.render(view);
    world.listEvents();
  }
  least = Math.min(least, (performance.now() - start) / 200);
  world.free();
}
console.log(least.toFixed(3));
