// `signoff snapshot`, which a scheduler may call every minute on a vault that has not changed.
import { parseArgs } from 'node:util';
import { agentCalled } from '../../../src/core/base/caller';
import { orNothing } from '../../node/file-errors';
import { findVault } from '../find-vault';
import { GLOBAL_OPTIONS } from '../program/global-options';
import { printError, printReply } from '../program/output';
import { ProgressLine } from '../program/progress';
import { snapshotReply } from '../snapshot-reply';
import { namedAgent } from '../terminal';

/** Returns false for any arguments but the global options. The whole program explains those. */
export async function snapshotMain(args: readonly string[]): Promise<boolean> {
  const parsed = orNothing(() =>
    parseArgs({ args: [...args], options: GLOBAL_OPTIONS, allowPositionals: true }),
  );
  if (parsed?.positionals.length !== 1) return false;
  const { vault, agent, json = false } = parsed.values;
  const progress = new ProgressLine(process, () => json);
  try {
    const caller = agentCalled(namedAgent(process, agent));
    const reply = snapshotReply(process, findVault(process, vault), caller, progress.show);
    printReply(process, await reply.finally(() => progress.clear()), json);
  } catch (error) {
    printError(process, error, json);
  }
  return true;
}
