// Prints the mean tick of a save under Node, in ms: node bench/web.mjs MODULE SAVE TICKS
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, save, ticks] = process.argv.slice(2);
const scree = await (await import(pathToFileURL(module))).default();
const check = (status) => {
    if (status !== 0) throw new Error(scree.UTF8ToString(scree._scree_last_error()));
};
scree.FS.writeFile("/start.scree", readFileSync(save));
const out = scree._malloc(4);

// The first runs give Node time to compile the module fully.
let best = Infinity;
for (let run = 0; run < 5; ++run) {
    check(scree._scree_world_load(scree.stringToNewUTF8("/start.scree"), 0, out));
    const world = scree.HEAPU32[out / 4];
    const start = performance.now();
    for (let tick = 0; tick < Number(ticks); ++tick) check(scree._scree_step(world));
    best = Math.min(best, (performance.now() - start) / Number(ticks));
    check(scree._scree_world_destroy(world));
}
console.log(best.toPrecision(3));
