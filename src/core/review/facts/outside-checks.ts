import { compareText } from '../../base/paths';
import { formatEntryLine } from '../../base/text/entry-line';
import { dayAfter, dayIn, timestampIn } from '../../base/time';
import { DAY, HOUR } from '../../base/time-units';
import { sourceChecksFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { ownNotePath, readAllLines, replaceLines, type LineStore } from '../../vault/line-store';

/** What one machine last found at a path outside the vault. A machine that never had the file has no check of it. */
export interface OutsideCheck {
  readonly path: string;
  readonly machine: string;
  readonly at: string;
  readonly isMissing: boolean;
  /** Changes when the content does, and tells nothing of it. */
  readonly mark?: string;
  /** The latest day of verification that the table had for this source at the time. */
  readonly verified?: string;
  /** A fact that was verified on this day or earlier is older than the file's last change. */
  readonly outdates?: string;
  /** While it is missing: what `verified` was when it went. */
  readonly lostAfter?: string;
}

export interface StoredChecks {
  readonly own: readonly OutsideCheck[];
  readonly others: readonly OutsideCheck[];
}

/** A machine may be gone for good, and must not vouch for a file or close the gate for ever. */
const COUNTS_FOR_MS = 30 * DAY;
/** An unchanged result is written again only this often, so that a sync or a Git backup comes to rest. */
const RENEWED_AFTER_MS = 6 * HOUR;

function checksStore({ control, ids }: Context): LineStore {
  return {
    folder: sourceChecksFolder(control.folders),
    type: 'source-checks',
    ownName: `Source checks ${ids.device()}.md`,
    skipsUnreadable: true,
  };
}

export async function loadChecks(context: Context): Promise<StoredChecks> {
  const store = checksStore(context);
  const own: OutsideCheck[] = [];
  const others = new Map<string, OutsideCheck>();
  const lines = await readAllLines(context.files, store);
  for (const { line, note } of lines.sort((a, b) => Date.parse(a.line.at) - Date.parse(b.line.at))) {
    const { at, action, first } = line;
    const check = {
      path: first('path') ?? '',
      machine: first('machine') ?? '',
      at,
      isMissing: action === 'missing',
      mark: first('mark'),
      verified: first('verified'),
      outdates: first('outdates'),
      lostAfter: first('lost'),
    };
    // A sync's conflict copy holds the same device's earlier lines.
    const device = first('device');
    if (note === ownNotePath(store)) own.push(check);
    else if (device !== context.ids.device() && ageOf(context, check) < COUNTS_FOR_MS)
      others.set(`${device} ${check.path}`, check);
  }
  return { own, others: [...others.values()] };
}

function ageOf({ clock }: Context, { at }: OutsideCheck): number {
  return clock.now().getTime() - Date.parse(at);
}

/** Looks at a path on this machine, if the host can. Where it cannot tell, the last result stands. */
export async function checkHere(
  context: Context,
  { own }: StoredChecks,
  path: string,
): Promise<OutsideCheck | undefined> {
  const { outside, clock, control } = context;
  const last = own.filter((check) => check.path === path).pop();
  const file = await outside?.look(path);
  if (!outside || file === undefined) return last && ageOf(context, last) < COUNTS_FOR_MS ? last : undefined;

  const { timezone } = control.policy;
  const now = {
    ...last,
    lostAfter: undefined,
    path,
    machine: outside.machine(),
    at: timestampIn(clock.now(), timezone),
  };
  if (file === null) return last && { ...now, isMissing: true, lostAfter: last.lostAfter ?? last.verified };
  const mark = file.mark ?? last?.mark;
  if (!last?.mark || last.mark === mark) return { ...now, isMissing: false, mark };
  // The file's time only adds to what is known: the change came after every verification that the last check saw.
  const savedOn = dayIn(new Date(Math.min(file.modifiedAt, clock.now().getTime())), timezone);
  const outdates = latestOf([last.outdates, last.verified, dayAfter(savedOn, -1)]);
  return { ...now, isMissing: false, mark, outdates };
}

export function latestOf(days: readonly (string | undefined)[]): string | undefined {
  return days
    .flatMap((day) => day ?? [])
    .sort(compareText)
    .pop();
}

/** Whether this machine's note says something other than these checks, or says it of too long ago. */
export function areChecksDue(
  context: Context,
  { own }: StoredChecks,
  checks: readonly OutsideCheck[],
): boolean {
  const resultsOf = (list: readonly OutsideCheck[]) =>
    list.map((check) => lineOf(context, { ...check, at: '' })).sort(compareText);
  const isOld = (check: OutsideCheck) =>
    ageOf(context, check) >= RENEWED_AFTER_MS &&
    checks.some(({ path, at }) => path === check.path && at !== check.at);
  return resultsOf(own).join() !== resultsOf(checks).join() || own.some(isOld);
}

export function saveChecks(context: Context, checks: readonly OutsideCheck[]): Promise<void> {
  return replaceLines(
    context,
    checksStore(context),
    checks.map((check) => lineOf(context, check)),
  );
}

function lineOf({ ids }: Context, check: OutsideCheck): string {
  const { at, isMissing, path, machine, mark, verified, outdates, lostAfter } = check;
  const fields = { path, machine, device: ids.device(), mark, verified, outdates, lost: lostAfter };
  return formatEntryLine({ at, action: isMissing ? 'missing' : 'found', text: '', fields });
}
