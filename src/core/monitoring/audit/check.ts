import type { Context } from '../../vault/context';
import { lockedFolders, type Unreadable } from '../../vault/unreadable';
import { loadBaseline, saveBaseline, type Baseline } from './baseline';
import { checkFile } from './check-file';
import type { EvidenceLookup } from './evidence';
import { judgeIn } from './explain';
import { isMapFile, rulesKey } from './guard';
import { graceIn } from './receipts';
import { loadUnexplained, saveUnexplained, type UnexplainedChange } from './unexplained-changes';

/** The audit's state on one device. A check changes it in memory, and `saveAudit` writes it to the vault. */
export interface Audit {
  readonly baseline: Baseline;
  readonly unexplained: Map<string, UnexplainedChange>;
}

export interface CheckOptions {
  /** The only paths that may have changed. Without them, every file is checked. */
  readonly paths?: Iterable<string>;
  /** The hash of every file, where the host keeps them. Otherwise a file's size and time say whether to read it. */
  readonly hashes?: ReadonlyMap<string, string>;
  /** Receipts that may not be in the vault yet. */
  readonly atHand?: EvidenceLookup;
  /** Asked before each file. It may wait, to let the host draw. */
  readonly shouldSkip?: (path: string) => Promise<boolean>;
}

export async function loadAudit(context: Context): Promise<Audit> {
  const own = (await loadUnexplained(context)).filter(({ device }) => device === context.ids.device());
  return {
    baseline: await loadBaseline(context),
    unexplained: new Map(own.map((each) => [each.path, each])),
  };
}

export async function saveAudit(context: Context, { baseline, unexplained }: Audit): Promise<void> {
  await saveBaseline(context, baseline);
  await saveUnexplained(context, [...unexplained.values()]);
}

/** Compares the protected files with the baseline, or takes the first. Writes nothing, and returns what it could not read. */
export async function checkAudit(
  context: Context,
  audit: Audit,
  options: CheckOptions = {},
): Promise<Unreadable[]> {
  const { baseline, unexplained } = audit;
  const { control, files, clock } = context;
  const isFirst = baseline.takenAt === undefined;
  if (control.problem || (isFirst && !control.mapPath)) return [];
  const [rules, now] = [rulesKey(context), clock.now().getTime()];
  const areRulesNew = rules !== baseline.rules;
  const some = areRulesNew ? undefined : options.paths;
  const tree = some ? { files: [], folders: [] } : await files.list('');
  const paths = [...new Set(some ?? [...baseline.known.keys(), ...unexplained.keys(), ...tree.files])];
  const since = [...unexplained.values()].reduce(
    (time, { at }) => Math.min(time, at),
    baseline.checkedAt || now,
  );
  const check = {
    ...audit,
    unreadable: lockedFolders(context, tree),
    hashes: options.hashes,
    context,
    now,
    areRulesNew,
    grace: await graceIn(context),
    judge: judgeIn(context, since, options.atHand),
    // A first baseline must not accept a change that another device has flagged.
    flagged: new Map((isFirst ? await loadUnexplained(context) : []).map((each) => [each.path, each])),
  };
  // The map is checked first, because an unexplained change to it must not loosen the rules of other files.
  for (const areMaps of [true, false]) {
    const isMapInDoubt = [...unexplained.keys()].some(isMapFile);
    for (const path of paths) {
      if (isMapFile(path) !== areMaps || (await options.shouldSkip?.(path))) continue;
      await checkFile(check, path, isMapInDoubt);
    }
  }
  baseline.takenAt ??= now;
  baseline.rules = rules;
  baseline.checkedAt = now;
  return check.unreadable;
}
