// The keyboard, pointer, gamepads and incoming files, as events for host.py.
const PAD = "A B X Y LB RB LT RT BACK START L3 R3 UP DOWN LEFT RIGHT".split(" ");
const AXES = [["LEFT", "RIGHT"], ["UP", "DOWN"], ["RIGHT_STICK_LEFT", "RIGHT_STICK_RIGHT"], ["RIGHT_STICK_UP", "RIGHT_STICK_DOWN"]];
// One byte more than Python takes, so that it can say that a file is too large.
const MOST_BYTES = 100_000_001;
// A wheel's notch, in pixels, lines and pages. A pinch counts one for each sixth more or less.
const NOTCH = [100, 3, 1], PINCH = Math.log(7 / 6);

export function listenToKeys(send, screenshot) {
  addEventListener("keydown", (event) => {
    const { code, key, shiftKey, repeat } = event;
    // Windows reports AltGr as Ctrl with Alt.
    const control = (event.ctrlKey || event.metaKey) && !event.altKey;
    const phoneField = event.target.matches(".touch input") && key != "Escape";
    const composing = event.isComposing || event.keyCode == 229 || key == "Dead";
    if (document.querySelector("dialog[open]") || phoneField || composing) return;
    if (key == "F12") screenshot();
    if (key == "F12" || send("key", code, key, control, shiftKey, repeat)) event.preventDefault();
  });
  addEventListener("keyup", (event) => send("key_up", event.code));
  addEventListener("blur", () => send("blur"));
  document.addEventListener("visibilitychange", () => document.hidden && send("blur"));
}

export function listenToPointer(canvas, send) {
  const fingers = new Map();
  let spread = 0;
  function point(kind, { clientX, clientY }, notches = 0) {
    const box = canvas.getBoundingClientRect(), scale = canvas.width / box.width;
    send("pointer", kind, (clientX - box.left) * scale, (clientY - box.top) * scale, notches);
  }
  // Two fingers are a wheel, and give up whatever the first one began.
  function pinch() {
    const [a, b] = fingers.values(), before = spread;
    spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) + 1;
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    before ? point("wheel", middle, Math.log(spread / before) / PINCH) : point("cancel", a);
  }
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    if (fingers.size > 1) return pinch();
    point("move", event);
    point(event.button ? "cancel" : "press", event);
  };
  canvas.onpointermove = (event) => {
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
    if (fingers.size > 1) pinch();
    // A second button of the mouse comes as a move.
    else if (!spread) point(event.button > 0 ? "cancel" : "move", event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (fingers.delete(event.pointerId) && !spread && event.button <= 0) {
      point(event.type == "pointerup" ? "release" : "cancel", event);
    }
    if (!fingers.size) spread = 0;
  };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    point("wheel", event, -event.deltaY / NOTCH[event.deltaMode]);
  }, { passive: false });
  // A click must not take the focus from a text field that it has just opened.
  canvas.onmousedown = (event) => (event.preventDefault(), window.focus());
  document.querySelector("main").oncontextmenu = (event) => event.preventDefault();
}

/** It returns a function to call on every frame. */
export function listenToGamepads(send) {
  let down = new Set(), connected = false;
  addEventListener("gamepadconnected", () => (connected = true));
  addEventListener("gamepaddisconnected", () => send("blur"));
  return () => {
    const now = new Set();
    // Two thresholds, so that a stick resting near one does not chatter.
    const note = (name, level) => name && level > (down.has(name) ? 0.4 : 0.6) && now.add(name);
    for (const pad of connected ? navigator.getGamepads().filter(Boolean) : []) {
      pad.buttons.forEach((button, i) => note(PAD[i], button.value));
      pad.axes.forEach((level, i) => note(AXES[i]?.[+(level > 0)], Math.abs(level)));
    }
    for (const name of new Set([...down, ...now])) {
      if (down.has(name) != now.has(name)) send("button", `PAD_${name}`, now.has(name));
    }
    down = now;
  };
}

export function listenToFiles(send) {
  const picker = document.getElementById("picker");
  async function take(files) {
    // Pictures first, since a level that comes with them needs them.
    for (const file of [...files].sort((a, b) => /\.png$/i.test(b.name) - /\.png$/i.test(a.name))) {
      try {
        send("file", file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
      } catch (error) {
        const text = `${file.name} cannot be read. If it is a folder, give its files or a zip of it.`;
        tell("That did not open", text, { label: "Close", then: null, details: String(error) });
      }
    }
  }
  picker.onchange = () => take(picker.files).then(() => (picker.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => (event.preventDefault(), take(event.dataTransfer.files)));
  addEventListener("paste", (event) => {
    if (event.target.matches?.(".touch input")) return;
    event.preventDefault();
    const { files } = event.clipboardData;
    files.length ? take(files) : send("paste", event.clipboardData.getData("text/plain"));
  });
}
