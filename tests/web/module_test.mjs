// Uses the module as a page would. Its arguments are the module and the pinned hashes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, pinned] = process.argv.slice(2);
const scree = await (await import(pathToFileURL(module))).default();
const out = scree._malloc(16);

const open = (name) => scree._scree_world_load_builtin(scree.stringToNewUTF8(name), 0, out);
assert.notEqual(open("bots"), 0);
assert.match(scree.UTF8ToString(scree._scree_last_error()), /boats/);
assert.equal(open("boats"), 0);
const world = scree.HEAPU32[out / 4];

for (let tick = 0; tick < 300; ++tick) assert.equal(scree._scree_step(world), 0);
assert.equal(scree._scree_hash(world, out), 0);
const hash = new DataView(scree.HEAPU8.buffer).getBigUint64(out, true);
assert.ok(readFileSync(pinned, "utf8").includes(`${hash.toString(16).padStart(16, "0")} boats`));

// A struct that C takes by value is passed by its address.
const [width, height] = [200, 150];
const pixels = scree._malloc(4 * width * height);
scree.HEAP32.set([0, 0, width, height], out / 4);
const canvas = scree._malloc(24);
scree.HEAPU32.set([24, pixels, 0, width * height, 0, 0], canvas / 4);
assert.equal(scree._scree_render(world, out, canvas), 0);
const colors = new Set(scree.HEAPU32.subarray(pixels / 4, pixels / 4 + width * height));
assert.ok(colors.size > 10);
