import { formatEntryLine } from '../base/text/entry-line';
import { timestampIn } from '../base/time';
import { dismissalsFolder } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { appendLines, readAllLines, type LineStore } from '../vault/line-store';

const ACTIONS = ['ignore', 'snooze', 'restore'] as const;

/** Identifies a finding from one check to the next. */
export interface FindingId {
  readonly rule: string;
  readonly path: string;
  readonly subject?: string;
}

export interface Dismissal {
  readonly action: (typeof ACTIONS)[number];
  /** The day on which a snoozed finding comes back. */
  readonly until?: string;
}

type Dismissals = ReadonlyMap<string, Dismissal & FindingId & { readonly time: number }>;

export function dismissalKey({ rule, path, subject = '' }: FindingId): string {
  return `${rule}\n${path}\n${subject}`;
}

export function isInForce({ action, until = '' }: Dismissal, today: string): boolean {
  return action === 'ignore' || (action === 'snooze' && today < until);
}

function dismissalStore({ control, ids, t }: Context): LineStore {
  return {
    folder: dismissalsFolder(control.folders),
    type: 'health',
    intro: t.health.dismissalsIntro,
    ownName: `Dismissed ${ids.device()}.md`,
    // A note that cannot be read brings its findings back, which is better than no check at all.
    skipsUnreadable: true,
  };
}

/** Loads the newest dismissal of each finding, from any device, by `dismissalKey`. */
export async function loadDismissals(context: Context): Promise<Dismissals> {
  const newest = new Map<string, Dismissal & FindingId & { time: number }>();
  for (const { line } of await readAllLines(context.files, dismissalStore(context))) {
    const action = ACTIONS.find((each) => each === line.action);
    const [rule, path] = [line.first('rule'), line.first('path')];
    if (!action || !rule || !path) continue;
    const finding = { rule, path, subject: line.first('subject') };
    const key = dismissalKey(finding);
    const time = Date.parse(line.at);
    if (time >= (newest.get(key)?.time ?? time))
      newest.set(key, { ...finding, action, until: line.first('until'), time });
  }
  return newest;
}

export async function saveDismissal(
  context: Context,
  findings: FindingId | readonly FindingId[],
  { action, until }: Dismissal,
) {
  const known = await loadDismissals(context);
  const lines = [findings].flat().map(({ rule, path, subject }) => {
    // Another device's clock may be ahead, and this line must still count as the newest.
    const previous = known.get(dismissalKey({ rule, path, subject }))?.time ?? 0;
    const time = new Date(Math.max(context.clock.now().getTime(), previous + 1));
    const at = timestampIn(time, context.control.policy.timezone);
    return formatEntryLine({ at, action, text: '', fields: { rule, path, subject, until } });
  });
  await appendLines(context, dismissalStore(context), lines);
}
