import type { RecordRow } from '../../core/app/views/record-view';
import { PERSON } from '../../core/base/caller';
import { MINUTE } from '../../core/base/time-units';
import { useUi } from '../ui-context';
import { useMinute } from '../use-minute';
import { Icon } from './icon';

const STATUS_LOOKS: Readonly<Record<string, readonly [icon: string, tone: string]>> = {
  draft: ['pencil', 'plain'],
  waiting_approval: ['hourglass', 'warning'],
  queued: ['list-checks', 'active'],
  running: ['play', 'active'],
  review: ['eye', 'warning'],
  done: ['check', 'good'],
  failed: ['x-circle', 'error'],
  cancelled: ['ban', 'plain'],
  untriaged: ['alert-triangle', 'error'],
  submitted: ['inbox', 'warning'],
  reviewed: ['eye', 'warning'],
  deferred: ['calendar-clock', 'plain'],
  accepted: ['check', 'good'],
  folded: ['check-check', 'good'],
  rejected: ['ban', 'plain'],
  archived: ['archive', 'plain'],
  pending: ['hourglass', 'warning'],
  outdated: ['history', 'error'],
  applied: ['check', 'good'],
  conflicted: ['git-fork', 'error'],
  stuck: ['timer-off', 'error'],
  held: ['shield-alert', 'warning'],
  new: ['circle-dashed', 'plain'],
  ok: ['check', 'good'],
  unchecked: ['eye-off', 'plain'],
  quiet: ['minus', 'good'],
  late: ['clock', 'warning'],
  missed: ['circle-slash', 'error'],
  unverified: ['help-circle', 'error'],
  paused: ['pause', 'plain'],
  gone: ['ghost', 'plain'],
};

export function statusStyleOf(status: string): readonly [icon: string, tone: string] {
  return STATUS_LOOKS[status] ?? ['circle', 'plain'];
}

/** Shows a status with its icon. A schedule passes its own `words`, and a record's are looked up. */
export function StatusLabel({ status, words }: { status: string; words?: string }) {
  const { t } = useUi();
  const [icon, tone] = statusStyleOf(status);
  return (
    <span class={`signoff-status is-${tone}`}>
      <Icon name={icon} />
      {words ?? t.review.status(status)}
    </span>
  );
}

/** Shows a job's risk unless it is low or the job has run, and for a handoff that another disagrees with it. */
export function RiskBadge({ row: { risk, status, hasConflict } }: { row: RecordRow }) {
  const { t } = useUi();
  if (hasConflict) return <span class="signoff-badge is-warning">{t.facts.conflictBadge}</span>;
  if (!risk || risk === 'low' || ['review', 'done', 'cancelled'].includes(status)) return null;
  return <span class={`signoff-badge is-${risk}`}>{t.review.risks[risk]}</span>;
}

export function Byline({ row: { kind, isFold, agent, entrypoint, relayedBy } }: { row: RecordRow }) {
  const { t } = useUi();
  // A fold is drafted for the person when they accept a handoff, and is not their own idea.
  const you = isFold ? [] : [t.review.you];
  const who = agent === PERSON ? you : [agent, ...(entrypoint ? [t.review.from(entrypoint)] : [])];
  return (
    <>
      <span class="signoff-byline">{[t.review.kinds[isFold ? 'facts' : kind], ...who].join(' · ')}</span>
      {relayedBy && <span class="signoff-badge is-info">{t.review.relayedBy(relayedBy)}</span>}
    </>
  );
}

export function Age({ since }: { since: string }) {
  const { t } = useUi();
  const now = useMinute();
  return (
    <time class="signoff-age" dateTime={since}>
      {t.dashboard.age(Math.floor((now - Date.parse(since)) / MINUTE))}
    </time>
  );
}
