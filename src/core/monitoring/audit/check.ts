import type { Context } from '../../vault/context';
import { loadBaseline, saveBaseline, type Baseline } from './baseline';
import { checkFile } from './check-file';
import type { Proofs } from './evidence';
import { judgeIn } from './explain';
import { isMapFile, rulesKey } from './guard';
import { graceIn } from './receipts';
import { loadSightings, saveSightings, type Sighting } from './unexplained-changes';

/** All that one device knows. A check changes it in memory, and `saveAudit` puts it into the vault. */
export interface Audit {
  readonly baseline: Baseline;
  readonly sightings: Map<string, Sighting>;
}

export interface CheckOptions {
  /** Only these may have changed. */
  readonly paths?: Iterable<string>;
  /** Of the whole disk, where the host keeps them. Otherwise a file's size and time say whether to read it. */
  readonly hashes?: ReadonlyMap<string, string>;
  /** Receipts that may not be in the vault yet. */
  readonly atHand?: Proofs;
  /** Asked before each file. It may wait, to let the host draw. */
  readonly shouldSkip?: (path: string) => Promise<boolean>;
}

export async function loadAudit(context: Context): Promise<Audit> {
  const own = (await loadSightings(context)).filter(({ device }) => device === context.ids.device());
  return { baseline: await loadBaseline(context), sightings: new Map(own.map((each) => [each.path, each])) };
}

export async function saveAudit(context: Context, { baseline, sightings }: Audit): Promise<void> {
  await saveBaseline(context, baseline);
  await saveSightings(context, [...sightings.values()]);
}

/** Compares the protected files with the baseline, or takes the first. Writes nothing. */
export async function checkAudit(context: Context, audit: Audit, options: CheckOptions = {}): Promise<void> {
  const { baseline, sightings } = audit;
  const { control, files, clock } = context;
  const isFirst = baseline.takenAt === undefined;
  if (control.problem || (isFirst && !control.mapPath)) return;
  const [rules, now] = [rulesKey(context), clock.now().getTime()];
  const areRulesNew = rules !== baseline.rules;
  const some = areRulesNew ? undefined : options.paths;
  const paths = [
    ...new Set(some ?? [...baseline.known.keys(), ...sightings.keys(), ...(await files.list('')).files]),
  ];
  const since = [...sightings.values()].reduce(
    (time, { at }) => Math.min(time, at),
    baseline.checkedAt || now,
  );
  const check = {
    ...audit,
    hashes: options.hashes,
    context,
    now,
    areRulesNew,
    grace: await graceIn(context),
    judge: judgeIn(context, since, options.atHand),
    // A first baseline must not bless what another device has flagged.
    flagged: new Map((isFirst ? await loadSightings(context) : []).map((each) => [each.path, each])),
  };
  // The map comes first: while a change to it is unexplained, it loosens nothing.
  for (const areMaps of [true, false]) {
    const isMapInDoubt = [...sightings.keys()].some(isMapFile);
    for (const path of paths) {
      if (isMapFile(path) !== areMaps || (await options.shouldSkip?.(path))) continue;
      await checkFile(check, path, isMapInDoubt);
    }
  }
  baseline.takenAt ??= now;
  baseline.rules = rules;
  baseline.checkedAt = now;
}
