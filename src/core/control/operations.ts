import * as z from 'zod/mini';
import { SignoffError } from '../errors';
import { defineOperation, type Context } from '../operation';
import { filledText } from '../validation';
import { resolveTarget } from './target';
import { routeOf, writeModeOf } from './write-rule';

export const listRoutes = defineOperation({
  name: 'route.list',
  access: 'read',
  input: z.object({}),
  run: async (context) => {
    const { mapPath, routes } = readableControl(context);
    return {
      routeMap: mapPath,
      routes: routes.map(({ name, path, write }) => ({ route: name, path, write })),
    };
  },
});

export const showRoute = defineOperation({
  name: 'route.show',
  access: 'read',
  input: z.object({ target: filledText }),
  run: async (context, { target }) => {
    readableControl(context);
    const path = resolveTarget(context, target);
    return { path, route: routeOf(context, path)?.name ?? null, write: writeModeOf(context, path) };
  },
});

/** An answer from half a map would mislead. */
function readableControl({ control }: Context) {
  if (control.problem) throw new SignoffError('invalid-input', control.problem.message);
  return control;
}
