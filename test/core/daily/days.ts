import { makeVault } from '../../support/vault';

/** The test clock says 18:00 on this day in Shanghai. */
export const NOTE = 'Daily/2026-12-25.md';

export function dailyVault(files = {}, { daily = {}, policy = {} } = {}) {
  const vault = makeVault({
    'routes.json': {
      routes: { daily: { path: 'Daily', write: 'append', ...daily } },
      policy: { timezone: 'Asia/Shanghai', ...policy },
    },
    'Daily/': '',
    ...files,
  });
  return { vault, hermes: vault.as('hermes') };
}
