import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { defineOperation } from '../../vault/operation';

export const listRoutes = defineOperation({
  name: 'route.list',
  access: 'read',
  input: z.object({}),
  run: async ({ control: { problem, mapPath, routes } }) => {
    // An answer from half a map would mislead.
    if (problem) throw new SignoffError('invalid-input', problem.message);
    return {
      routeMap: mapPath,
      routes: routes.map(({ name, path, write }) => ({ route: name, path, write })),
    };
  },
});
