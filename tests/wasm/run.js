// Runs game.rs, built as WebAssembly. It is given nothing to import, and a failed assertion traps.

import { readFileSync } from "node:fs";
import process from "node:process";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
process.exitCode = instance.exports.main(0, 0);
