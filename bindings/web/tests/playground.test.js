import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { root, serve } from "./support.js";

const site = await serve(`${root}build/web/site`);
after(site.close);

const desktop = { viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"] };
const phone = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** A page that must raise no error, and ask nothing of another host. */
async function open(t, options, address = site.address) {
  const context = await site.browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (each) => each.url().includes(site.address) || faults.push(each.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.getByRole("button", { name: "Sand", exact: true }).waitFor();
  return page;
}

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** How many cells show, and their mean place as shares of the view. */
const look = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 2; ++frame) await new Promise(requestAnimationFrame);
    const canvas = document.getElementById("world");
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const found = { cells: 0, x: 0, red: 0 };
    for (let cell = 0; cell < width * height; ++cell) {
      if (data[4 * cell + 3] === 0) continue;
      found.cells += 1;
      found.x += (cell % width) / width;
      found.red += data[4 * cell];
    }
    return { ...found, x: found.x / found.cells };
  });

async function at(page, x, y) {
  const box = await page.locator("#world").boundingBox();
  return [box.x + x * box.width, box.y + y * box.height];
}

async function emptyAndPaused(t, options) {
  const page = await open(t, options);
  await page.getByLabel("Scene").selectOption("empty");
  await click(page, "Pause");
  assert.equal((await look(page)).cells, 0);
  return page;
}

for (const [name, options] of Object.entries({ desktop, phone })) {
  test(`on a ${name} it opens on a running scene that fits, with each view`, async (t) => {
    const page = await open(t, options);
    const first = await look(page);
    assert.ok(first.cells > 10000);
    assert.notDeepEqual(await look(page), first);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width);
    await page.screenshot({ path: `${root}build/web/${name}.png` });
    await click(page, "Pause");
    const reds = new Set();
    for (const view of ["normal", "heat", "pressure"]) {
      await page.getByLabel("View").selectOption(view);
      reds.add((await look(page)).red);
    }
    assert.equal(reds.size, 3);
  });
}

test("a finger paints, erases and blasts, and undo takes each back", async (t) => {
  const page = await emptyAndPaused(t, phone);
  const tap = async (tool) => {
    await click(page, tool);
    await page.touchscreen.tap(...(await at(page, 0.5, 0.5)));
    return (await look(page)).cells;
  };
  const painted = await tap("Stone");
  assert.ok(painted > 50);
  assert.equal(await tap("Erase"), 0);
  await click(page, "Undo");
  assert.notEqual(await tap("Blast"), painted);
  await click(page, "Undo");
  assert.equal((await look(page)).cells, painted);
});

test("a crate is dropped, and dragged", async (t) => {
  const page = await emptyAndPaused(t, desktop);
  await click(page, "Crate");
  await page.mouse.click(...(await at(page, 0.2, 0.5)));
  await click(page, "Throw");
  await page.mouse.move(...(await at(page, 0.2, 0.5)));
  await page.mouse.down();
  await page.keyboard.press("Space");
  await page.mouse.move(...(await at(page, 0.7, 0.5)));
  for (let tries = 0; (await look(page)).x < 0.6; ++tries) assert.ok(tries < 300);
});

test("the keyboard alone paints and undoes", async (t) => {
  const page = await emptyAndPaused(t, desktop);
  await page.locator("#world").focus();
  for (let step = 0; step < 10; ++step) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  assert.ok(Math.abs((await look(page)).x - 0.65) < 0.01);
  await page.keyboard.press("z");
  assert.equal((await look(page)).cells, 0);
});

test("a world survives a reload, a file and a link, and damage to those loses nothing", async (t) => {
  const page = await emptyAndPaused(t, desktop);
  await click(page, "Wall");
  await page.mouse.click(...(await at(page, 0.3, 0.5)));
  const drawn = await look(page);
  await page.reload();
  await page.getByRole("button", { name: "Sand", exact: true }).waitFor();
  assert.deepEqual(await look(page), drawn);

  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save")]);
  const saved = readFileSync(await download.path());
  await click(page, "Share");
  await page.getByText("on the clipboard").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(await look(await open(t, desktop, link)), drawn);

  const pick = (name, buffer) => page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer });
  await pick("<b>half.scree", saved.subarray(0, saved.length / 2));
  await page.getByText("Cannot open the file: <b>half.scree").waitFor();
  await page.goto(link.slice(0, -40));
  await page.getByText("Cannot open the link").waitFor();
  assert.deepEqual(await look(page), drawn);

  await pick("mine.toml", Buffer.from('[world]\nsize = [50, 50]\n[materials."<i>ore"]\nstate = "powder"\n'));
  await page.getByText("<i>ore").waitFor();
  await pick("world.scree", saved);
  await page.getByText("<i>ore").waitFor({ state: "detached" });
  assert.deepEqual(await look(page), drawn);
});

test("neither a scene nor an old tab costs the player a world", async (t) => {
  const old = await emptyAndPaused(t, desktop);
  const page = await old.context().newPage();
  await page.goto(site.address);
  await click(page, "Wall");
  await page.getByLabel("Scene").selectOption("empty");
  await page.mouse.click(...(await at(page, 0.3, 0.5)));
  const drawn = await look(page);
  await page.getByLabel("Scene").selectOption("silo");
  await page.reload();
  await old.reload();
  await old.getByLabel("Scene").selectOption("your earlier world 1");
  const isDrawn = async () => (await look(old)).x === drawn.x;
  for (let number = 2; !(await isDrawn()); ++number) {
    await old.getByLabel("Scene").selectOption(`your earlier world ${number}`);
  }
  assert.deepEqual(await look(old), drawn);
});
