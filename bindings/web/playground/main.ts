// Joins the page's controls to the game.
import { builtinScenes, init, World } from "../src/index.js";
import { Game } from "./game.js";
import { download, earlierWorlds, linkTo, openFile, recall, remember, setAside, takeLinked } from "./keeping.js";
import { causeOf, choices, element, say, titled } from "./page.js";
import { draw } from "./screen.js";
import { tools } from "./tools.js";

const FIRST_MATERIALS = ["sand", "water", "fire", "lava", "oil", "gunpowder", "stone", "wood"];
const SECONDS_PER_SAVE = 5;

function attempt<T>(what: string, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    say(`Cannot ${what}: ${causeOf(error)}`);
    return undefined;
  }
}

await init().catch((error: unknown) => {
  say(`Cannot load the engine: ${causeOf(error)}`);
  throw error;
});
say("Drag to pour sand. Try the other tools and scenes too.");

const canvas = element("world", HTMLCanvasElement);
const ring = element("pointer", HTMLElement);
const scenes = element("scene", HTMLSelectElement);
const mode = element("view", HTMLSelectElement);
const size = element("size", HTMLInputElement);
const file = element("file", HTMLInputElement);
const pause = element("pause", HTMLButtonElement);
const undo = element("undo", HTMLButtonElement);

const chosen = { tool: "paint", material: "sand" };
/** As shares of the view. */
const pointer = { x: 0.5, y: 0.3 };
const recalled = attempt("open your last world", recall);
/** Whether the world may hold the player's work, and whether some of that is not yet stored. */
const work = { any: recalled !== undefined, unstored: false };
const game = new Game(recalled ?? World.loadBuiltin("showcase"), showWorld);
const toolButtons = choices("tools", Object.keys(tools), (name) => (chosen.tool = name));
toolButtons[0]?.click();

function showWorld(): void {
  const { world, view } = game;
  element("stage", HTMLElement).style.setProperty("--ratio", String(view.width / view.height));
  const place = (name: string) => FIRST_MATERIALS.indexOf(name) + 1 || FIRST_MATERIALS.length + 1;
  const materials = Array.from({ length: world.getState().materials - 1 }, (_, index) =>
    world.getMaterial(index + 1),
  ).sort((a, b) => place(a.name) - place(b.name));
  const names = materials.map((each) => each.name);
  if (!names.includes(chosen.material)) chosen.material = names[0] ?? "empty";
  const buttons = choices("palette", names, (name) => {
    chosen.material = name;
    if (chosen.tool !== "crate" && chosen.tool !== "ball") toolButtons[0]?.click();
  });
  materials.forEach(({ name, color }, index) => {
    buttons[index]?.style.setProperty("--swatch", `rgb(${[color.r, color.g, color.b].join(" ")})`);
    buttons[index]?.setAttribute("aria-pressed", String(name === chosen.material));
  });
}

function replace(what: string, load: () => World | undefined): void {
  const world = attempt(`open ${what}`, load);
  if (!world) return;
  say(work.any ? "Your world from before is under Scenes." : "");
  game.release();
  attempt("keep your world, though Undo brings it back", () => {
    if (work.any) setAside(game.world);
  });
  game.replace(world);
  Object.assign(work, { any: false, unstored: true });
  listScenes();
}

function emptyWorld(): World {
  const { clientWidth, clientHeight } = element("stage", HTMLElement).parentElement ?? canvas;
  const scale = Math.max(Math.sqrt((clientWidth * clientHeight) / 90000), 1.5);
  const [width, height] = [clientWidth / scale, clientHeight / scale];
  return World.create({ bounds: { x: 0, y: 0, width, height } });
}

function pointedCell() {
  const { x, y, width, height } = game.view;
  return { x: x + pointer.x * width, y: y + pointer.y * height };
}

function press(tool: string): void {
  const { world } = game;
  const brush = { material: world.findMaterial(chosen.material), radius: size.valueAsNumber };
  work.any = work.unstored = true;
  attempt("do that", () => {
    game.press(() => tools[tool]?.(world, pointedCell(), brush));
  });
}

function point(x: number, y: number): void {
  pointer.x = Math.min(Math.max(x, 0), 0.999);
  pointer.y = Math.min(Math.max(y, 0), 0.999);
  ring.hidden = false;
}

function keep(): void {
  if (game.holding) return;
  attempt("keep this world for your next visit", () => {
    remember(game.world, work.unstored);
    work.unstored = false;
  });
}

function follow(event: PointerEvent): void {
  const box = canvas.getBoundingClientRect();
  if (event.isPrimary) point((event.x - box.x) / box.width, (event.y - box.y) / box.height);
}

canvas.onpointermove = follow;
canvas.onpointerdown = (event) => {
  if (!event.isPrimary) return;
  canvas.setPointerCapture(event.pointerId);
  follow(event);
  press(event.button === 2 ? "erase" : chosen.tool);
};
canvas.onpointerup = canvas.onpointercancel = canvas.onblur = () => {
  game.release();
};
canvas.onpointerleave = () => (ring.hidden = true);
canvas.oncontextmenu = () => false;
canvas.onkeydown = (event) => {
  const step = (key: string) => (event.key === `Arrow${key}` ? 0.015 : 0);
  if (event.key.startsWith("Arrow")) {
    point(pointer.x + step("Right") - step("Left"), pointer.y + step("Down") - step("Up"));
  } else if (event.key === "Enter") {
    if (!event.repeat) press(chosen.tool);
  } else {
    return;
  }
  event.preventDefault();
};
canvas.onkeyup = (event) => {
  if (event.key === "Enter") game.release();
};
document.onkeydown = ({ key, target, repeat, ctrlKey, metaKey }) => {
  if (repeat || target instanceof HTMLSelectElement) return;
  if (key === " " && !(target instanceof HTMLButtonElement)) pause.click();
  if (key === "z") undo.click();
  if (/^\d$/.test(key) && !ctrlKey && !metaKey) toolButtons[Number(key) - 1]?.click();
};

function listScenes(): void {
  const loaders = new Map([["empty", emptyWorld]]);
  attempt("list your earlier worlds", earlierWorlds)?.forEach((load, index) => {
    loaders.set(`your earlier world ${String(index + 1)}`, load);
  });
  for (const name of builtinScenes) loaders.set(name, () => World.loadBuiltin(name));
  scenes.length = 1;
  scenes.append(...[...loaders.keys()].map((name) => new Option(titled(name), name)));
  scenes.onchange = () => {
    const name = scenes.value;
    scenes.value = "";
    replace(name, () => loaders.get(name)?.());
  };
}

pause.onclick = () => {
  game.paused = !game.paused;
  pause.textContent = game.paused ? "Play" : "Pause";
};
undo.onclick = () => {
  game.undo();
  work.any = work.unstored = true;
};
element("save", HTMLButtonElement).onclick = () => {
  download(game.world);
};
element("open", HTMLButtonElement).onclick = () => {
  file.click();
};
file.onchange = async () => {
  const picked = file.files?.[0];
  if (!picked) return;
  try {
    const bytes = new Uint8Array(await picked.arrayBuffer());
    replace("the file", () => openFile(picked.name, bytes));
  } catch (error) {
    say(`Cannot read ${picked.name}: ${causeOf(error)}`);
  }
  file.value = "";
};
element("share", HTMLButtonElement).onclick = async () => {
  const link = attempt("share this world", () => linkTo(game.world));
  if (!link) return;
  try {
    await navigator.clipboard.writeText(link);
    say("A link to this world is on the clipboard.");
  } catch {
    prompt("Copy this link:", link);
  }
};
window.onhashchange = () => {
  replace("the link", takeLinked);
};
document.onvisibilitychange = window.onpagehide = () => {
  game.release();
  keep();
};
setInterval(keep, 1000 * SECONDS_PER_SAVE);

let before = performance.now();

function frame(now: number): void {
  requestAnimationFrame(frame);
  attempt("go on", () => {
    game.advance(Math.max(now - before, 0) / 1000, pointedCell());
    draw(game.world, game.view, mode.value);
  });
  before = now;
  undo.disabled = game.undos.length === 0;
  const percent = (share: number) => `${String(100 * share)}%`;
  const width = percent((2 * size.valueAsNumber + 1) / game.view.width);
  Object.assign(ring.style, { left: percent(pointer.x), top: percent(pointer.y), width });
}

showWorld();
listScenes();
replace("the link", takeLinked);
requestAnimationFrame(frame);
