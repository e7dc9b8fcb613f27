import { readWords } from '../../base/stored-phrase';
import { tally } from '../../base/tally';
import { timestampIn } from '../../base/time';
import { ABSENT, type Actor } from '../../history/change';
import { isReviewed, type ChangedFile, type ChangeSet } from '../../history/sets/change-sets';
import type { History } from '../../history/store/history';
import type { Context } from '../../vault/context';
import { linkToReview } from '../../vault/link-to';

/** Whether both of a file's versions are at hand, so that the change can be shown and undone. A plain move needs neither. */
export function isKept(history: History, { before, after }: ChangedFile): boolean {
  return before === after || [before, after].every((hash) => hash === ABSENT || history.hasCopy(hash));
}

export function summaryBy(t: Context['t'], actor: Actor | undefined): string {
  return readWords(t, { text: actor?.summary ?? '', says: actor?.says });
}

/** What its author said of it, or else what it did. */
export function summaryOf({ t }: Pick<Context, 't'>, { changes, files }: ChangeSet): string {
  const actors = changes.flatMap(({ actor }) => (actor?.summary ? actor : []));
  const isOne = new Set(actors.map(({ summary }) => summary)).size === 1;
  // What an agent said last in a conversation is about all of it.
  const actor = actors.filter(({ session }) => session).at(-1) ?? (isOne ? actors[0] : undefined);
  return actor ? summaryBy(t, actor) : t.history.counts(tally(files.map(({ kind }) => kind)));
}

/** Another device knows the set by another id, and finds it by one of the versions that it made. */
export function linkToSet(context: Context, { id, files }: ChangeSet): string {
  const { path = '', after = '' } = files.find((file) => file.after !== ABSENT) ?? files[0] ?? {};
  return linkToReview(context, { set: id, note: path, hash: after.slice(0, 8) });
}

export function setJson(context: Context, history: History, set: ChangeSet, needsPerson: boolean) {
  const { id, at, actor, files, changes } = set;
  return {
    id,
    at: timestampIn(new Date(at), context.control.policy.timezone),
    by: actor?.by ?? null,
    guessed: changes.some((change) => change.actor?.basis === 'guess'),
    job: actor?.job,
    run: actor?.run,
    summary: summaryOf(context, set),
    files: files.map((file) => {
      const { path, from = null, kind, added, removed } = file;
      return { path, from, kind, added, removed, kept: isKept(history, file) };
    }),
    concerns: files.flatMap(({ path, concerns }) => concerns.map((kind) => ({ kind, path }))),
    reviewed: files.every(isReviewed),
    needsPerson,
    lastChange: changes.at(-1)?.id,
    link: linkToSet(context, set),
  };
}
