import {
  formatEntryLine,
  parseEntryLines,
  type EntryLine,
  type ParsedEntryLine,
} from '../../base/text/entry-line';
import { compareText, joinPath, nameOf } from '../../base/vault/paths';
import { readProperties } from '../../markdown/properties';
import { auditFolder } from '../../vault/config/places';
import type { Context } from '../../vault/context';
import { appendToOwnNote, isNewerFormat } from '../../vault/own-note';
import { ABSENT, type Version } from './version';

/** Each device has its own notes of each kind, so that no sync service has to merge one. */
export type ListKind = 'Baseline' | 'Seen' | 'Receipts' | 'Accepted';

export interface ListNote {
  readonly path: string;
  readonly device: string;
  readonly number: number;
}

/** A sync service sends a whole file for one more line, so only a small note is added to. */
const SMALL_BYTES = 50_000;
const LINES_PER_NOTE = 2000;
const NAME = /^(\w+) (\w+) (\d+)\.md$/;

/** By device, and the oldest first. */
export async function listNotes({ files, control }: Context, kind: ListKind): Promise<ListNote[]> {
  const paths = [...(await files.list(auditFolder(control.places))).files].sort(compareText);
  return paths.flatMap((path) => {
    const [, named, device = '', number] = NAME.exec(nameOf(path)) ?? [];
    return named === kind ? { path, device, number: Number(number) } : [];
  });
}

export async function ownNotes(context: Context, kind: ListKind): Promise<ListNote[]> {
  return (await listNotes(context, kind)).filter(({ device }) => device === context.ids.device());
}

export async function readLines({ files }: Context, { path }: ListNote): Promise<ParsedEntryLine[]> {
  const text = (await files.read(path)) ?? '';
  return isNewerFormat(readProperties(text).properties) ? [] : parseEntryLines(text);
}

export async function addLines(
  context: Context,
  kind: ListKind,
  lines: readonly string[],
  { inNewNote = false } = {},
): Promise<void> {
  const { files, control, ids, t } = context;
  const newest = (await ownNotes(context, kind)).pop();
  const hasRoom = newest && !inNewNote && ((await files.stat(newest.path))?.size ?? 0) < SMALL_BYTES;
  let number = (newest?.number ?? 0) + (hasRoom ? 0 : 1);
  for (let at = 0; at < lines.length; at += LINES_PER_NOTE) {
    const name = `${kind} ${ids.device()} ${String(number++).padStart(4, '0')}.md`;
    const note = { path: joinPath(auditFolder(control.places), name), type: 'audit', intro: t.audit.intro };
    await appendToOwnNote(files, note, lines.slice(at, at + LINES_PER_NOTE));
  }
}

export function lineOf(time: number, action: string, fields: EntryLine['fields']): string {
  return formatEntryLine({ at: new Date(time).toISOString(), action, text: '', fields });
}

export function formatVersion({ hash, gist = '', sections = '' }: Version): string {
  return `${hash} ${gist} ${sections}`.trim();
}

export function toVersion(field = ABSENT): Version {
  const [hash = ABSENT, gist, ...sections] = field.split(' ');
  return { hash, gist, sections: sections.join(' ') || undefined };
}
