// Runs Pyodide for pyodide.py: each line in is a request, and each line out is its answer.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [module, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(module));
const pyodide = await loadPyodide({ stdout: console.error });
folders.forEach((folder, number) => pyodide.mountNodeFS(`/mounts/${number}`, folder));
const answer = pyodide.runPython(`
import base64, glob, pickle, sys, traceback

sys.path += sorted(glob.glob("/mounts/*"))
sys.dont_write_bytecode = False
names = {}

def answer(line):
    try:
        code, given = pickle.loads(base64.b64decode(line))
        names.update(given)
        exec(code, names)
        reply = pickle.dumps((names.pop("result", None), ""))
    except Exception:
        reply = pickle.dumps((None, traceback.format_exc()))
    return base64.b64encode(reply).decode()

answer`);
for await (const line of createInterface({ input: process.stdin })) console.log(answer(line));
