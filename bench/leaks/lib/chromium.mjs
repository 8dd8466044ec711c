// Just enough of the DevTools protocol, over Chromium's pipe, to run a page and snapshot it.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Chromium refuses to start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  return (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find(existsSync);
}

function connect(browser) {
  const events = new EventEmitter();
  let lastId = 0;
  let unfinished = "";
  browser.stdio[4].setEncoding("utf8").on("data", (data) => {
    const messages = (unfinished + data).split("\0");
    unfinished = messages.pop();
    for (const message of messages.map((text) => JSON.parse(text))) {
      events.emit(message.method ?? `reply ${message.id}`, message);
    }
  });
  const exited = once(browser, "exit").then(() => [{ error: { message: "Chromium exited" } }]);

  async function send(method, params, sessionId) {
    const id = ++lastId;
    browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [{ result, error }] = await Promise.race([once(events, `reply ${id}`), exited]);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  return { send, events, exited };
}

async function openPage({ send, events }, url) {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const sendToPage = (method, params) => send(method, params, sessionId);
  await sendToPage("Page.enable");
  // As with DevTools open, the console now keeps what is logged.
  await sendToPage("Runtime.enable");
  await Promise.all([once(events, "Page.loadEventFired"), sendToPage("Page.navigate", { url })]);

  return {
    async evaluate(expression) {
      const { exceptionDetails } = await sendToPage("Runtime.evaluate", {
        expression,
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
    },
    async snapshotChunks() {
      const chunks = [];
      events.on("HeapProfiler.addHeapSnapshotChunk", ({ params }) => chunks.push(params.chunk));
      await sendToPage("HeapProfiler.collectGarbage");
      await sendToPage("HeapProfiler.takeHeapSnapshot");
      events.removeAllListeners("HeapProfiler.addHeapSnapshotChunk");
      return chunks;
    },
  };
}

export async function withChromiumPage(executable, url, use) {
  const profile = mkdtempSync(join(tmpdir(), "heapsnap-leaks-"));
  const browser = spawn(executable, [...FLAGS, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const connection = connect(browser);
  try {
    await use(await openPage(connection, url));
  } finally {
    browser.kill();
    await connection.exited;
    // Unlike rmSync, this starts over if one of its last processes writes a file.
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
