// Keeps Python's folder of saves in step with IndexedDB, a file at a time, and so with other tabs.
const HOME = "/browser", NAME = "quantum-games", LAST_WORDS = `${NAME} unsaved `;

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(request.error);
});
const same = (a, b) => a?.length === b?.length && (!a || a.every((byte, i) => byte == b[i]));
const newName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function writeFile(FS, path, bytes, options) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, options);
}

/** `send` is told of changes from elsewhere. It is not called before `begin`. */
export async function openStorage(FS, send, download) {
  // By path: the revision in the database, and the stamp of the file that matches it.
  const known = new Map(), clashes = [], journals = [];
  let database, channel, timer, failed = false, queue = Promise.resolve();

  function stamps(folder = "", found = new Map()) {
    for (const name of FS.readdir(`${HOME}/${folder}`).filter((name) => name[0] != ".")) {
      const { mode, ino, size, mtime } = FS.lstat(`${HOME}/${folder}${name}`);
      if (FS.isDir(mode)) stamps(`${folder}${name}/`, found);
      else found.set(folder + name, `${ino} ${size} ${+mtime}`);
    }
    return found;
  }
  function changes() {
    const now = stamps();
    return [...new Set([...now.keys(), ...known.keys()])]
      .filter((path) => now.get(path) != known.get(path)?.stamp)
      .map((path) => ({
        path, stamp: now.get(path), base: known.get(path)?.revision,
        bytes: now.has(path) ? FS.readFile(`${HOME}/${path}`) : undefined,
      }));
  }
  function put(path, bytes) {
    // A new file each time, so that its stamp differs even within a millisecond.
    if (FS.analyzePath(`${HOME}/${path}`).exists) FS.unlink(`${HOME}/${path}`);
    if (bytes) writeFile(FS, `${HOME}/${path}`, bytes);
  }

  async function pull() {
    const records = await done(database.transaction("files").objectStore("files").getAll());
    const stored = new Map(records.map((record) => [record.path, record]));
    const ours = new Set(changes().map(({ path }) => path));
    const paths = [...new Set([...stored.keys(), ...known.keys()])]
      .filter((path) => !ours.has(path) && stored.get(path)?.revision != known.get(path)?.revision);
    for (const path of paths) put(path, stored.get(path)?.bytes);
    const now = stamps();
    for (const path of paths) known.set(path, { revision: stored.get(path)?.revision, stamp: now.get(path) });
    return paths.length;
  }

  async function push() {
    const changed = changes(), revision = newName(), lost = [];
    if (!changed.length) return;
    const transaction = database.transaction("files", "readwrite"), files = transaction.objectStore("files");
    for (const { path, bytes, base } of changed) {
      files.get(path).onsuccess = ({ target: { result: other } }) => {
        if (other && other.revision != base && !same(other.bytes, bytes)) lost.push(other);
        bytes ? files.put({ path, bytes, revision }) : files.delete(path);
      };
    }
    await done(transaction);
    for (const { path, stamp } of changed) known.set(path, { revision: stamp && revision, stamp });
    channel.postMessage("changed");
    for (const { path, bytes } of lost) send("clash", path, bytes);
  }

  // What a game writes for the user to take away leaves as a download.
  function handOver() {
    for (const path of [...stamps().keys()].filter((path) => path.startsWith("exports/"))) {
      download(path.split("/").pop(), new Blob([FS.readFile(`${HOME}/${path}`)]));
      put(path);
    }
  }

  function warn(error) {
    if (failed) return;
    failed = true;
    const text = "This browser's storage is blocked or full. You can play on, but new progress lasts only "
      + "until the tab closes. To keep it, choose Files, then Export progress, on the first screen.";
    tell("Progress cannot be saved here", text, { label: "Play on", then: null, details: String(error) });
  }
  const inTurn = (work) => (queue = queue.then(() => database && work()).catch(warn));
  const refresh = () => inTurn(async () => (await pull()) && send("stored"));

  // A closing tab cannot wait for the database, so it leaves its last changes in localStorage.
  function readLastWords() {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(LAST_WORDS))) {
      for (const { path, base, text } of JSON.parse(localStorage[key])) {
        const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
        if (known.get(path)?.revision == base) put(path, bytes);
        else clashes.push([path, bytes]);
      }
      journals.push(key);
    }
  }
  function leaveLastWords() {
    const words = changes().filter(({ bytes }) => bytes).map(({ path, base, bytes }) => (
      { path, base, text: Array.from(bytes, (byte) => String.fromCharCode(byte)).join("") }
    ));
    try {
      if (words.length) localStorage[LAST_WORDS + newName()] = JSON.stringify(words);
    } catch {
      inTurn(push);
    }
  }

  FS.mkdirTree(HOME);
  let trouble;
  try {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
    database = await done(request);
    channel = new BroadcastChannel(NAME);
    await pull();
    readLastWords();
  } catch (error) {
    trouble = error;
  }

  return {
    leaveLastWords,
    atRisk: () => failed && changes().length > 0,
    begin() {
      if (trouble) warn(trouble);
      FS.trackingDelegate.onWriteToFile = FS.trackingDelegate.onMovePath = FS.trackingDelegate.onDeletePath = (path) => {
        if (path?.startsWith(HOME)) timer ??= Promise.resolve().then(() => (handOver(), (timer = null), inTurn(push)));
      };
      for (const clash of clashes) send("clash", ...clash);
      inTurn(async () => (await push(), journals.forEach((key) => localStorage.removeItem(key))));
      if (channel) channel.onmessage = refresh;
      document.addEventListener("visibilitychange", () => document.hidden || refresh());
      refresh();
    },
  };
}
