// Starts Python, and then drives host.py with frames and events.
import { openGpu } from "./device.js";
import { address, fetchPack, keepForOffline, manifest } from "./downloads.js";
import { openGlyphs } from "./glyphs.js";
import { listenToFiles, listenToGamepads, listenToKeys, listenToPointer } from "./input.js";
import { openSpeaker } from "./speaker.js";
import { openStorage, writeFile } from "./storage.js";
import { choosing, openTouch } from "./touch.js";

// A fast screen would have Python work twice as hard for nothing, so it skips alternate frames.
const SHORTEST_FRAME_MS = 9;
const canvas = document.querySelector("canvas"), message = document.getElementById("message");

function report(share, words) {
  document.querySelector("progress").value = share;
  document.getElementById("status").textContent = words;
}
const repainted = () => new Promise((resolve) => (requestAnimationFrame(() => setTimeout(resolve)), setTimeout(resolve, 100)));

async function startPython(files) {
  const [{ loadPyodide }, parts] = await Promise.all([import("./pyodide.js"), files]), usual = window.fetch;
  const link = (name, type) => URL.createObjectURL(new Blob([parts.get(name)], { type }));
  const { default: createPyodideModule } = await import(link("pyodide.asm.mjs", "text/javascript"));
  // Pyodide can only fetch its own WebAssembly, which has come in a pack.
  const wasm = new Response(parts.get("pyodide.asm.wasm"), { headers: { "Content-Type": "application/wasm" } });
  window.fetch = async (url, ...rest) => (String(url).endsWith("pyodide.asm.wasm") ? wasm : usual(url, ...rest));
  const stdLibURL = link("lib");
  const lockFileContents = { info: manifest.python, packages: {} };
  try {
    return await loadPyodide({ indexURL: address, packageBaseUrl: address, stdLibURL, lockFileContents, createPyodideModule });
  } finally {
    window.fetch = usual;
    URL.revokeObjectURL(stdLibURL);
  }
}

function fetchWithProgress(names) {
  const sizes = new Map(), sum = (numbers) => [...numbers].reduce((a, b) => a + b, 0);
  const total = sum(names.map((name) => manifest.packs[name].size)), megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  return names.map((name) => fetchPack(name, (size) => {
    const got = sum(sizes.set(name, size).values());
    report(0.7 * got / total, got < total ? `Downloading: ${megabytes(got)} of ${megabytes(total)} MB` : "Starting Python…");
  }));
}

function download(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const more = { label: "Close", then: null, details: text, unfolded: true };
    tell("Copy this yourself", "The browser keeps the clipboard from this page.", more);
  }
}

/** The canvas's size in the screen's own pixels, which is what keeps text sharp. */
function watchSize() {
  let exact = [0, 0];
  const observer = new ResizeObserver(([{ devicePixelContentBoxSize: boxes }]) => {
    exact = boxes ? [boxes[0].inlineSize, boxes[0].blockSize] : exact;
  });
  observer.observe(canvas);
  return () => {
    const { width, height } = canvas.getBoundingClientRect();
    // Safari does not tell the exact size, and after a zoom it is out of date.
    return [width, height].map((side, i) => (
      Math.abs(exact[i] - side * devicePixelRatio) < 1 ? exact[i] : Math.round(side * devicePixelRatio)
    ) || 1);
  };
}

export async function start() {
  const gpu = openGpu(canvas);
  if (!gpu) {
    const text = "The games need WebGL 2. Switch on graphics acceleration in the browser's settings, or try an "
      + "up-to-date Chrome, Edge, Firefox or Safari. Saved progress is untouched.";
    return tell("This browser cannot draw the games", text);
  }
  let handle, state = {}, stopped = false, wantsPicture = false, want, withdraw;
  const send = (...event) => (stopped ? undefined : handle?.(...event));
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    send("blur");
    const text = "The browser has taken the graphics card away. The game is paused, and goes on if it comes back. "
      + "Reloading keeps your scores, replays and levels.";
    withdraw = tell("The picture was lost", text);
  });
  canvas.addEventListener("webglcontextrestored", () => {
    gpu.restore();
    send("restored");
    withdraw();
  });

  const [runtime, ...packs] = fetchWithProgress(["python", "libraries", "games"]);
  const [pyodide, libraries, games] = await Promise.all([startPython(runtime), ...packs]);
  const install = (files) => files.forEach((bytes, path) => writeFile(pyodide.FS, path, bytes, { canOwn: true }));
  const wanted = new Promise((resolve) => (want = resolve));
  const later = Promise.all(manifest.later.map((name) => fetchPack(name, undefined, wanted).then(install)));
  report(0.8, "Loading the games…");
  [libraries, games].forEach(install);
  const [glyphs, storage] = await Promise.all([openGlyphs(games), openStorage(pyodide.FS, send, download), repainted()]);
  const speaker = openSpeaker(), touch = openTouch(send);

  // It is allowed only just after a click or a key, so it is tried again after each.
  function fillScreen() {
    if (state.fullscreen == Boolean(document.fullscreenElement)) return;
    (state.fullscreen ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
  }
  const page = {
    address, gpu, glyphs, speaker, copy, want,
    fragment: location.hash.slice(1),
    download: (name, bytes) => download(name, new Blob([bytes.toJs()])),
    pick: () => document.getElementById("picker").click(),
    show(description) {
      state = JSON.parse(description);
      touch.show(state);
      speaker.setLevels(state);
      if (navigator.userActivation?.isActive) fillScreen();
    },
    crash(cause, details) {
      stopped = true;
      tell("Something went wrong", `${cause} Your progress is saved.`, { details });
    },
  };
  pyodide.runPython("import sys; sys.path.insert(0, '/app'); sys.dont_write_bytecode = True");
  const host = pyodide.pyimport(manifest.entry).main(page);
  handle = host.handle;
  // For the console, the tests and the benchmark.
  Object.assign(window, { pyodide, host });
  pyodide.globals.set("host", host);

  storage.begin();
  touch.begin();
  listenToKeys(send, () => ((wantsPicture = true), gpu.redraw()));
  listenToPointer(canvas, send);
  listenToFiles(send);
  const pollGamepads = listenToGamepads(send), size = watchSize();
  const follow = () => location.hash && send("fragment", location.hash.slice(1));
  addEventListener("hashchange", follow);
  document.addEventListener("fullscreenchange", () => send("fullscreen", Boolean(document.fullscreenElement)));
  addEventListener("beforeunload", (event) => (send("may_close") === false || storage.atRisk()) && event.preventDefault());
  addEventListener("pagehide", () => (send("close"), storage.leaveLastWords()));
  follow();

  let last = 0;
  function frame(now) {
    if (stopped) return;
    requestAnimationFrame(frame);
    if (now - last < SHORTEST_FRAME_MS) return;
    const seconds = last && (now - last) / 1000, [width, height] = size();
    last = now;
    if (gpu.lost()) return;
    if (canvas.width != width || canvas.height != height) Object.assign(canvas, { width, height });
    if (!message.open) pollGamepads();
    send("frame", message.open || choosing() ? 0 : seconds, width, height);
    if (wantsPicture) canvas.toBlob((blob) => download("screen.png", blob));
    wantsPicture = false;
    document.getElementById("loading").classList.add("done");
  }
  requestAnimationFrame(frame);

  await later;
  send("complete");
  speaker.setMusic(pyodide.FS.readFile("/app/music.wav"));
  // Without HTTPS or storage there is no offline play, and all else works.
  keepForOffline().catch(() => {});
}
