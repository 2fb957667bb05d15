// Runs a test program that was built for wasm32-wasip1: node run_wasi.mjs PROGRAM ARGUMENTS...
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const env = process.env;
const folders = [env.INSTA_WORKSPACE_ROOT, dirname(env.INSTA_SNAPSHOT_REFERENCES_FILE)];
const preopens = Object.fromEntries(folders.map((folder) => [folder, folder]));
const wasi = new WASI({ version: "preview1", args, env, preopens });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), wasi.getImportObject());
process.exit(wasi.start(instance));
