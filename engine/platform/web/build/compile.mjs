// Compiles Python for the browser, in the browser's own Python: node compile.mjs PYODIDE IN OUT.
// IN is a JSON list of [file name, optimisation, source]. OUT gets a list of .pyc files in base64.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, sources, results] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
// Columns in tracebacks are not worth a sixth of the download.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.globals.set("sources", readFileSync(sources, "utf8"));
const script = `
import base64, importlib.util, json, marshal, warnings
warnings.simplefilter("ignore")

def compiled(name, optimisation, source):
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimisation)
    # PEP 552's header for a file that is never checked against its source.
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    return base64.b64encode(header + marshal.dumps(code)).decode()

json.dumps([compiled(*each) for each in json.loads(sources)])
`;
try {
  writeFileSync(results, python.runPython(script));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
