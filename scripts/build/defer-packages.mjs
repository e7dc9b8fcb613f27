import { build } from 'esbuild';
import { createRequire } from 'node:module';

const NAMESPACE = 'deferred';

/**
 * An esbuild plugin that embeds each of `packages` as a string, which is compiled when one of its exports
 * is first used. V8 parses all the code in a file before it runs any, but only skips over a string.
 */
export function deferPackages(packages) {
  return {
    name: 'defer-packages',
    setup({ initialOptions, onResolve, onLoad }) {
      onResolve({ filter: new RegExp(`^(?:${packages.join('|')})$`) }, ({ path }) => ({
        path,
        namespace: NAMESPACE,
      }));
      onLoad({ filter: /./, namespace: NAMESPACE }, async ({ path }) => ({
        contents: standIn(path, exportNamesOf(path), await bundleOf(path, initialOptions)),
      }));
    },
  };
}

function exportNamesOf(name) {
  return [...new Set(['default', ...Object.keys(createRequire(import.meta.url)(name))])];
}

async function bundleOf(name, options) {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [name],
    banner: {},
    plugins: [],
    sourcemap: false,
    write: false,
  });
  return outputFiles[0].text;
}

function standIn(name, exportNames, source) {
  return `
    let loaded;
    function load() {
      const inner = { exports: {} };
      const options = { filename: ${JSON.stringify(name)} };
      const run = require('node:vm').compileFunction(${JSON.stringify(source)}, ['module', 'exports', 'require'], options);
      run(inner, inner.exports, require);
      return inner.exports.__esModule ? inner.exports : { ...inner.exports, default: inner.exports };
    }
    exports.__esModule = true;
    for (const key of ${JSON.stringify(exportNames)}) {
      Object.defineProperty(exports, key, { enumerable: true, get: () => (loaded ??= load())[key] });
    }`;
}
