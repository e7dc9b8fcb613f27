import type { Command } from 'commander';
import { listRoutes, showRoute } from '../../core/control/operations';
import { respond } from '../invocation';
import { table } from '../output';

export function addRouteCommand(program: Command): void {
  program
    .command('route [target]')
    .description('the routes, or where a target leads and how it may be written')
    .action(
      respond(async (call, target: string | undefined) => {
        if (target !== undefined) {
          const json = await call.perform(showRoute, { target });
          return {
            json,
            lines: () =>
              table([
                ['path', json.path],
                ['route', json.route ?? 'none'],
                ['write', json.write],
              ]),
          };
        }
        const json = await call.perform(listRoutes, {});
        const rows = json.routes.map(({ route, write, path }) => [route, write, path || '/']);
        return {
          json,
          lines: () => (json.routeMap ? table(rows) : ['This vault has no route map: run signoff init.']),
        };
      }),
    );
}
