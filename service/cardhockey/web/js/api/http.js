/** Requests that outlast a bad network: each is repeated, under one key, until it is answered. */

/** @import { Refusal } from "../refusals/explain.js" */
import { explain } from "../refusals/explain.js";
import { setCutOff } from "../ui/notices.js";
import { sleep } from "../ui/time.js";

const PATIENCE_MS = 15_000;
/** A file gets longer, at the speed of a poor connection. */
const SLOWEST_BYTES_A_MS = 20;

/** The server's own 502 is an answer: it is the OpenID provider that is down. @param {Response} response */
const isUnavailable = ({ status, headers }) =>
  status === 502
    ? !headers.get("Content-Type")?.includes("problem+json")
    : [503, 504].includes(status);

/** Whom requests are made as, and what to do when the server refuses their token. */
export const caller = {
  token: /** @type {string | null} */ (null),
  /** @type {(token: string, problem: Problem) => void} */
  onRejected: () => {},
};

/** The server's refusal. Its message is in plain words, and fit to show. */
export class Problem extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(explain(refusal));
    this.status = refusal.status;
    this.code = refusal.code;
    /** The fields at fault, so that a form can point to them. */
    this.fields = Object.keys(refusal.errors ?? {});
  }

  /** Whether any other request with the same token would be refused too. */
  get rejectsToken() {
    return this.status === 401 || this.code === "account_suspended";
  }
}

/** @typedef {{body?: object, signal?: AbortSignal, token?: string | null, key?: string, accept?: string}} Options A Blob body is sent as it is. A null token sends none. */

/** @param {string} path Relative to the page, so that the service can live under any prefix. */
export const urlOf = (path) => new URL(path, document.baseURI).href;

/** @param {string | null} token @returns {Record<string, string>} */
export const authorization = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** How long to wait after so many failures in a row. @param {number} failures */
export const backoff = (failures) =>
  Math.min(250 * 2 ** failures, 3000) * (0.75 + Math.random() / 2);

/** Aborts with the signal, or when `fed` has not been called for a while. @param {number} milliseconds @param {AbortSignal} [signal] */
export function watchdog(milliseconds, signal) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let timer = setTimeout(abort, milliseconds);
  signal?.addEventListener("abort", abort);
  return {
    signal: controller.signal,
    abort,
    fed() {
      clearTimeout(timer);
      timer = setTimeout(abort, milliseconds);
    },
    release() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    },
  };
}

let serverAhead = 0;

/** The time by the server's clock, to which deadlines refer. */
export const serverNow = () => Date.now() + serverAhead;

/** @param {Response} response @param {number} sent */
function compareClocks(response, sent) {
  // The header drops the milliseconds, so it proves only a larger difference.
  const ahead = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  if (Date.now() - sent < 1000 && !Number.isNaN(ahead))
    serverAhead = Math.abs(ahead) > 2000 ? ahead : 0;
}

export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join(
    "-",
  );
}

/** @param {string} method @param {string} path @param {Options} options */
async function answer(method, path, { body, signal, token = caller.token, key, accept }) {
  const headers = authorization(token);
  if (body) headers["Content-Type"] = "application/json";
  if (accept) headers.Accept = accept;
  if (method === "POST" && headers.Authorization)
    headers["Idempotency-Key"] = `"${key ?? newKey()}"`;
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  const patience = PATIENCE_MS + (body instanceof Blob ? body.size / SLOWEST_BYTES_A_MS : 0);
  try {
    for (let failures = 0; ; failures++) {
      signal?.throwIfAborted();
      const attempt = watchdog(patience, signal);
      try {
        const sent = Date.now();
        const response = await fetch(urlOf(path), {
          method,
          headers,
          body: payload,
          signal: attempt.signal,
        });
        compareClocks(response, sent);
        attempt.fed();
        if (!isUnavailable(response)) {
          const content = await response.blob();
          const wait = Number(response.headers.get("Retry-After"));
          const filename = response.headers.get("Content-Disposition")?.split('"')[1] ?? "";
          return { status: response.status, content, text: await content.text(), wait, filename };
        }
      } catch {
        signal?.throwIfAborted();
      } finally {
        attempt.release();
      }
      setCutOff(headers, true);
      await sleep(backoff(failures), signal);
    }
  } finally {
    setCutOff(headers, false);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<{status: number, content: Blob, text: string, filename: string}>}
 */
export async function request(method, path, options = {}) {
  const sentToken = options.token === undefined && caller.token;
  const reply = await answer(method, path, options);
  if (reply.status < 400) return reply;
  const { status, wait, text } = reply;
  const problem = new Problem({
    ...(text.startsWith("{") && JSON.parse(text)),
    status,
    wait,
    path,
  });
  if (problem.rejectsToken && sentToken) {
    if (caller.token === sentToken) caller.onRejected(sentToken, problem);
    if (method === "GET") return request(method, path, options);
  }
  throw problem;
}

/** @param {string} method @param {string} path @param {Options} [options] @returns {Promise<any>} */
export async function call(method, path, options) {
  const { text } = await request(method, path, options);
  return text ? JSON.parse(text) : null;
}

/** @param {string} path @param {AbortSignal} [signal] */
export const get = (path, signal) => call("GET", path, { signal });

/** @param {unknown} error */
export const isGone = (error) => error instanceof Problem && error.status === 404;

/** For what may have been deleted. @param {string} path @param {AbortSignal} [signal] */
export const getOrNull = (path, signal) =>
  get(path, signal).catch((error) => (isGone(error) ? null : Promise.reject(error)));

/** @param {string} path @param {object} [body] @param {AbortSignal} [signal] */
export const post = (path, body = {}, signal) => call("POST", path, { body, signal });

/** A path with those of the parameters that have a value. @param {string} path @param {Record<string, string | number | null>} parameters */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== null && value !== "");
  if (!given.length) return path;
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** Every item of a list, however many pages it has. @param {string} path @param {AbortSignal} [signal] @returns {Promise<any[]>} */
export async function getAll(path, signal) {
  const items = [];
  let cursor = null;
  do {
    const page = await get(withQuery(path, { cursor }), signal);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}
