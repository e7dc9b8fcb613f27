import { createRequire, isBuiltin } from 'node:module';
import { join } from 'node:path';

const NAMESPACE = 'deferred';
const TUNING = join(import.meta.dirname, '../../pkg/node/tune-engine.ts');

/** esbuild's entry points for the bundles that `deferPackages` expects beside the one that uses them. */
export function deferredEntryPoints(packages) {
  return packages.filter((name) => !isBuiltin(name)).map((name) => ({ in: name, out: bundleNameOf(name) }));
}

/** An esbuild plugin that leaves `packages` out, and loads each when one of its exports is first used. */
export function deferPackages(packages) {
  return {
    name: 'defer-packages',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: new RegExp(`^(?:${packages.join('|')})$`) }, ({ path, kind, namespace }) =>
        kind === 'entry-point' || namespace === NAMESPACE ? undefined : { path, namespace: NAMESPACE },
      );
      onResolve({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({ path, external: path !== TUNING }));
      onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({ contents: standIn(path) }));
    },
  };
}

function bundleNameOf(name) {
  return name.replaceAll('/', '-');
}

function exportNamesOf(name) {
  return [...new Set(['default', ...Object.keys(createRequire(import.meta.url)(name))])];
}

function standIn(name) {
  return `
    let loaded;
    function load() {
      const { withUntunedEngine } = require(${JSON.stringify(TUNING)});
      const inner = withUntunedEngine(() => require('${isBuiltin(name) ? name : `./${bundleNameOf(name)}.js`}'));
      return inner.__esModule ? inner : { ...inner, default: inner };
    }
    exports.__esModule = true;
    for (const key of ${JSON.stringify(exportNamesOf(name))}) {
      Object.defineProperty(exports, key, { enumerable: true, get: () => (loaded ??= load())[key] });
    }`;
}
