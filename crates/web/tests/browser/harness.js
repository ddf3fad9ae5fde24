// Serves the built site under a sub-path, and plays it in Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Player } from "./player.js";

/** @import { BrowserContext, BrowserContextOptions } from "playwright-core" */

const SITE =
  process.env.NINEFOLD_SITE ?? fileURLToPath(new URL("../../../../target/site", import.meta.url));
const BASE = "/games/sudoku/";

/** @type {Record<string, string>} */
const MEDIA = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

function findChromium() {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(found, "Put chromium on PATH, or its path in CHROMIUM.");
  return found;
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

async function startHost() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    host.requests.push(pathname);
    const name = pathname.slice(BASE.length) || "index.html";
    const content =
      pathname.startsWith(BASE) && (await readFile(join(SITE, name)).catch(() => null));
    if (!content) return response.writeHead(404).end();
    // As a static host would, so that an update has a stale HTTP cache to get past.
    response.writeHead(200, {
      "Content-Type": MEDIA[extname(name)],
      "Cache-Control": "max-age=600",
    });
    response.end(host.edits[name]?.(content.toString()) ?? content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const host = {
    url: `http://127.0.0.1:${port}${BASE}`,
    /** @type {string[]} */
    requests: [],
    /** Changes to files, which stand for a later release. @type {Record<string, (text: string) => string>} */
    edits: {},
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}

/**
 * @typedef {object} Visit
 * @property {(fragment?: string) => Promise<Player>} open Opens the game in a new tab.
 * @property {BrowserContext} context
 * @property {Awaited<ReturnType<typeof startHost>>} host
 */

/**
 * A test with a host and a browser profile of its own. It fails on any uncaught error.
 * @param {string} name
 * @param {(visit: Visit) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
export function scenario(name, body, options = {}) {
  test(name, { timeout: 90_000 }, async () => {
    const host = await startHost();
    const context = await browser.newContext({ serviceWorkers: "block", ...options });
    context.setDefaultTimeout(20_000);
    /** @type {Error[]} */
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error()));
    const open = async (fragment = "") => {
      const player = new Player(await context.newPage());
      await player.page.goto(host.url + fragment);
      await player.ready();
      return player;
    };
    try {
      await body({ open, context, host });
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
      host.stop();
    }
  });
}
