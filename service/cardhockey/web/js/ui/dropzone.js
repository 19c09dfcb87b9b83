/** A place to drop files on, with buttons that do the same for a keyboard or a phone. */

import { ErrorLine } from "./asking.js";
import { button } from "./controls.js";
import { h, set } from "./dom.js";
import { icon } from "./icons.js";
import { zip } from "./zip.js";

const MOST_FILES = 20_000;
/** What tools leave in a folder. It can be far larger than the rest. */
const LITTER = /(^|\/)(\.[^/]*|__pycache__|venv|node_modules)(\/|$)/;
/** A folder that holds one of these is a virtual environment, whatever it is called. */
const ENVIRONMENT = /^((?:.*?\/)?)(?:pyvenv\.cfg$|conda-meta\/)/;
const ENVIRONMENT_PARTS = /^(pyvenv\.cfg|conda-meta|bin|include|lib|lib64|scripts|share)(\/|$)/i;

/**
 * @typedef {object} Wanted
 * @property {string} prompt
 * @property {string} detail
 * @property {number} megabytes The most that the server takes.
 * @property {boolean} [folders] Whether a folder or several files will do. They are sent as a zip.
 */

/** @param {Wanted} wanted @param {(file: File) => Promise<unknown>} onFile */
export function dropZone(wanted, onFile) {
  const trouble = new ErrorLine();

  /** @param {() => Promise<Map<string, Blob>>} gather */
  async function receive(gather) {
    if (zone.ariaBusy) return;
    set(zone, { "aria-busy": "true" });
    await trouble.attempt(async () => onFile(await asOneFile(gather(), wanted)));
    set(zone, { "aria-busy": null });
  }

  /** @param {string} label @param {boolean} folder */
  function chooser(label, folder) {
    const props = { multiple: wanted.folders, webkitdirectory: folder };
    const input = h("input", { type: "file", hidden: true, ...props });
    input.addEventListener("change", () => {
      const chosen = [...(input.files ?? [])];
      input.value = "";
      const files = new Map(chosen.map((file) => [file.webkitRelativePath || file.name, file]));
      if (files.size) void receive(async () => files);
    });
    return [button(label, () => input.click(), { look: "small" }), input];
  }

  /** @param {boolean} over */
  const hover = (over) => (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    set(zone, { "data-over": over });
  };
  const zone = h(
    "div",
    { class: "dropzone", role: "group", "aria-label": wanted.prompt },
    icon("upload"),
    h("b", {}, wanted.prompt),
    h("small", {}, wanted.detail),
    h(
      "div",
      "row",
      chooser("Choose a file", false),
      wanted.folders && chooser("Choose a folder", true),
    ),
  );
  set(zone, { ondragover: hover(true), ondragleave: hover(false), ondrop: hover(false) });
  zone.addEventListener("drop", ({ dataTransfer }) => {
    if (dataTransfer) void receive(() => droppedFiles(dataTransfer));
  });
  return h("div", "stack", zone, trouble.element);
}

/** A copy, so that a resend does not depend on the files staying as they are. @param {Promise<Map<string, Blob>>} gathering @param {Wanted} wanted */
async function asOneFile(gathering, { megabytes, folders }) {
  const files = withoutLitter(await gathering);
  const [[path, first] = []] = files;
  if (!path || !first) throw new Error("There is no file in that. Choose one from your device.");
  const several = files.size > 1 || path.includes("/");
  if (several && !folders) throw new Error("That is more than one file. Choose just one.");
  const size = [...files.values()].reduce((sum, file) => sum + file.size, 0);
  if (size > megabytes * 2 ** 20 || files.size > MOST_FILES)
    throw new Error(`That is too large. The limit is ${megabytes} MB. Send less, or zip it first.`);
  if (!several) return new File([await first.arrayBuffer()], path);
  return new File([await zip(files)], topOf(files).slice(0, -1));
}

/** The folder that holds them all, with its slash. @param {Map<string, Blob>} files */
function topOf(files) {
  const paths = [...files.keys()];
  const top = paths[0]?.slice(0, paths[0].indexOf("/") + 1) ?? "";
  return paths.every((path) => path.startsWith(top)) ? top : "";
}

/** The server would leave these out too, but they may be too large to send. @param {Map<string, Blob>} files */
function withoutLitter(files) {
  const top = topOf(files);
  const environments = [...new Set([...files.keys()].map((path) => ENVIRONMENT.exec(path)?.[1]))];
  /** @param {string} path */
  const isInstalled = (path) =>
    environments.some(
      (folder) =>
        folder !== undefined &&
        path.startsWith(folder) &&
        (folder !== top || ENVIRONMENT_PARTS.test(path.slice(top.length))),
    );
  return new Map([...files].filter(([path]) => !LITTER.test(path) && !isInstalled(path)));
}

/** By path. The browser lends the items only until the first `await`. @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const found = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  /** @type {Map<string, Blob>} */
  const files = new Map();
  for (const each of found) {
    if (each instanceof File) files.set(each.name, each);
    else if (!each || LITTER.test(each.name)) continue;
    else if (each.isFile) files.set(each.fullPath.slice(1), await fileOf(each));
    else found.push(...(await entriesOf(each)));
  }
  return files;
}

/** @param {FileSystemEntry} entry @returns {Promise<File>} */
const fileOf = (entry) =>
  new Promise((...outcomes) => /** @type {FileSystemFileEntry} */ (entry).file(...outcomes));

/** @param {FileSystemEntry} folder */
async function entriesOf(folder) {
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((...outcomes) => reader.readEntries(...outcomes));
  const entries = [];
  for (let batch = await next(); batch.length; batch = await next()) entries.push(...batch);
  return entries;
}
