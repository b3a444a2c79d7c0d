// Type-check the page. tsc follows imports into the older files that biome.json exempts, so its findings
// there are dropped. Any file that is not on that list is checked.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const { includes } = JSON.parse(readFileSync("biome.json", "utf8")).files;
const exempt = includes.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1));
const tsc = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "--pretty", "false"], {
  encoding: "utf8",
});
// A finding begins with its file, and goes on in indented lines.
const findings = tsc.stdout.split(/^(?=\S)/m).filter(Boolean);
const faults = [
  ...findings.filter((finding) => !exempt.some((file) => finding.startsWith(`${file}(`))),
  ...exempt.filter((file) => !existsSync(file)).map((file) => `biome.json exempts ${file}, which has gone\n`),
  ...(tsc.status !== 0 && !findings.length ? [`tsc did not run: ${tsc.error ?? tsc.stderr}\n`] : []),
];
process.stdout.write(faults.join(""));
process.exitCode = faults.length ? 1 : 0;
