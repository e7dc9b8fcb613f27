import { build, context } from 'esbuild';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { deferPackages, deferredEntryPoints } from './scripts/build/defer-packages.mjs';
import { appendLicences, writeLicences } from './scripts/build/licences.mjs';
import { shakeZod } from './scripts/build/shake-zod.mjs';
import { sizesOf } from './scripts/build/sizes.mjs';
import { writeCodeCaches } from './scripts/build/write-code-caches.mjs';

const root = import.meta.dirname;
const watch = process.argv.includes('--watch');

const shared = {
  absWorkingDir: root,
  bundle: true,
  format: 'cjs',
  charset: 'utf8',
  minify: !watch,
  sourcemap: watch && 'inline',
  metafile: true,
  // The whole notices are added below.
  legalComments: 'none',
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
  plugins: [shakeZod],
};

const launcher = {
  ...shared,
  entryPoints: ['pkg/cli/launch.ts'],
  outfile: 'dist/signoff.js',
  platform: 'node',
  target: 'node20',
  banner: { js: '#!/usr/bin/env node' },
};

/** Most calls need none of these. */
const DEFERRED = ['croner', 'diff', 'moment', 'node:child_process', 'picomatch/posix', 'smol-toml', 'yaml'];

const command = {
  ...shared,
  entryPoints: [
    { in: 'pkg/cli/main.ts', out: 'main' },
    { in: 'pkg/cli/mcp/main.ts', out: 'mcp' },
    { in: 'pkg/cli/hooks/main.ts', out: 'hook' },
    { in: 'pkg/node/scan-worker.ts', out: 'scan-worker' },
    ...deferredEntryPoints(DEFERRED),
  ],
  outdir: 'dist/lib',
  platform: 'node',
  // The UMD entry of jsonc-parser hides its requires from bundlers.
  mainFields: ['module', 'main'],
  alias: {
    // The same code as modules, which bundle smaller and start sooner than the package's entry for Node.
    yaml: './node_modules/yaml/browser/index.js',
  },
  // A source of one-byte characters is faster to decode and to parse.
  charset: 'ascii',
  target: 'node20',
  supported: {
    // V8 builds the Unicode tables of every regex literal while parsing. This turns such literals into calls.
    'regexp-unicode-property-escapes': false,
    // The launcher gives a bundle `require`, but no loader for `import()`.
    'dynamic-import': false,
  },
  plugins: [deferPackages(DEFERRED), shakeZod],
};

const bundles = [plugin, command, launcher];
if (watch) {
  for (const options of bundles) await (await context(options)).watch();
} else {
  const [builtPlugin, builtCommand] = await Promise.all(bundles.map((options) => build(options)));
  appendLicences(join(root, plugin.outfile), root, builtPlugin.metafile);
  writeLicences(join(root, 'dist/LICENSES.txt'), root, builtCommand.metafile);
  await writeCodeCaches(join(root, 'dist/lib/main.js'));
  chmodSync(join(root, launcher.outfile), 0o755);
  if (process.argv.includes('--sizes')) process.stdout.write(sizesOf(builtPlugin.metafile));
}
