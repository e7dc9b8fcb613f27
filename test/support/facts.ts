import { getRecord } from '../../src/core/records/load-records';
import { rateDomains } from '../../src/core/review/gate/rate-domains';
import { foldHandoff, submitHandoff } from '../../src/core/review/handoffs/operations';
import { decideOn, HANDOFF } from './records';
import { makeVault } from './vault';

export const CANONICAL = 'CANONICAL_STATE.md';
export const HEADER =
  '| Key | Fact | Domain | Owner | Source | Last verified |\n| --- | --- | --- | --- | --- | --- |\n';
export const PROXY = '# Proxy\n\nThe blog listens on 8443.\n';

export const row = ({
  key = 'blog.port',
  value = '8443',
  domain = 'nginx',
  source = '',
  day = '2026-12-20',
} = {}) => `| ${key} | ${value} | ${domain} | hermes | ${source} | ${day} |\n`;

/** A vault with the note `Work/Proxy.md`, and this canonical note unless it is null. */
export function factVault(canonical, { policy = {}, files = {} } = {}) {
  return makeVault({
    '.obsidian/': '',
    'routes.json': { routes: { work: 'Work', daily: 'Daily' }, policy: { timezone: 'UTC', ...policy } },
    'Work/Proxy.md': PROXY,
    ...(canonical !== null && { [CANONICAL]: canonical }),
    ...files,
  });
}

export async function handOver(vault, facts, fields = {}) {
  const handoff = { ...HANDOFF, domains: ['nginx'], facts, ...fields };
  return (await vault.as('codex')(submitHandoff, { handoff })).id;
}

/** By domain: its status, then the kinds of its reasons. */
export async function ratings(vault) {
  const domains = await rateDomains(await vault.context());
  return Object.fromEntries(
    domains.map(({ domain, status, reasons }) => [
      domain,
      [status, ...reasons.map(({ kind }) => kind)].join(' '),
    ]),
  );
}

/** Accepts a handoff, and gives the id of its fold. */
export async function draft(vault, id) {
  await decideOn(vault, id, 'approve');
  return (await vault.as('hermes')(foldHandoff, { id })).proposal;
}

/** From an agent's facts to the canonical note. */
export async function fold(vault, facts, fields = {}) {
  const id = await handOver(vault, facts, fields);
  const proposal = await draft(vault, id);
  await decideOn(vault, proposal, 'approve');
  return { id, proposal };
}

export const statusOf = async (vault, id) => (await getRecord(await vault.context(), id)).status;
