// The database of the services in this folder: a file for each record, written in one step.

import { randomUUID } from "node:crypto";
import fs from "node:fs";

const FOLDER = `${process.env.PLAYMONEY_STATE_DIR}/records`;
fs.mkdirSync(FOLDER, { recursive: true });

/**
 * Keeps the first value that is given for a name, among all processes, and returns that one.
 * @template T
 * @param {string} name
 * @param {T} value
 * @returns {T}
 */
export function insert(name, value) {
  const draft = `${FOLDER}/draft-${randomUUID()}`;
  fs.writeFileSync(draft, JSON.stringify(value));
  try {
    fs.linkSync(draft, `${FOLDER}/${name}`);
  } catch (failure) {
    if (/** @type {NodeJS.ErrnoException} */ (failure).code !== "EEXIST") throw failure;
  }
  fs.unlinkSync(draft);
  return read(name);
}

/** @param {string} prefix */
export function all(prefix) {
  const names = fs.readdirSync(FOLDER).filter((name) => name.startsWith(prefix));
  return names.sort().map(read);
}

/** @param {string} name */
export function remove(name) {
  fs.rmSync(`${FOLDER}/${name}`, { force: true });
}

/** @param {string} name */
function read(name) {
  return JSON.parse(fs.readFileSync(`${FOLDER}/${name}`, "utf8"));
}
