import { expect, it } from 'vitest';
import { routeTableOf } from '../../../src/core/app/views/route-table';
import { makeVault } from '../../support/vault';

it.each(['', 'Daily'])('the daily route at "%s" shows its own rule', async (path) => {
  const vault = makeVault({
    'routes.json': JSON.stringify({ routes: { daily: { path, write: 'append' } } }),
  });
  const { routes } = await routeTableOf(await vault.context(), []);
  expect(routes.map(({ route, mapped }) => [route.name, mapped.write])).toEqual([['daily', 'append']]);
});

it('a route that is made when first needed is not missing', async () => {
  const vault = makeVault({ 'routes.json': { routes: { memory: 'Memory', work: 'Work' } } });
  const { routes } = await routeTableOf(await vault.context(), []);
  expect(routes.filter(({ isMissing }) => isMissing).map(({ route }) => route.name)).toEqual(['work']);
});
