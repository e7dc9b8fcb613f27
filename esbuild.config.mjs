import { build, context } from 'esbuild';
import { chmodSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildIdOf } from './scripts/build/build-id.mjs';
import { appendLicences, writeLicences } from './scripts/build/licences.mjs';
import { sizesOf } from './scripts/build/sizes.mjs';

const root = import.meta.dirname;
const watch = process.argv.includes('--watch');

const shared = {
  absWorkingDir: root,
  bundle: true,
  format: 'cjs',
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
  // Obsidian provides CodeMirror, and an extension works only with the app's own copy.
  external: ['obsidian', '@codemirror/state', '@codemirror/view'],
  target: 'es2021',
  // Chinese takes half the room as it does in escapes.
  charset: 'utf8',
};

/** Leaves `import('…/bundles/NAME')` out of the importer, to be loaded from `folder` at run time. */
const loadBundlesFrom = (folder) => ({
  name: 'load-bundles',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\.?\/bundles\/[\w-]+$/ }, ({ path }) => ({
      path: `${folder}/${basename(path)}.js`,
      external: true,
    }));
  },
});

const forNode = {
  ...shared,
  platform: 'node',
  target: 'node20',
  // Turns `import()` into `require`, so that Node need not start its loader for ES modules.
  supported: { 'dynamic-import': false },
};

const entry = {
  ...forNode,
  entryPoints: ['pkg/cli/signoff.ts'],
  outfile: 'dist/signoff.js',
  banner: { js: '#!/usr/bin/env node' },
  plugins: [loadBundlesFrom('./lib')],
};

const command = {
  ...forNode,
  entryPoints: ['pkg/cli/bundles/*.ts', 'pkg/node/bundles/*.ts'],
  entryNames: '[name]',
  outdir: 'dist/lib',
  // The UMD entry of jsonc-parser hides its requires from bundlers.
  mainFields: ['module', 'main'],
  alias: {
    // The same code as ES modules, which start sooner than the CommonJS that the package has for Node.
    yaml: './node_modules/yaml/browser/index.js',
    // Its entry for Node loads worker threads, which nothing here uses.
    fflate: './node_modules/fflate/esm/browser.js',
  },
  // A watching build would keep one id while its code changes, so it gets none.
  define: watch ? {} : { BUILD_ID: JSON.stringify(buildIdOf(root)) },
  plugins: [loadBundlesFrom('.')],
};

// Install copies this into OpenCode's folder, where people may want to read it.
const forOpenCode = {
  ...forNode,
  entryPoints: ['pkg/cli/clients/opencode-plugin.ts'],
  outdir: command.outdir,
  format: 'esm',
  minify: false,
  banner: { js: '// Written by `signoff install`. It runs the hooks in signoff-hooks.json.' },
};

const bundles = [plugin, command, entry, forOpenCode];
// Install copies the whole folder, so nothing of an earlier build may stay in it.
rmSync(join(root, command.outdir), { recursive: true, force: true });
if (watch) {
  for (const options of bundles) await (await context(options)).watch();
} else {
  const [builtPlugin, builtCommand] = await Promise.all(bundles.map((options) => build(options)));
  appendLicences(join(root, plugin.outfile), root, builtPlugin.metafile);
  writeLicences(join(root, 'dist/LICENSES.txt'), root, builtCommand.metafile);
  chmodSync(join(root, entry.outfile), 0o755);
  if (process.argv.includes('--sizes')) process.stdout.write(sizesOf(builtPlugin.metafile));
}
