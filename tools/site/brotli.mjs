// Usage: node brotli.mjs QUALITY. Compresses standard input to standard output.
import { readFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const params = {
  [constants.BROTLI_PARAM_QUALITY]: Number(process.argv[2]),
  [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS,
};
process.stdout.write(brotliCompressSync(readFileSync(0), { params }));
