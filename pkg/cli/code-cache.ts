import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

export interface Bundle {
  readonly file: string;
  readonly source: Buffer;
  readonly script: Script;
}

type ModuleBody = (module: object, exports: unknown, require: (name: string) => unknown) => void;

/** V8 checks its own version, but not what Node has patched in it or the machine that it was built for. */
export function cacheFileOf(file: string): string {
  return `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
}

/** V8 takes a cache for any source of the same length, so the source comes first and is compared in full. */
export function cacheOf({ source, script }: Bundle): Buffer {
  return Buffer.concat([source, script.createCachedData()]);
}

/** Without a cache that fits, V8 compiles as usual. */
export function compile(file: string): Bundle {
  const source = readFileSync(file);
  const wrapped = `(function (module, exports, require) {${source.toString()}\n})`;
  return {
    file,
    source,
    script: new Script(wrapped, { filename: file, cachedData: cachedData(file, source) }),
  };
}

/** Runs a CommonJS bundle and answers its exports. It may require Node's modules and the bundles beside it. */
export function run(file: string, bundleAt = compile): unknown {
  const module = { exports: {} };
  const body = bundleAt(file).script.runInThisContext() as ModuleBody;
  body(module, module.exports, (name) =>
    name.startsWith('./') ? run(join(dirname(file), name), bundleAt) : process.getBuiltinModule(name),
  );
  return module.exports;
}

function cachedData(file: string, source: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(cacheFileOf(file));
    return source.equals(cache.subarray(0, source.length)) ? cache.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}
