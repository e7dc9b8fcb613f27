import { phraseOf, SignoffError } from '../../base/errors';
import { hashOf } from '../../base/hash';
import { makePatch } from '../../base/patch/make-patch';
import { isMarkdown, nameOf } from '../../base/paths';
import { comparableValue } from '../../base/text/normalize';
import { joinSentences } from '../../base/text/sentences';
import { assembleRecord, type StoredNote } from '../../records/assemble-record';
import { getRecord } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { listRecordFiles } from '../../records/record-files';
import { namedAfter } from '../../records/record-name';
import { readRecordNote } from '../../records/record-note';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { FILE_TIME_SLACK } from '../../vault/file-times';
import { isOwnFile } from '../../vault/own-note';
import { handoffType } from '../handoffs/handoff-type';
import type { ProposedChange } from '../proposals/change';
import type { ChangeKind, Fit } from '../proposals/change-kind';
import { commitIfChanged, editChange } from '../proposals/edit-change';
import { movedCanonical } from './find-moved-canonical';
import { checkedFold, type FoldResult } from './fold-facts';
import { closeOutdatedFolds, markFolded } from './fold-proposal';

/** Writes an accepted handoff's facts into the canonical note. */
export const foldChange: ChangeKind = {
  ...editChange,
  matches: ({ fold }) => fold !== undefined,
  relayKind: 'fold',
  isDerived: true,
  verb: () => 'Fold facts into',
  fit: fitFold,

  preview({ t }, _change, fitted) {
    if (!fitted) return {};
    const { current, text, warnings = [], facts } = fitted;
    const remark = text === current ? t.proposals.alreadyThere : undefined;
    return { patch: makePatch(current ?? '', text), base: hashOf(current) ?? null, warnings, remark, facts };
  },

  write: async (context, { change, details }, fittedText) =>
    commitIfChanged(context, await fittedText(), { ...details, mode: 'fold', handoff: change.fold?.handoff }),

  async afterApplied(context, { fold }) {
    if (!fold) return;
    const { status } = await getRecord(context, fold.handoff, 'handoff');
    await (status === 'accepted' ? markFolded : closeOutdatedFolds)(context, fold.handoff);
  },
};

/**
 * Recomputes a fold from its handoff; the stored patch only records the draft. The fold therefore still applies after
 * other changes to the table, and can write only what the person accepted.
 */
async function fitFold(context: Context, change: ProposedChange, current: string | null): Promise<Fit> {
  const { path, fold, base, replaces = [] } = change;
  try {
    const handoff = await acceptedHandoff(context, fold);
    const { path: canonical } = await context.files.locate(canonicalPath(context.control));
    if (canonical !== path || (current === null && base !== null))
      throw new SignoffError('conflict', (t) => t.proposals.noteGone(path));

    const { text, rows, sources, warnings } = await checkedFold(context, handoff, path, current);
    const overtaken = rows.find(
      ({ value, was }, at) =>
        ![value, replaces[at] ?? ''].map(comparableValue).includes(comparableValue(was ?? '')),
    );
    if (overtaken) throw new SignoffError('conflict', (t) => t.facts.overtaken(overtaken.key));
    const saved = await savedSince(context, handoff, sources);
    const moved = current === null ? await movedCanonical(context) : undefined;
    const words = context.t.facts;
    return {
      text,
      facts: rows.map(({ key, value, was }) => words.fact(key, value, was === value ? null : was)),
      warnings: [
        ...(moved ? [joinSentences(words.secondNote, words.seemsMoved(moved))] : []),
        ...warnings,
        ...saved.map(words.savedSince),
      ],
    };
  } catch (error) {
    return { outdatedReason: phraseOf(error) };
  }
}

async function acceptedHandoff(context: Context, fold: ProposedChange['fold']): Promise<SignoffRecord> {
  const handoff = fold && (await storedHandoff(context, fold.handoff));
  if (handoff?.status === 'accepted' && handoff.hash === fold?.hash) return handoff;
  throw new SignoffError('conflict', (t) =>
    handoff?.status === 'folded' ? t.facts.foldedAlready : t.facts.noLongerAccepted,
  );
}

/**
 * The sources saved since the handoff was sent. File times are too unreliable for the gate, but enough for a warning.
 */
async function savedSince(
  { files }: Context,
  { trail }: SignoffRecord,
  sources: FoldResult['sources'],
): Promise<string[]> {
  const sent = Date.parse(trail[0]?.at ?? '');
  const saved = [];
  for (const path of new Set(sources.flatMap(({ path, hash }) => (hash ? path : []))))
    if (((await files.stat(path))?.modifiedAt ?? 0) > sent + FILE_TIME_SLACK) saved.push(path);
  return saved;
}

/** Reads a handoff directly. Folds are checked while records are loading, and `findRecord` could restart that load. */
async function storedHandoff(context: Context, id: string): Promise<SignoffRecord | undefined> {
  const { files, control } = context;
  const paths = (await listRecordFiles(context, [handoffType])).filter(isMarkdown);
  // The original's name is shorter than its conflict copies', and holds the id unless it was renamed.
  paths.sort((a, b) => nameOf(a).length - nameOf(b).length);
  for (const candidates of [paths.filter(namedAfter(id)), paths]) {
    const notes: StoredNote[] = [];
    for (const path of candidates) {
      const text = (await files.read(path).catch(() => null)) ?? '';
      const note =
        text.includes(id) && isOwnFile(control.folders, path, text) ? readRecordNote(text) : undefined;
      if (note?.events.some(({ event }) => event.record === `handoff:${id}`))
        notes.push({ path, text, note });
    }
    const [own, ...copies] = notes;
    if (own) return assembleRecord(context, handoffType, id, [own, ...copies]).record;
  }
  return undefined;
}
