import { comparablePath, isMarkdown, parentOf } from '../base/paths';
import type { Secret } from '../base/secrets/find-secrets';
import type { Note } from '../markdown/note-index';
import { isControlFile } from '../vault/config/rights';
import { routeNamed } from '../vault/config/route';
import type { Context } from '../vault/context';
import {
  activityFindings,
  addToReport,
  byImportance,
  noteFindings,
  withRuleName,
  type HealthReport,
  type HealthScan,
} from './check-health';
import { RULE_NAMES, type HealthFinding } from './finding';
import { isFolderNote } from './folder-habits';
import { breaksIn } from './links/broken-by-changes';
import type { ClassifiedNote } from './links/inbound-links';
import { DB_FOLDER } from './links/listed-by-base';
import { meantBy } from './links/unresolved-links';
import { isRuleFile } from './mentions/rule-files';
import { activityIn } from './rule';
import type { VaultState } from './vault-state';
import { witnessedIn } from './witnessed';

/** The properties that affect other notes' findings: a note's other names, and the marks of special notes. */
const FAR_REACHING = ['aliases', 'title', 'signoff', 'signoff_version', DB_FOLDER];

/**
 * Updates a scan after some notes were edited, by checking only those and the notes that they link to or used to.
 * Returns undefined when an edit reaches further, so that a full scan is needed. Either way `scan` must not be used
 * again. The report is the same object if nothing in it changed.
 */
export async function followEdits(
  scan: HealthScan,
  paths: readonly string[],
): Promise<HealthScan | undefined> {
  const { rules, state } = scan;
  const { index, inbound, control, habits, relations } = state;
  const affected = new Set(paths);
  const folders = new Set<string>();
  const secrets = new Map<string, readonly Secret[]>();
  for (const path of paths) {
    const before = classifiedAt(state, path);
    if (!before || !index.reread || !index.complete || isControlFile(control, path)) return undefined;
    if (before.kind === 'own' || mayBeHotMemory(state, path) || isRuleFile(state, path)) return undefined;
    secrets.set(path, await index.reread(path));
    const after = classifiedAt(state, path);
    if (!after || effectOnOthers(before.note) !== effectOnOthers(after.note)) return undefined;
    const related = state.isChecked(after) ? relations.replace(before, after) : [];
    if (!related) return undefined;
    for (const other of related) affected.add(other);
    for (const { note, kind } of [before, after])
      if (kind === 'index' || isFolderNote(path))
        for (const meant of meantBy(state, note)) affected.add(meant);
    inbound.remove(before);
    inbound.add(after);
    for (const target of changedAmong(inbound.targetsOf(before), inbound.targetsOf(after))) {
      if (!isMarkdown(target)) return undefined;
      affected.add(target);
      for (const namesake of habits.namesakesOf(target)) affected.add(namesake);
      folders.add(parentOf(target));
    }
  }
  if ([...folders].some((folder) => habits.hasChanged(folder))) return undefined;
  const notes = [...affected].flatMap((path) => classifiedAt(state, path) ?? []).filter(state.isChecked);
  const fresh: HealthReport = { ...scan.report, findings: [], dismissed: [] };
  for (const name of RULE_NAMES) {
    addToReport({ ...scan, report: fresh }, [
      ...(await noteFindings(scan, name, notes)),
      ...withRuleName(name, rules[name].checkSecrets?.(state, secrets)),
    ]);
  }

  const isOutdated = ({ rule, path }: HealthFinding) =>
    rules[rule].checkNotes ? affected.has(path) : rules[rule].checkSecrets !== undefined && secrets.has(path);
  return withReplaced(scan, isOutdated, fresh, folders.size > 0);
}

/**
 * Updates a scan after the log or the history has grown, since a new entry can explain a change or show a run. Returns
 * undefined when the history has seen links break, or now bears on a finding. That calls for a full scan.
 */
export async function followLog(last: HealthScan, context: Context): Promise<HealthScan | undefined> {
  const activity = activityIn(context);
  const { state, report } = last;
  const audit = await activity.audit();
  if (JSON.stringify([...breaksIn(audit.sets)]) !== JSON.stringify([...state.breaks])) return undefined;
  const witnessed = await witnessedIn(context, audit, state);
  const isChanged = ({ rule, path }: HealthFinding) =>
    witnessed[rule]?.has(path) !== state.witnessed[rule]?.has(path);
  if (report.findings.some(isChanged) || report.dismissed.some(isChanged)) return undefined;
  const scan = { ...last, state: { ...state, witnessed } };
  const names = RULE_NAMES.filter((name) => scan.rules[name].checkActivity && !scan.rules[name].checkVault);
  const fresh: HealthReport = { ...scan.report, findings: [], dismissed: [] };
  addToReport({ ...scan, report: fresh }, await activityFindings(activity, scan, names));
  return withReplaced(scan, ({ rule }) => names.includes(rule), fresh, false);
}

/**
 * Replaces the outdated findings by the fresh ones, and returns `scan` itself if they are equal. `mayReorder` says that
 * links have changed, which can change the order of findings that are otherwise the same.
 */
function withReplaced(
  scan: HealthScan,
  isOutdated: (finding: HealthFinding) => boolean,
  fresh: HealthReport,
  mayReorder: boolean,
): HealthScan {
  const important = byImportance(scan.state);
  const inOrder = (a: HealthFinding, b: HealthFinding) =>
    RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule) || important(a, b);
  const replaced = <Item extends HealthFinding>(sorted: Item[], items: Item[]) => {
    const isSame = JSON.stringify(sorted.filter(isOutdated)) === JSON.stringify(items.sort(inOrder));
    if (isSame && !(mayReorder && items.length > 0)) return sorted;
    return merged(
      sorted.filter((item) => !isOutdated(item)),
      items,
      inOrder,
    );
  };
  const findings = replaced(scan.report.findings, fresh.findings);
  const dismissed = replaced(scan.report.dismissed, fresh.dismissed);
  const isSame = findings === scan.report.findings && dismissed === scan.report.dismissed;
  return isSame ? scan : { ...scan, report: { ...scan.report, findings, dismissed } };
}

function mayBeHotMemory({ control }: VaultState, path: string): boolean {
  const place = routeNamed(control.routes, 'hot_memory')?.path;
  return place !== undefined && comparablePath(path).startsWith(comparablePath(place));
}

function classifiedAt({ index, kindOf }: VaultState, path: string): ClassifiedNote | undefined {
  const note = index.notes.get(path);
  return note && { note, kind: kindOf(note) };
}

/**
 * Sums up what in a note affects findings elsewhere. Links to other files count: without one, a file may be stray or a
 * drawing an orphan.
 */
function effectOnOthers({ properties, resolved }: Note): string {
  const files = Object.keys(resolved).filter((path) => !isMarkdown(path));
  return JSON.stringify([FAR_REACHING.map((key) => properties[key]), files.sort()]);
}

/** Returns the targets that the two lists hold a different number of times. */
function changedAmong(before: readonly string[], after: readonly string[]): string[] {
  const balance = new Map<string, number>();
  for (const target of before) balance.set(target, (balance.get(target) ?? 0) - 1);
  for (const target of after) balance.set(target, (balance.get(target) ?? 0) + 1);
  return [...balance].flatMap(([target, count]) => (count === 0 ? [] : target));
}

function merged<Item>(sorted: Item[], items: readonly Item[], inOrder: (a: Item, b: Item) => number): Item[] {
  for (const item of items) {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (inOrder(sorted[middle] as Item, item) <= 0) low = middle + 1;
      else high = middle;
    }
    sorted.splice(low, 0, item);
  }
  return sorted;
}
