import type { snapshot } from '../../src/core/app/changes/snapshot';
import type { Caller } from '../../src/core/base/caller';
import type { Progress } from '../../src/core/vault/ports';
import { orNothing } from '../node/file-errors';
import { fingerprintOfFiles, fingerprintOfHistory } from '../node/fingerprint';
import { scan } from '../node/scan';
import { SavedValue } from './hooks/saved-values';
import { counted, unreadableLines, type Reply } from './program/output';
import type { Terminal } from './terminal';

interface LastSnapshot {
  readonly vault: string;
  readonly history: string;
  readonly files: number;
}

/** Takes a snapshot if the vault or its history has changed since the last. Otherwise the core is not even loaded. */
export async function snapshotReply(
  { env }: Terminal,
  root: string,
  caller: Caller,
  progress: Progress,
): Promise<Reply> {
  const listing = scan(root, progress);
  const vault = fingerprintOfFiles(listing);
  const saved = new SavedValue(env, 'recorded', [root, 'snapshot']);
  const last = saved.read() as LastSnapshot | undefined;
  if (last && last.vault === vault && last.history === fingerprintOfHistory(root))
    return replyOf({ files: last.files, set: null, unreadable: [] });

  const answer = await (
    await import('./bundles/history')
  ).snapshotOf(root, env, listing, { caller, progress });
  if (vault && answer.unreadable.length === 0)
    orNothing(() => saved.write({ vault, history: fingerprintOfHistory(root), files: answer.files }));
  return replyOf(answer);
}

function replyOf(json: Awaited<ReturnType<typeof snapshot.run>>): Reply {
  const { files, set, unreadable } = json;
  const news = set
    ? `What changed outside Obsidian is the change set ${set}.`
    : 'No change is unaccounted for.';
  return {
    json,
    lines: () => [...unreadableLines(unreadable), `Recorded ${counted(files, 'file')}. ${news}`],
  };
}
