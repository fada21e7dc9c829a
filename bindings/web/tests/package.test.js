import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import * as scree from "../dist/src/index.js";
import { pinnedHash, read, root, serve } from "./support.js";

const { disc, rect, stencil, World } = scree;
await scree.init();

const room = () => World.create({ bounds: { x: 0, y: 0, width: 200, height: 100 } });

function run(world, ticks) {
  for (; ticks > 0; --ticks) world.step();
  return world;
}

test("every call of the engine is exported and used", () => {
  const library = read("bindings/web/src/api.g.ts") + read("bindings/web/src/drawing.ts");
  const calls = [...read("include/scree/scree.h").matchAll(/SCREE_API scree_status (\w+)/g)];
  assert.ok(calls.length > 100);
  for (const [, name] of calls) assert.ok(scree.module()[`_${name}`] && library.includes(`"${name}"`), name);
});

test("the showcase has its pinned hash", () => {
  const hash = run(World.loadBuiltin("showcase"), 300).hash();
  assert.equal(hash.toString(16).padStart(16, "0"), pinnedHash("showcase"));
});

test("a character lands, digs and is listed", () => {
  const world = room();
  world.place(rect(0, 60, 200, 40), { material: "stone" });
  const hero = world.addCharacter({ position: { x: 50, y: 30 }, userData: 2n ** 63n + 1n });
  assert.equal(run(world, 60).getCharacter(hero).position.y, 60);
  assert.equal(world.listCharacters()[0].userData, 2n ** 63n + 1n);
  assert.deepEqual(world.dig(rect(40, 60, 20, 10)), [{ material: world.findMaterial("stone"), cells: 200 }]);
  assert.equal(run(world, 60).getCharacter(hero).position.y, 70);
  assert.deepEqual(world.castRay({ x: 100, y: 0 }, { x: 100, y: 99 }).cell, { x: 100, y: 60 });
});

test("a field sets its flag, and a list its count", () => {
  const world = room();
  assert.equal(world.placeCounted(rect(0, 0, 4, 4), { material: "iron", temperature: 0 }), 16);
  assert.equal(world.placeCounted(rect(0, 0, 8, 4), { material: "wall", over: ["empty"] }), 16);
  assert.deepEqual([...world.readTemperatures({ x: 3, y: 0, width: 2, height: 1 })], [0, 20]);
  const copy = world.readStencil({ x: 0, y: 0, width: 8, height: 4 });
  assert.equal(world.placeCounted(copy), 0);
  assert.equal(world.placeCounted({ ...copy, rect: { ...copy.rect, x: 100 } }), 32);
});

test("getters, partial filters and any typed array are taken as they are meant", () => {
  const world = room();
  const position = Object.create({ x: 40, y: 30 });
  assert.deepEqual(world.getCharacter(world.addCharacter({ position })).position, { x: 40, y: 30 });
  world.place(stencil({ x: 0, y: 9, width: 1, height: 1 }, ["stone"], Uint8ClampedArray.of(1, 2, 3, 255)));
  assert.equal(world.castRay({ x: 0.5, y: 0 }, { x: 0.5, y: 50 }, { filter: { mask: 1 } }).cell.y, 9);
  const stream = scree.Stream.open({ file: "floats.screedb" });
  stream.setGameData(Float32Array.of(1.5));
  assert.equal(new Float32Array(stream.getGameData().buffer)[0], 1.5);
});

test("long lists, names, joints and events", () => {
  const world = room();
  for (let i = 0; i < 40; ++i) world.addBody(rect(5 * i, 10, 4, 6), { material: "iron", name: `bör${i}` });
  const bodies = world.listBodies();
  assert.equal(bodies[39].name, "bör39");
  const rope = world.addJoint({ kind: scree.JointKind.Rope, first: bodies[0].id, at: { x: 2, y: 0 }, length: 30 });
  const events = Array.from({ length: 90 }, () => run(world, 1).listEvents()).flat();
  assert.ok(events.filter((each) => each.kind === scree.EventKind.Impact).length >= 39);
  assert.ok(Math.abs(world.getJoint(rope).travel - 30) < 0.2);
});

test("a picture is a view of the module's memory", () => {
  const world = room();
  world.place(stencil({ x: 0, y: 0, width: 1, height: 1 }, ["stone"], Uint8Array.of(1, 2, 3, 255)));
  const { pixels, opacity } = world.render({ x: 0, y: 0, width: 2, height: 1 }, { opacity: true });
  assert.deepEqual([...pixels, ...opacity], [1, 2, 3, 255, 0, 0, 0, 0, 255, 0]);
  assert.equal(pixels.buffer, scree.module().HEAPU8.buffer);
  assert.equal(world.renderBody(world.addBody(rect(9, 9, 6, 5), { material: "wood" })).pixels.length, 4 * 30);
});

test("saves and snapshots go on alike, and what is freed is used again", () => {
  const world = run(World.loadBuiltin("boats"), 20);
  const [copy, moment] = [World.decodeSave(world.encodeSave()), world.snapshot()];
  run(world, 10).restore(moment);
  assert.equal(run(world, 20).hash(), run(copy, 20).hash());
  const before = scree.module().HEAPU8.length;
  for (let round = 0; round < 100; ++round) {
    const brief = room();
    brief.render({ x: 0, y: 0, width: 1000, height: 500 });
    brief.free();
  }
  assert.ok(scree.module().HEAPU8.length - before < 30e6);
});

test("a stream is committed, closed and opened again", () => {
  const def = { file: "cave.screedb", generator: scree.Library.caveGenerator() };
  const stream = scree.Stream.open(def);
  stream.setAreas([{ x: 0, y: 0, width: 100, height: 100 }]);
  const world = run(stream.world(), 1);
  assert.equal(stream.listEvents()[0].kind, scree.StreamEventKind.Thawed);
  stream.setGameData(Uint8Array.of(1, 0, 2));
  stream.commit(true);
  stream.free();
  assert.throws(() => world.step(), scree.ScreeError);
  assert.deepEqual([...scree.Stream.open(def).getGameData()], [1, 0, 2]);
});

test("a mistake is an exception that names its cause, and changes nothing", () => {
  const world = room();
  const [before, shape] = [world.hash(), rect(0, 0, 5, 5)];
  assert.throws(() => world.place(shape, { materal: "sand" }), /no field 'materal'/);
  assert.throws(() => world.place(shape, { material: "snad" }), { name: "ScreeError", message: /snad/ });
  assert.throws(() => world.place(shape, { material: 65537 }), /'material' is out of range/);
  assert.throws(() => world.dig(disc(NaN, 0, 3)), /'x' is out of range/);
  assert.throws(() => world.render({ x: 0, y: 0, width: 1e6, height: 1e6 }), RangeError);
  assert.throws(() => World.decodeSave(new Uint8Array(50)), scree.ScreeError);
  assert.equal(world.hash(), before);
  world.free();
  world.free();
  assert.throws(() => world.step(), scree.ScreeError);
});

test("the packed file is under 1,600 KB, and the manual's page works from it in Node and through Vite", async (t) => {
  const packed = `${root}build/web/scree-${JSON.parse(read("bindings/web/package.json")).version}.tgz`;
  assert.ok(statSync(packed).size <= 1600 * 1024, `it has ${statSync(packed).size} bytes`);
  const game = mkdtempSync(join(tmpdir(), "scree-"));
  t.after(() => rmSync(game, { recursive: true }));
  const inGame = (program, ...options) => execFileSync(program, options, { cwd: game, encoding: "utf8" });
  writeFileSync(join(game, "package.json"), '{ "type": "module" }');
  inGame("npm", "install", "--offline", "--no-audit", packed);
  const script = 'import { init, World } from "scree"; await init(); console.log(World.create().getState().tick)';
  assert.equal(inGame("node", "--input-type=module", "--eval", script), "0\n");

  const listing = (language) => read("docs/web.md").match(`\`\`\`${language}\n([^\`]*)`)[1];
  writeFileSync(join(game, "index.html"), listing("html"));
  writeFileSync(join(game, "main.ts"), listing("ts"));
  inGame(`${root}bindings/web/node_modules/.bin/tsc`, "--noEmit", "--strict", "--module", "nodenext", "main.ts");
  await build({ configFile: false, root: game, logLevel: "error" });
  const site = await serve(join(game, "dist"));
  t.after(site.close);
  const page = await site.browser.newPage();
  await page.goto(site.address);
  await page.waitForFunction(() => document.querySelector("canvas").getContext("2d").getImageData(160, 107, 1, 1).data[0] === 255);
});
