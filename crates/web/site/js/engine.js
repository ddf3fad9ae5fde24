// The Rust engine, run in a worker so that the page never waits for it.

/** @import { Engine } from "./types.js" */

/** The engine's answer that what it was given is no good. Any other error is a breakdown. */
export class Refusal extends Error {}

/** @returns {Engine} */
export function startEngine() {
  const worker = new Worker(new URL("../engine-worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error("The engine did not load. Reload the page."));
  });

  /** @param {keyof Engine} name */
  const call = (name) => {
    /** @param {unknown[]} parameters */
    return (...parameters) => {
      const { port1, port2 } = new MessageChannel();
      const answered = new Promise((resolve, reject) => {
        port1.onmessage = ({ data }) => {
          port1.close();
          if (data.refusal) reject(new Refusal(data.refusal));
          else if (data.failure) reject(new Error(data.failure));
          else resolve(data.result);
        };
      });
      worker.postMessage({ name, parameters }, [port2]);
      return Promise.race([answered, broken]);
    };
  };
  return {
    generate: call("generate"),
    read: call("read"),
    open: call("open"),
    explain: call("explain"),
  };
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));
