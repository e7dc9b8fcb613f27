import { readCorpus } from '../../../../pkg/node/corpus';
import { findOperations } from '../../../../src/core/vault/search/operations';
import { makeVault } from '../../../support/vault';

/** A vault, and an agent's three ways to find things in it. */
export function finding(files) {
  const vault = makeVault(files);
  const operations = findOperations(readCorpus(vault.root));
  const agent = vault.as('codex');
  const search = (query, rest = {}) => agent(operations.search, { query, ...rest });
  const read = (name, rest = {}) => agent(operations.read, { name, ...rest });
  return {
    vault,
    search,
    read,
    list: (target, rest = {}) => agent(operations.list, { target, ...rest }),
    paths: async (query, rest) => (await search(query, rest)).results.map(({ path }) => path),
    pathOf: async (name) => (await read(name)).path,
  };
}

/** What a call is expected to fail with. */
export const failure = (call) =>
  call.then(
    (value) => ({ value }),
    ({ code, message }) => ({ code, message }),
  );
