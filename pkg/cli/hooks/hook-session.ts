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
 * A session for a tool call. Without an exact path in `route_map`, the core lists the whole vault to find the route
 * map. Nothing else needs that listing in a tool call, so here it holds only the maps, and is cached for a few minutes.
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
