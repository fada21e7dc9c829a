// Worlds in files, in links and in the browser's storage.
import { module, World } from "../src/index.js";

const KEY = "scree.world";
const MOST_EARLIER = 5;
/** In characters, of the five million that a browser gives. */
const ROOM_FOR_EARLIER = 2e6;
/** In characters. Browsers take more, but chat programs cut a longer link short. */
const LONGEST_LINK = 32000;

function toText(bytes: Uint8Array): string {
  const letters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromText(text: string): World {
  if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) throw new Error("it is cut short or damaged");
  const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return World.decodeSave(Uint8Array.from(letters, (letter) => letter.charCodeAt(0)));
}

/** The stored world, as this tab last saw it. */
let seen: string | null = null;

/** Worlds that others have replaced, the newest first. */
export function earlierWorlds(): (() => World)[] {
  return earlierTexts().map((text) => () => fromText(text));
}

function earlierTexts(): string[] {
  return localStorage.getItem(`${KEY}.earlier`)?.split(" ") ?? [];
}

function setTextAside(text: string): void {
  const texts = [...new Set([text, ...earlierTexts()])].slice(0, MOST_EARLIER);
  // The oldest make room, so that the present world always has some.
  while (texts.length > 1 && texts.join().length > ROOM_FOR_EARLIER) texts.pop();
  localStorage.setItem(`${KEY}.earlier`, texts.join(" "));
}

export function setAside(world: World): void {
  setTextAside(toText(world.encodeSave()));
}

/** What another tab has stored is replaced only by an edited world, and is then set aside. */
export function remember(world: World, edited: boolean): void {
  const stored = localStorage.getItem(KEY);
  if (stored !== null && stored !== seen) {
    if (!edited) return;
    setTextAside(stored);
  }
  const text = toText(world.encodeSave());
  localStorage.setItem(KEY, text);
  seen = text;
}

/** A world that does not open is set aside, where the next one will not overwrite it. */
export function recall(): World | undefined {
  const text = (seen = localStorage.getItem(KEY));
  try {
    return text === null ? undefined : fromText(text);
  } catch (error) {
    localStorage.removeItem(KEY);
    localStorage.setItem(`${KEY}.unread`, text ?? "");
    throw error;
  }
}

export function linkTo(world: World): string {
  const link = new URL(`#world=${toText(world.encodeSave())}`, location.href).href;
  if (link.length > LONGEST_LINK) throw new Error("it is too large for a link, so save it as a file");
  return link;
}

/** Takes it out of the address, so that a reload goes on from the stored world. */
export function takeLinked(): World | undefined {
  const text = /^#world=(.*)/.exec(location.hash)?.[1];
  if (text === undefined) return undefined;
  history.replaceState(null, "", location.pathname + location.search);
  return fromText(text);
}

export function download(world: World): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([world.encodeSave().slice()]));
  anchor.download = "world.scree";
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

export function openFile(name: string, bytes: Uint8Array): World {
  // It has its own name, so that an error names it.
  module().FS.writeFile(name, bytes);
  try {
    return World.load(name);
  } finally {
    module().FS.unlink(name);
  }
}
