import { agentCalled } from '../../../src/core/base/caller';
import { nameOf } from '../../../src/core/base/paths';
import { loadInstructions } from '../../../src/core/vault/config/instructions';
import { ROUTE_MAP_NAME } from '../../../src/core/vault/config/route-map';
import type { Session } from '../../../src/core/vault/context';
import type { VaultFiles } from '../../../src/core/vault/ports';
import { en } from '../../../src/locales/en';
import { orNothing } from '../../node/file-errors';
import { nodePorts } from '../../node/node-ports';
import type { Hook } from './hook';
import { SavedValue } from './saved-values';

export function sessionOf({ root, agent, env }: Hook): Session {
  return { ...nodePorts(root, env), caller: agentCalled(agent), t: en };
}

/**
 * The same for a tool call. Where `route_map` gives no exact path, the control plane lists the whole vault to find the
 * map. Nothing else does so during a tool call, so here that list holds only the maps, and is kept for some minutes.
 */
export function toolSessionOf(hook: Hook): Session {
  const session = sessionOf(hook);
  const { files } = session;
  const list: VaultFiles['list'] = async (folder) =>
    folder === '' ? { files: await routeMapsIn(hook, files), folders: [] } : files.list(folder);
  return { ...session, files: { ...files, list } };
}

async function routeMapsIn({ root, env }: Hook, files: VaultFiles): Promise<string[]> {
  const name = nameOf((await loadInstructions(files))?.routeMap || ROUTE_MAP_NAME).toLowerCase();
  const saved = new SavedValue(env, 'maps', [root, name, await files.stat(name).then(Boolean)]);
  const known = saved.read() as string[] | undefined;
  if (known && (await Promise.all(known.map((path) => files.stat(path)))).every(Boolean)) return known;

  const found = (await files.list('')).files.filter((path) => nameOf(path).toLowerCase() === name);
  orNothing(() => saved.write(found));
  return found;
}
