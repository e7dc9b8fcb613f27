import * as z from 'zod/mini';
import { listRoutes } from '../../../src/core/writes/config/route-operations';
import { explainRoute } from '../../../src/core/writes/explain-route';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { table, type Reply } from '../program/output';

export const routeCommand = defineCommand({
  usage: 'route [target]',
  description: 'the routes, or where a target leads and what a write there would do',
  input: z.partial(explainRoute.input),
  run: (call, { target }) => (target === undefined ? list(call) : explain(call, target)),
});

async function list(call: Invocation): Promise<Reply> {
  const json = await call.perform(listRoutes, {});
  const rows = json.routes.map(({ route, write, path }) => [route, write, path || '/']);
  return {
    json,
    lines: () => (json.routeMap ? table(rows) : ['This vault has no route map: run signoff init.']),
  };
}

async function explain(call: Invocation, target: string): Promise<Reply> {
  const json = await call.perform(explainRoute, { target });
  const { path, route, write, agent, outcomes, reason, hash } = json;
  const byOutcome = ['written', 'proposed', 'refused'].flatMap((outcome) => {
    const modes = Object.keys(outcomes).filter((mode) => outcomes[mode] === outcome);
    return modes.length > 0 ? `${modes.join(', ')}: ${outcome}` : [];
  });
  const rows = [
    ['path', path],
    ['route', `${route ?? 'none'} (${write})`],
    ...(hash ? [['hash', hash]] : []),
    [`for ${agent}`, byOutcome.join('; ')],
  ];
  return { json, lines: () => [...table(rows), reason] };
}
