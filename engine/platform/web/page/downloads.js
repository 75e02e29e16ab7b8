// Fetching and unpacking the site's packs, and keeping everything for a visit with no network.
export const manifest = JSON.parse(document.getElementById("manifest").textContent);
export const address = new URL(".", location).href;

// There is no cache without HTTPS, or where storage is blocked.
const cache = (async () => caches.open(`quantum-games ${address}`))().catch(() => null);

async function download(path, progress) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  const chunks = [], reader = response.body.getReader();
  for (let size = 0, part; !(part = await reader.read()).done; ) {
    chunks.push(part.value);
    progress((size += part.value.length));
  }
  return new Blob(chunks);
}

// gzip's checksum also catches a download that was cut short, or a Wi-Fi login page.
async function unpack(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(end, (end += size))]));
}

let retry = null;
function askToRetry(error) {
  const text = "Check your connection. Nothing is lost, and what has arrived is kept.";
  return (retry ??= new Promise((then) =>
    tell("A download failed", text, { label: "Try again", then, details: String(error) }),
  ).then(() => (retry = null)));
}

/** A pack's files by their paths. After a failure it waits for `wanted`, then asks to try again. */
export async function fetchPack(name, progress = () => {}, wanted = null) {
  const { path, size } = manifest.packs[name], store = await cache;
  for (;;) {
    try {
      const kept = await store?.match(path);
      const blob = await (kept ? kept.blob() : download(path, progress));
      const files = await unpack(blob);
      progress(size);
      if (!kept) store?.put(path, new Response(blob)).catch(() => {});
      return files;
    } catch (error) {
      await store?.delete(path).catch(() => {});
      await wanted;
      await askToRetry(error);
    }
  }
}

/** The page is kept last, so the one that is kept never lacks a file. */
export async function keepForOffline() {
  const store = await cache;
  await navigator.serviceWorker.register("offline.js");
  for (const path of manifest.files) if (!(await store.match(path))) await store.add(path);
  const page = await fetch(location.pathname), text = await page.text();
  if (!manifest.files.every((path) => text.includes(path))) return;
  await store.put(address, new Response(text, { headers: { "Content-Type": "text/html" } }));
  const current = [address, ...manifest.files.map((path) => address + path)];
  for (const old of await store.keys()) if (!current.includes(old.url)) await store.delete(old);
  await navigator.serviceWorker.ready;
  document.body.dataset.offline = "ready";
}
