import { formatEntryLine, type EntryLine } from '../../base/text/entry-line';
import { auditFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import type { RotatingStore } from '../../vault/line-store';
import { ABSENT, type Version } from './version';

export type ListKind = 'Baseline' | 'Seen' | 'Receipts' | 'Accepted';

const NAME = /^(\w+) (\w+) (\d+)\.md$/;

/** The audit's lists share one folder, and a note's name starts with its kind. */
export function auditStore({ control, ids, t }: Context, kind: ListKind): RotatingStore {
  return {
    folder: auditFolder(control.folders),
    type: 'audit',
    intro: t.audit.intro,
    ownName: (serial) => `${kind} ${ids.device()} ${serial}.md`,
    readName: (name) => {
      const [, named, device = '', serial] = NAME.exec(name) ?? [];
      return named === kind ? { device, serial: Number(serial) } : undefined;
    },
    maxBytes: 50_000,
    maxLines: 2000,
    skipsNewerFormat: true,
  };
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
