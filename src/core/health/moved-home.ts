import { compareText, isWithin, parentOf } from '../base/vault/paths';
import { routeNamed } from '../vault/config/route';
import { dropsFolder } from '../vault/config/system-folders';
import type { Finding } from './finding';
import type { VaultState } from './vault-state';

/**
 * The product makes its folder on demand, so a renamed one would not be missed: its records would just be gone.
 * The list that set-up left in it gives its new place away.
 */
export function movedHome({ control, index, t }: VaultState): Finding[] {
  const { folders, routes, mapPath } = control;
  const lists = [...index.notes.values()]
    .filter(({ properties }) => properties.signoff === 'drops')
    .map(({ path }) => path);
  const [stray] = lists.some((path) => isWithin(path, dropsFolder(folders))) ? [] : lists.sort(compareText);
  if (!stray || !mapPath) return [];
  const path = parentOf(parentOf(stray));
  return [
    {
      rule: 'broken-route',
      severity: 'error',
      path: mapPath,
      subject: 'signoff',
      message: t.control.homeMoved(folders.signoff, path),
      suggestion: path,
      remedies: routeNamed(routes, 'signoff') ? [{ kind: 'repoint', route: 'signoff', path }] : [],
    },
  ];
}
