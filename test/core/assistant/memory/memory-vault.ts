import { hermesMemory } from '../../../../pkg/node/schedulers';
import { showHealth } from '../../../../src/core/app/health/show-health';
import { memoryOperations, remember } from '../../../../src/core/assistant/memory/operations';
import { makeVault, scratchFolder, vaultAt } from '../../../support/vault';

export const HOT = 'Hot.md';
export const LIVING = 'Memory.md';

/** A vault with every route of the memory, and an empty home for Hermes. A route that is undefined is left out. */
export function memoryVault({ routes = {}, files = {}, policy = {}, exclude = [] } = {}) {
  const vault = makeVault({
    '.obsidian/': '',
    'routes.json': {
      routes: {
        daily: { path: 'Daily', write: 'append' },
        hot_memory: { path: HOT, write: 'free' },
        memory: { path: LIVING, write: 'append' },
        troubleshooting: { path: 'Errors.md', write: 'append' },
        skills: { path: 'Skills', write: 'append' },
        inbox: { path: 'Inbox', write: 'free' },
        ...routes,
      },
      exclude,
      policy: { timezone: 'Asia/Shanghai', ...policy },
    },
    ...files,
  });
  const home = vaultAt(scratchFolder());
  const hermes = hermesMemory({ HERMES_HOME: home.root });
  const { usage, promote } = memoryOperations(hermes);
  const agent = vault.as('hermes');
  const stores = async () => (await agent(usage)).stores;
  return {
    vault,
    home,
    hermes,
    agent,
    stores,
    file: (kind, text, { by = 'hermes', ...more } = {}) => vault.as(by)(remember, { kind, text, ...more }),
    promote: (entries, more = {}) => agent(promote, { entries, ...more }),
    idsOf: async (...words) =>
      (await stores())
        .flatMap(({ entries }) => entries)
        .filter(({ text }) => words.some((word) => text.includes(word)))
        .map(({ id }) => id),
    linkFaults: async () =>
      (await agent(showHealth)).findings.filter(({ rule }) => ['orphan', 'broken-link'].includes(rule)),
  };
}
