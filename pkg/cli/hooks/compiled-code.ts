import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import nodeModule from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { orNothing } from '../../node/file-errors';
import { savedFolder } from './saved-values';

/** The build puts in a hash of the sources. */
declare const BUILD_ID: string | undefined;

type Bundle = (exports: unknown, require: (id: string) => unknown, module: NodeJS.Module) => void;

/**
 * Keeps the compiled form of the bundles that are loaded from now on, since compiling is a third of a hook's time. Node 22.8
 * and later do that themselves.
 */
export function keepCompiledCode(env: NodeJS.ProcessEnv): void {
  if ('enableCompileCache' in nodeModule || typeof BUILD_ID !== 'string') return;
  // Node 20 has no other way into `require`.
  const loaders = Reflect.get(nodeModule, '_extensions') as Record<string, unknown>;
  loaders['.js'] = (module: NodeJS.Module, filename: string) => {
    const name = ['code', BUILD_ID, process.version, process.arch, basename(filename, '.js')].join('-');
    const file = join(savedFolder(env), name);
    const cachedData = orNothing(() => readFileSync(file));
    const source = `(function (exports, require, module) {${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData });
    // By the end, the functions that ran have been compiled too.
    if (!cachedData || script.cachedDataRejected)
      process.once('exit', () => orNothing(() => save(file, script.createCachedData())));
    (script.runInThisContext() as Bundle)(module.exports, (id) => module.require(id), module);
  };
}

/** V8 does not check all that it is given, so a file must never be seen half written. */
function save(file: string, code: Buffer): void {
  const temporary = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(temporary, code, { mode: 0o600, flush: true });
  renameSync(temporary, file);
}
