import { concernLines } from '../../core/app/changes/concern-lines';
import { PERSON, UNKNOWN_AGENT } from '../../core/base/caller';
import type { Actor, ConcernKind } from '../../core/history/change';
import type { ChangedFile, ChangeSet } from '../../core/history/sets/change-sets';
import type { Catalogue } from '../../locales/catalogue';
import { LineCounts } from '../parts/diff';
import { Icon } from '../parts/icon';
import { useUi } from '../ui-context';

export const CONCERN_ICONS: Readonly<Record<ConcernKind, string>> = {
  rule: 'shield-alert',
  deleted: 'trash-2',
  shrunk: 'scissors',
  damaged: 'file-warning',
  secret: 'key-round',
  code: 'code',
  'links-broken': 'unlink',
};

export function authorName(t: Catalogue, actor: Actor | undefined): string {
  if (!actor) return t.history.outside;
  if (actor.by === PERSON) return t.log.you;
  if (actor.by === UNKNOWN_AGENT) return t.reviewTab.unnamed;
  return actor.basis === 'guess' ? t.reviewTab.probably(actor.by) : actor.by;
}

export function Totals({ files }: { files: readonly ChangedFile[] }) {
  const total = (side: 'added' | 'removed') => files.reduce((sum, file) => sum + file[side], 0);
  return <LineCounts added={total('added')} removed={total('removed')} />;
}

export function SetSize({ set: { files } }: { set: ChangeSet }) {
  return (
    <>
      <span class="signoff-byline">{useUi().t.history.files(files.length)}</span>
      <Totals files={files} />
    </>
  );
}

/** `isSettled` draws them without colour, for a set that no longer needs the person. */
export function Concerns({
  files,
  isSettled = false,
}: {
  files: readonly ChangedFile[];
  isSettled?: boolean;
}) {
  const lines = concernLines(useUi().t, files);
  if (lines.length === 0) return null;
  return (
    <ul class={`signoff-concerns ${isSettled ? 'is-settled' : 'is-error'}`}>
      {lines.map(({ kind, text }) => (
        <li key={text}>
          <Icon name={CONCERN_ICONS[kind]} />
          {text}
        </li>
      ))}
    </ul>
  );
}
