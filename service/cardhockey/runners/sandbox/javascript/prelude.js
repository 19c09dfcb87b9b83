// What runs in the engine before a bot does. A bot can change any of it, so the host relies on none
// of it for safety. The functions whose names begin with $ are the host's, in instance.py.
// Each reply is a move's position, "pending", or a kind of fault with a colon and its detail.

(({ $log, $find, $script, $read, $text }) => {
  const { parse, stringify } = JSON;
  let main, choose, outcome;
  let hasRoom = true;
  let reserve; // given up so that a traceback can be written when memory is full

  class Fault extends Error {
    constructor(kind, message) {
      super(message);
      this.kind = kind;
    }
  }

  // Printing

  function show(value, depth = 0) {
    if (typeof value === "string") return depth ? stringify(value) : value;
    if (typeof value === "function") return `[Function ${value.name}]`;
    if (typeof value !== "object" || value === null) return String(value);
    if (value instanceof Error) return `${value}\n${value.stack ?? ""}`;
    if (value instanceof Date || value instanceof RegExp) return String(value);
    if (depth > 3) return "...";
    const list = (items, each) =>
      items.slice(0, 100).map(each).join(", ") + (items.length > 100 ? ", ..." : "");
    const inner = (item) => show(item, depth + 1);
    if (value instanceof Map) return `Map {${list([...value], (e) => e.map(inner).join(" => "))}}`;
    if (value instanceof Set) return `Set {${list([...value], inner)}}`;
    if (Symbol.iterator in value && !value.next) return `[${list([...value], inner)}]`;
    return `{${list(Object.entries(value), ([key, item]) => `${key}: ${inner(item)}`)}}`;
  }

  function write(text) {
    hasRoom &&= !$log(String(text).slice(0, 5000).toWellFormed());
    return true;
  }

  function log(...values) {
    if (!hasRoom) return;
    if (typeof values[0] === "string" && values.length > 1) {
      const format = values.shift();
      const text = format.replace(/%[sdifoO]/g, (mark) =>
        values.length ? show(values.shift()) : mark,
      );
      values.unshift(text);
    }
    write(`${values.map((value) => show(value)).join(" ")}\n`);
  }

  const console = { assert: (holds, ...rest) => holds || log("Assertion failed", ...rest) };
  for (const name of ["log", "info", "debug", "warn", "error", "dir", "table", "trace"])
    console[name] = log;

  // Files and scripts, as Node.js has them

  const fs = {
    existsSync: (path) => typeof $read(String(path)) !== "string",
    readSync: () => 0, // standard input is empty
    readFileSync(path, encoding) {
      const data = $read(String(path));
      if (typeof data === "string") throw new Error(data);
      const toString = () => $text(String(path));
      return encoding ? toString() : Object.assign(data, { toString });
    },
  };
  const scripts = new Map([["fs", { exports: fs }]]);

  function script(name) {
    if (!scripts.has(name)) {
      const { error, json, offset, code } = parse($script(name));
      if (error) throw new Error(error);
      const module = { exports: json === undefined ? {} : parseFile(name, json) };
      scripts.set(name, module);
      if (code) {
        const run = (0, eval)("\n".repeat(offset) + code);
        const folder = `/${name}`.replace(/\/[^/]*$/, "");
        run.call(module.exports, module.exports, requireFrom(name), module, folder);
      }
    }
    return scripts.get(name);
  }

  function parseFile(name, json) {
    try {
      return parse(json);
    } catch (error) {
      throw new SyntaxError(`${name} is not JSON: ${error.message}`);
    }
  }

  const requireFrom = (importer) => (specifier) => {
    const { name, error } = parse($find(`${importer}\n${specifier}`));
    if (error) throw new Fault("missing_module", error);
    return script(name).exports;
  };

  function structuredClone(value, seen) {
    if (typeof value !== "object" || value === null) return value;
    if (!(seen instanceof Map)) seen = new Map();
    if (seen.has(value)) return seen.get(value);
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return value.slice();
    if (value instanceof Date || value instanceof RegExp) return new value.constructor(value);
    const copy = new ([Array, Map, Set].find((kind) => value instanceof kind) ?? Object)();
    const inner = (item) => structuredClone(item, seen);
    seen.set(value, copy);
    if (copy instanceof Map) value.forEach((item, key) => copy.set(inner(key), inner(item)));
    else if (copy instanceof Set) value.forEach((item) => copy.add(inner(item)));
    else for (const key of Object.keys(value)) copy[key] = inner(value[key]);
    return copy;
  }

  // Playing

  /** The generator xoshiro128**. The engine's own was seeded once, for all instances. */
  function generator([a, b, c, d]) {
    return function random() {
      const scaled = Math.imul(b, 5);
      const result = Math.imul((scaled << 7) | (scaled >>> 25), 9);
      const shifted = b << 9;
      c ^= a;
      d ^= b;
      b ^= c;
      a ^= d;
      c ^= shifted;
      d = (d << 11) | (d >>> 21);
      return (result >>> 0) / 2 ** 32;
    };
  }

  function faultOf(error) {
    reserve = null;
    if (error instanceof Fault) return `${error.kind}:${error.message}`.toWellFormed();
    // When it has no memory for an error, the engine throws null.
    if (error === null || (error instanceof InternalError && error.message === "out of memory"))
      return `out_of_memory:It ran out of memory.\n${error?.stack ?? ""}`;
    const detail = error instanceof Error ? show(error) : `It threw ${show(error, 1)}`;
    return `exception:${detail}`.toWellFormed();
  }

  function settle(promise, finish) {
    outcome = "exception:It waits for a promise that nothing will ever settle.";
    promise.then((value) => (outcome = finish(value))).catch((error) => (outcome = faultOf(error)));
    return "pending";
  }

  function takeBot(module) {
    const { choose: named, default: whole, $choose: own } = module;
    const method = typeof whole?.choose === "function" && whole.choose.bind(whole);
    choose = [named, method, own?.(), whole].find((each) => typeof each === "function");
    return choose
      ? ""
      : `exception:${main} has no function choose(view, seed). Define or export one.`;
  }

  function positionOf(move, legal) {
    const isIt = (each) =>
      each.type === move?.type && each.card === move.card && each.size === move.size;
    const position = legal.findIndex(
      (each) => isIt(each) && (move.seat ?? each.seat) === each.seat,
    );
    if (position >= 0) return String(position);
    const given = show(move, 1).slice(0, 200).toWellFormed();
    return `illegal_move:It returned ${given}, which is not one of view.legal_moves.`;
  }

  const $sandbox = {
    require: script,
    outcome: () => outcome,
    load(name, seeds) {
      main = name;
      reserve = new ArrayBuffer(1 << 15);
      Math.random = generator(seeds);
      return settle(import(`/${name}`), takeBot);
    },
    ask(line) {
      hasRoom = true;
      const { view, seed } = parse(line);
      const legal = view.legal_moves.map((move) => ({ ...move })); // the bot may change its own
      try {
        const move = choose(view, seed);
        if (move instanceof Promise) return settle(move, (value) => positionOf(value, legal));
        return positionOf(move, legal);
      } catch (error) {
        return faultOf(error);
      }
    },
  };

  const require = (specifier) => requireFrom(main)(specifier);
  const process = {
    argv: [],
    env: {},
    stdout: { write },
    stderr: { write },
    getBuiltinModule: require,
    exit() {
      throw new Fault("exit", "It called process.exit.");
    },
  };
  Object.assign(globalThis, { $sandbox, console, process, require, structuredClone });
  Error.stackTraceLimit = 20;
  return "";
})(globalThis);
