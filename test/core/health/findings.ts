import { HEALTH_RULES } from '../../../src/core/app/health/health-rules';
import { checkHealth } from '../../../src/core/health/check-health';
import { loadRecords } from '../../../src/core/records/load-records';
import { makeVault } from '../../support/vault';

/** `changeIndex` stands for a host whose index differs from the disk's. */
export async function reportOf(vault, changeIndex = (index) => index) {
  const context = await vault.context();
  const index = async () => changeIndex(await context.index());
  return checkHealth({ ...context, index }, await loadRecords(context), HEALTH_RULES);
}

/** The findings of one rule, in a vault or in one made of these files. */
export async function findingsOf(rule, vaultOrFiles) {
  const vault = 'context' in vaultOrFiles ? vaultOrFiles : makeVault(vaultOrFiles);
  return (await reportOf(vault)).findings.filter((finding) => finding.rule === rule);
}

export const pathsOf = async (rule, vault) => (await findingsOf(rule, vault)).map(({ path }) => path);
export const subjectsOf = async (rule, vault) =>
  (await findingsOf(rule, vault)).map(({ subject }) => subject);

export const withProperties = (...lines) => `---\n${lines.join('\n')}\n---\n`;
export const emptyNotes = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));
