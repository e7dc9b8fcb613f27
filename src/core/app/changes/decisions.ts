import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { nameOf } from '../../base/paths';
import { filledText } from '../../base/validation';
import { ABSENT, type Change } from '../../history/change';
import { currentVersion } from '../../history/current-version';
import { markReviewed } from '../../history/keep';
import { hasLog, versionsIn } from '../../history/receipts';
import { changesOf, isReviewed, type ChangeSet } from '../../history/sets/change-sets';
import { takeSnapshot } from '../../history/snapshot';
import { saveHistory } from '../../history/store/open-history';
import { loadAudit, type Audit } from '../../monitoring/audit/findings';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { appendLog, PATHS_LOGGED } from '../../writes/log/append-log';
import { appendReceipt } from '../../writes/log/receipts';
import { applyAsSet } from './apply-as-set';
import { filesAt, getSet } from './find-set';
import { versionsNamed } from './operations';

/** A set may grow while it is on screen. `shown` is the id of the last change that the person saw. */
export function checkAsShown(set: ChangeSet, shown: string | undefined): void {
  if (shown !== undefined && set.changes.at(-1)?.id !== shown)
    throw new SignoffError('conflict', (t) => t.history.grew);
}

/** Marks a set, or some of its files, as reviewed on every device. */
export const keepChanges = defineOperation({
  name: 'changes.keep',
  access: 'decide',
  mendsRules: true,
  input: z.object({ id: filledText, paths: z.optional(z.array(z.string())), shown: z.optional(z.string()) }),
  run: async (context, { id, paths, shown }) => {
    const audit = await loadAudit(context);
    const set = getSet(audit, id);
    checkAsShown(set, shown);
    const files = filesAt(set, paths);
    // A file that was undone is reviewed already, and was not kept.
    const open = files.filter((file) => !isReviewed(file));
    const kept = (open.length > 0 ? open : files).map(({ path }) => path);
    await keep(context, audit, paths ? files.flatMap(changesOf) : set.changes, kept);
    return { kept };
  },
});

/** Marks several whole sets as reviewed, in one decision. */
export const keepSets = defineOperation({
  name: 'changes.keep-sets',
  access: 'decide',
  input: z.object({ sets: z.array(z.object({ id: filledText, shown: z.optional(z.string()) })) }),
  run: async (context, input) => {
    const audit = await loadAudit(context);
    const sets = input.sets.map(({ id, shown }) => {
      const set = getSet(audit, id);
      checkAsShown(set, shown);
      return set;
    });
    const paths = [...new Set(sets.flatMap(({ files }) => files.map(({ path }) => path)))];
    await keep(
      context,
      audit,
      sets.flatMap(({ changes }) => changes),
      paths,
    );
    return { kept: paths };
  },
});

/** Keeps changes that the audit has found. Each is named with the hash that the person was shown. */
export const acceptChanges = defineOperation({
  name: 'audit.accept',
  access: 'decide',
  input: z.object({ changes: z.array(z.object({ path: z.string(), subject: z.string() })) }),
  run: async (context, input) => {
    const audit = await loadAudit(context);
    const accepted = input.changes.flatMap(({ path, subject }) => {
      const open = audit.findings.filter((finding) => finding.path === path);
      const shown = open.find((finding) => finding.subject === subject);
      if (open.length > 0 && !shown) throw new SignoffError('conflict', (t) => t.audit.changedAgain(path));
      // Accepting a version accepts the changes that led to it.
      return shown ? open.filter(({ at }) => at <= shown.at) : [];
    });
    const paths = [...new Set(accepted.map(({ path }) => path))];
    if (paths.length > 0)
      await keep(
        context,
        audit,
        accepted.flatMap(({ changes }) => changes),
        paths,
      );
    return { accepted: paths };
  },
});

async function keep(
  context: Context,
  { history, sets }: Audit,
  changes: readonly Change[],
  paths: readonly string[],
) {
  const chosen = new Set(changes);
  for (const set of sets) {
    const own = set.changes.filter((change) => chosen.has(change));
    if (own.length > 0) markReviewed(history, set, own);
  }
  await saveHistory(context, history);
  if (!(await hasLog(context))) return;
  await appendReceipt(context, { reviewed: [...chosen].map(versionsIn) });
  await appendLog(context, {
    action: 'audit.accept',
    summary: (t) => t.history.kept(paths.length),
    paths: paths.slice(0, PATHS_LOGGED),
  });
}

/** Brings an earlier version of a file back, at the place where the file is now or was last. */
export const restoreVersion = defineOperation({
  name: 'restore',
  access: 'decide',
  mendsRules: true,
  input: z.object({ path: filledText, to: filledText }),
  run: async (context, input) => {
    await takeSnapshot(context);
    const audit = await loadAudit(context);
    const { history } = audit;
    const { path, hash } = versionToRestore(context, audit, input);
    const now = await currentVersion(context, history, path);
    if (now.hash !== ABSENT && now.hash !== hash && !history.hasCopy(now.hash))
      throw new SignoffError('refused', (t) => t.history.wouldLose(path));
    const summary: Phrase = (t) => t.history.restored(nameOf(path));
    const revert = { listed: path, path, to: path, current: now.hash, result: hash };
    return {
      path,
      hash,
      changed: await applyAsSet(context, history, [revert], { action: 'note.restore', summary }),
    };
  },
});

/** `to` is a version's hash, or the start of one. */
export function versionToRestore(context: Context, audit: Audit, input: { path: string; to: string }) {
  const versions = versionsNamed(context, audit, input.path);
  const wanted = input.to.toLowerCase().slice(0, 16);
  const [hash, other] = new Set(
    versions.map((version) => version.hash).filter((each) => each !== ABSENT && each.startsWith(wanted)),
  );
  if (hash === undefined || other !== undefined)
    throw new SignoffError(hash ? 'invalid-input' : 'not-found', (t) =>
      t.history.noSuchVersion(input.path, input.to),
    );
  const path = versions[0]?.path ?? input.path;
  if (!audit.history.hasCopy(hash)) throw new SignoffError('not-found', (t) => t.history.notKept(path));
  return { path, hash };
}
