import { comparablePath, nameOf, parentOf } from '../../../base/paths';
import { INSTRUCTIONS_NAME } from '../../../vault/config/instructions';
import type { Context } from '../../../vault/context';
import { VAULT_CLASS } from '../schedule';
import type { SchedulerHost } from './scheduler-host';

/** Hermes reads the first of these files that exists instead of AGENTS.md. */
const READ_INSTEAD = ['.hermes.md', 'HERMES.md', 'AGENTS.override.md'];

/** Returns the vault's folder, if `workdir` is that folder or lies in it. */
async function vaultAround(machine: SchedulerHost, vaultName: string, workdir: string) {
  if (!workdir) return undefined;
  const folder = await machine.resolve(workdir);
  // A scheduler in a container knows the vault by another path, and then only the folder's name can tell.
  const isHere = machine.vault && (await machine.modifiedAt(folder).catch(() => null)) !== null;
  const real = machine.vault && (await machine.resolve(machine.vault));
  for (let each = folder; each; each = parentOf(each)) {
    if (isHere ? each === real : comparablePath(nameOf(each)) === comparablePath(vaultName))
      return { root: real ?? each, isRoot: each === folder };
  }
  return undefined;
}

export async function guessStateClass(
  machine: SchedulerHost,
  { vaultName }: Context,
  job: { workdirs: readonly string[]; prompt: string; hasModel: boolean },
): Promise<string> {
  for (const workdir of job.workdirs) if (await vaultAround(machine, vaultName, workdir)) return VAULT_CLASS;
  // A vault may be called Notes or Work, so its name counts only as part of a path.
  const namesVault = comparablePath(job.prompt.replaceAll('\\', '/')).includes(
    `/${comparablePath(vaultName)}`,
  );
  if (namesVault || /obsidian|\bvault\b/i.test(job.prompt)) return VAULT_CLASS;
  return job.hasModel ? 'agent' : 'runtime';
}

/** Whether a Hermes job in that folder gets the vault's instructions. Without a folder it gets none. */
export async function loadsInstructions(
  machine: SchedulerHost,
  context: Context,
  workdir: string,
): Promise<boolean> {
  const vault = await vaultAround(machine, context.vaultName, workdir);
  if (!vault) return false;
  for (const name of READ_INSTEAD) {
    const text = await machine.read(`${vault.root}/${name}`).catch(() => null);
    if (text) return text.includes(context.control.instructions?.path ?? INSTRUCTIONS_NAME);
  }
  if (vault.isRoot) return true;
  // Only in a git repository does it look in the folders above.
  for (let each = vault.root; each; each = parentOf(each))
    if ((await machine.modifiedAt(`${each}/.git`).catch(() => null)) !== null) return true;
  return false;
}
