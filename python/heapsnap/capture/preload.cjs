// Loaded before a program that heapsnap starts: opens the inspector on loopback, and leaves its
// address in a folder. Either every Node process does so, or the first alone, which then waits.
"use strict";

const fs = require("node:fs");
const inspector = require("node:inspector");
const path = require("node:path");

function openInspector() {
  try {
    if (!inspector.url()) inspector.open(0, "127.0.0.1");
  } catch {
    // Node's test runner has none. The processes that it starts load this file in their turn.
  }
  return inspector.url();
}

function report(folder, name) {
  try {
    const line = `${process.pid} ${inspector.url()}\n`;
    fs.writeFileSync(path.join(folder, name), line, { flag: name === "first" ? "wx" : "w" });
    return true;
  } catch {
    // Another process was first, or heapsnap has gone.
    inspector.close();
    return false;
  }
}

const { HEAPSNAP_ADDRESSES: forAll, HEAPSNAP_FIRST_ADDRESS: forFirst } = process.env;
if (require("node:worker_threads").isMainThread && (forFirst || forAll) && openInspector()) {
  if (forFirst) {
    delete process.env.HEAPSNAP_FIRST_ADDRESS;
    process.execArgv = process.execArgv.filter((option) => option !== `--require=${__filename}`);
    if (report(forFirst, "first")) inspector.waitForDebugger();
  } else {
    report(forAll, String(process.pid));
  }
}
