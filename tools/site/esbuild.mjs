// Runs esbuild with the options given as JSON on standard input, and prints what it read and wrote.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  bundle: true,
  minify: true,
  metafile: true,
  legalComments: "none",
  target: ["chrome100", "firefox115", "safari16.4"],
  ...JSON.parse(readFileSync(0, "utf8")),
});
console.log(JSON.stringify(metafile));
