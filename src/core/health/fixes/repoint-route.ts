import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { withValue } from '../../base/json-edit';
import { leavesVault } from '../../base/paths';
import { filledText } from '../../base/validation';
import { checkMapEditable } from '../../vault/config/find-route-map';
import { routeNamed } from '../../vault/config/route';
import { keysOfRoutePath } from '../../vault/config/route-map';
import { defineOperation } from '../../vault/operation';
import { editRouteInMap } from '../../writes/config/route-operations';
import { vaultPath } from './vault-path';

/** Changes one route's path, and leaves every other byte of the map. */
export const repointRoute = defineOperation({
  name: 'route.repoint',
  access: 'decide',
  input: z.object({ route: filledText, path: vaultPath }),
  run: async (context, { route, path }) => {
    const { mapPath, problem, routes, outside } = context.control;
    checkMapEditable(problem);
    if (leavesVault(path)) throw new SignoffError('refused', (t) => t.files.outside(path));
    const known = [...routes, ...outside];
    const unknown = new SignoffError('not-found', (t) =>
      t.control.noSuchRoute(
        route,
        known.map(({ name }) => name),
      ),
    );
    const name = routeNamed(known, route)?.name;
    if (!mapPath || name === undefined) throw unknown;

    await editRouteInMap(context, name, async (text) => {
      const keys = keysOfRoutePath(text, name);
      if (!keys) throw unknown;
      return { edited: withValue(text, keys, path), summary: (t) => t.health.repointed(name, path) };
    });
  },
});
