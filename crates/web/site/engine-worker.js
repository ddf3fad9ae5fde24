// Answers the calls of js/engine.js, each on the port that comes with it.

import init, { explain, generate, open, read } from "./engine/ninefold_web.js";

const ready = init();
// Each call reports a failure to load, which may come before the first call does.
ready.catch(() => {});

/** @type {Record<string, (...parameters: never[]) => string>} */
const calls = {
  generate: (level) => generate(level, crypto.getRandomValues(new BigUint64Array(1))[0]),
  explain: (givens, values, notes) => explain(givens, values, Uint16Array.from(notes)),
  open,
  read,
};

/** @param {MessageEvent<{ name: string, parameters: never[] }>} event */
self.onmessage = async ({ data, ports: [port] }) => {
  try {
    await ready;
    port.postMessage({ result: JSON.parse(calls[data.name](...data.parameters)) });
  } catch (error) {
    // Rust's own errors arrive as bare strings.
    if (typeof error === "string") port.postMessage({ refusal: error });
    else port.postMessage({ failure: `The engine could not run. Reload the page. (${error})` });
  }
};
