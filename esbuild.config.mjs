import { build, context } from 'esbuild';
import { deferPackages } from './scripts/build/defer-packages.mjs';

const watch = process.argv.includes('--watch');

const shared = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  format: 'cjs',
  charset: 'utf8',
  minify: !watch,
  sourcemap: watch && 'inline',
  logLevel: watch ? 'info' : 'warning',
};

const plugin = {
  ...shared,
  entryPoints: ['src/main.ts'],
  outfile: 'main.js',
  // Node's built-ins are not listed as external, so importing one breaks the build instead of a phone.
  platform: 'browser',
  external: ['obsidian'],
  target: 'es2021',
};

const command = {
  ...shared,
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/signoff.js',
  platform: 'node',
  // The UMD entry of jsonc-parser hides its requires from bundlers.
  mainFields: ['module', 'main'],
  // The same code as modules, which bundle smaller and start sooner than the package's entry for Node.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  // V8 parses a source of one-byte characters faster, and this one is parsed on every call.
  charset: 'ascii',
  target: 'node20',
  // V8 builds the Unicode tables of every regex literal while parsing. This turns such literals into calls.
  supported: { 'regexp-unicode-property-escapes': false },
  // Most calls need none of these.
  plugins: [deferPackages(['diff', 'moment', 'picomatch/posix', 'proper-lockfile', 'yaml'])],
  banner: { js: '#!/usr/bin/env node' },
};

await Promise.all(
  [plugin, command].map(async (options) => (watch ? (await context(options)).watch() : build(options))),
);
