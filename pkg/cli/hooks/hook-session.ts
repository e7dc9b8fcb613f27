import { agentCalled } from '../../../src/core/base/caller';
import { nameOf } from '../../../src/core/base/paths';
import { isDropListPath } from '../../../src/core/vault/config/find-home';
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
 * A session for a tool call. The core lists the whole vault to find a route map that `route_map` does not name exactly,
 * and a home that is not where the map says. Nothing else needs that listing in a tool call, so here it holds only the
 * files that those searches look for, and is cached for a few minutes.
 */
export function toolSessionOf(hook: Hook): Session {
  const session = sessionOf(hook);
  const { files } = session;
  const list: VaultFiles['list'] = async (folder) =>
    folder === '' ? { files: await landmarksIn(hook, files), folders: [] } : files.list(folder);
  return { ...session, files: { ...files, list } };
}

async function landmarksIn({ root, env }: Hook, files: VaultFiles): Promise<string[]> {
  const instructions = await loadInstructions(files);
  const name = nameOf(instructions?.routeMap || ROUTE_MAP_NAME).toLowerCase();
  // Set-up leaves a new home and changes the instructions, so what was saved before it must not be used after.
  const key = [root, name, instructions?.body, await files.stat(name).then(Boolean)];
  const saved = new SavedValue(env, 'maps', key);
  const known = saved.read() as string[] | undefined;
  if (known && (await Promise.all(known.map((path) => files.stat(path)))).every(Boolean)) return known;

  const found = (await files.list('')).files.filter(
    (path) => [name, ROUTE_MAP_NAME].includes(nameOf(path).toLowerCase()) || isDropListPath(path),
  );
  orNothing(() => saved.write(found));
  return found;
}
