// Worlds in files, in links and in the browser's storage.
import { module, World } from "../src/index.js";

const KEY = "scree.world";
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

export function remember(world: World): void {
  localStorage.setItem(KEY, toText(world.encodeSave()));
}

/** A world that does not open is set aside, where the next one will not overwrite it. */
export function recall(): World | undefined {
  const text = localStorage.getItem(KEY);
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
