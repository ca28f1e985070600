// Talks to the server. Every address is relative, so the app works under any prefix.

/** @import { View } from "./types.js" */

const RETRY_MS = [250, 500, 1000, 2000, 4000];
const SILENCE_MS = 5000; // the server sends something at least every two seconds
const FINAL = [400, 403, 404]; // any other refusal of a seat may pass, as when a server is mended
export const STALE = 409;
const UNREACHABLE = 0;
const FAULT = 500;
const UNAVAILABLE = 503;

/** The server's refusal of a request, or its failure to answer one. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {number} status
   */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }
}

/**
 * Send a request, and return its answer.
 * @param {"games" | "describe" | "tables" | "act"} name
 * @param {object} fields
 * @param {AbortSignal} [signal] Gives up on the answer.
 * @returns {Promise<any>}
 */
export async function ask(name, fields = {}, signal = undefined) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    signal,
    body: JSON.stringify({ ...fields, worded: true }),
    // Under the page's own policy, "no-referrer", a browser may hide the origin as well.
    referrerPolicy: "strict-origin",
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (response && response.status >= 400 && (answer?.error || response.status < 500)) {
    throw new Refusal(answer?.error ?? `the server refused (${response.status})`, response.status);
  }
  throw new Refusal("the server cannot be reached", UNREACHABLE);
}

/**
 * Return whether to send a request again. A fault gets two more tries, in case it was the server's
 * starting up that caused it.
 * @param {unknown} error
 * @param {number} failures How many tries failed before this one.
 */
export function mayPass(error, failures) {
  const status = error instanceof Refusal ? error.status : undefined;
  return status === UNREACHABLE || status === UNAVAILABLE || (status === FAULT && failures < 2);
}

/** @param {number} failures How many tries have failed so far. */
export function pause(failures) {
  const wait = RETRY_MS[Math.min(failures, RETRY_MS.length - 1)];
  return new Promise((resolve) => setTimeout(resolve, wait));
}

/**
 * Return how many milliseconds of silence mean that a try has failed. A slow line is given longer.
 * @param {number} failures
 */
export function patience(failures) {
  return SILENCE_MS * Math.min(failures + 1, 4);
}

/**
 * Follow a seat until `signal` aborts, connecting again whenever the line drops or falls silent.
 * @param {string} key
 * @param {AbortSignal} signal
 * @param {object} listener
 * @param {(view: View) => void} listener.onView
 * @param {() => void} listener.onDrop
 * @param {(refusal: Refusal, isFinal: boolean) => void} listener.onRefusal
 */
export async function watch(key, signal, { onView, onDrop, onRefusal }) {
  const address = new URL("api/watch", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  for (let failures = 0; !signal.aborted; failures++) {
    /** @type {Refusal | undefined} */
    let refusal;
    const socket = new WebSocket(address);
    let silence = 0;
    // A silent socket may take minutes to close, so nothing waits for that.
    await new Promise((giveUp) => {
      const listen = () => {
        clearTimeout(silence);
        silence = setTimeout(giveUp, patience(failures));
      };
      listen();
      signal.onabort = socket.onclose = giveUp;
      socket.onopen = () => socket.send(JSON.stringify({ key, heartbeat: true, worded: true }));
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if ("error" in message) {
          refusal = new Refusal(message.error, message.status);
          return giveUp(undefined);
        }
        failures = 0;
        listen();
        if (!message.beat && !signal.aborted) onView(message);
      };
    });
    clearTimeout(silence);
    socket.close();
    if (signal.aborted) return;
    if (refusal && FINAL.includes(refusal.status)) return onRefusal(refusal, true);
    if (refusal) onRefusal(refusal, false);
    else onDrop();
    await pause(failures);
  }
}
