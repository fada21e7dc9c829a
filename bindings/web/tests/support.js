import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

export const read = (name) => readFileSync(root + name, "utf8");

export const pinnedHash = (scene) => read("tests/hashes/pinned.txt").match(`(\\w+) ${scene}\n`)[1];

/** Serves a folder on a free port of this machine, and starts a browser. */
export async function serve(folder) {
  const server = await preview({
    configFile: false,
    root: folder,
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  const close = () => Promise.all([browser.close(), server.close()]);
  return { browser, address: server.resolvedUrls.local[0], close };
}
