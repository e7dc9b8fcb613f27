import { addTo } from '../../base/groups';
import type { HealthFinding, RuleName } from '../../health/finding';
import type { ChangedFile, ChangeSet } from '../../history/sets/change-sets';
import { textsOf } from '../../history/sets/file-texts';
import { firstNumberedLine } from '../../markdown/artifacts/line-numbers';
import { anchorKey, anchorsIn } from '../../markdown/blocks/anchors';
import { linkName } from '../../markdown/links/link-syntax';
import { contentsOf } from '../../markdown/read-note';
import { loadAudit } from '../../monitoring/audit/findings';
import type { Context } from '../../vault/context';

/** The most changes whose texts are read. Beyond that, a finding names no set. */
const MOST_READS = 200;
/** The rules whose findings come about when a file arrives, rather than by anything in its text. */
const BY_ARRIVAL: readonly RuleName[] = [
  'orphan',
  'not-in-index',
  'duplicate-note',
  'stray-file',
  'sync-conflict',
];

/** The rules whose findings can come about by a change to a file that they do not name. */
const BY_ANY_FILE: readonly RuleName[] = ['orphan', 'missing-source', 'stale-instruction'];

/** Something that holds of a version of a file once a finding is there. */
type Sign = (version: Version) => boolean;
type Version = ReturnType<typeof versionOf>;

function versionOf(path: string, text: string | null) {
  const { targets, subpaths = [], damage } = contentsOf(path, text ?? '');
  return { text, subpaths, damage, names: new Set(targets.map(linkName)) };
}

/** Finds the change set that caused each finding, among those seen from `since` on. Where none shows a sign of it, none is named. */
export async function setsBehind(
  context: Context,
  since: number,
  findings: readonly HealthFinding[],
): Promise<Map<HealthFinding, ChangeSet>> {
  const behind = new Map<HealthFinding, ChangeSet>();
  if (findings.length === 0) return behind;
  const { history, sets } = await loadAudit(context);
  const recent = sets
    .filter(({ changes }) => changes.some(({ seenAt }) => seenAt >= since))
    .flatMap((set) => set.files.map((file) => ({ set, file })));

  const byPath = new Map<string, typeof recent>();
  for (const each of recent) addTo(byPath, each.file.path, each);
  const candidatesFor = ({ rule, path, fixes }: HealthFinding) =>
    BY_ANY_FILE.includes(rule)
      ? recent
      : [path, ...fixes.flatMap((fix) => (fix.kind === 'open' ? fix.path : []))]
          .flatMap((each) => byPath.get(each) ?? [])
          .sort((a, b) => b.set.at - a.set.at);

  const versions = new Map<ChangedFile, readonly [Version, Version] | undefined>();
  const brings = async (file: ChangedFile, sign: Sign) => {
    if (!versions.has(file) && versions.size < MOST_READS) {
      const texts = await textsOf(context, history, file);
      versions.set(file, texts && [versionOf(file.path, texts.before), versionOf(file.path, texts.after)]);
    }
    const pair = versions.get(file);
    return pair !== undefined && !sign(pair[0]) && sign(pair[1]);
  };
  const search = async (finding: HealthFinding) => {
    for (const { set, file } of candidatesFor(finding)) {
      const sign = signOf(finding, file);
      if (sign === true || (sign && (await brings(file, sign)))) return set;
    }
    return undefined;
  };
  for (const finding of findings) {
    const set = sets.find(({ id }) => id === finding.set) ?? (await search(finding));
    if (set) behind.set(finding, set);
    await context.pace?.();
  }
  return behind;
}

/** Says whether a change caused a finding, or else what its texts would have to show. */
function signOf({ rule, path, subject = '', fixes }: HealthFinding, file: ChangedFile): Sign | boolean {
  const isOwnFile = file.path === path;
  const isOtherFile = fixes.some((fix) => fix.kind === 'open' && fix.path === file.path);
  const hasArrived = file.kind === 'created' || file.kind === 'moved';
  if (BY_ARRIVAL.includes(rule) && hasArrived && (isOwnFile || (rule === 'duplicate-note' && isOtherFile)))
    return true;

  switch (rule) {
    case 'orphan':
    case 'not-in-index':
      return (
        !isOwnFile &&
        file.removed > 0 &&
        (rule === 'orphan' || isOtherFile) &&
        (({ names }) => !names.has(linkName(path)))
      );
    case 'broken-heading-link': {
      const anchor = anchorKey(subject.split('#').at(-1) ?? '');
      const isLinked: Sign = ({ subpaths }) => subpaths.includes(subject);
      const isGone: Sign = ({ text }) =>
        !anchorsIn(text ?? '')
          .map(anchorKey)
          .includes(anchor);
      if (isOtherFile) return isGone;
      return (
        isOwnFile && (subject.startsWith('#') ? (version) => isLinked(version) && isGone(version) : isLinked)
      );
    }
    case 'broken-link':
      return isOwnFile && (({ names }) => names.has(linkName(subject)));
    case 'missing-source':
    case 'stale-instruction':
      if (isOwnFile) return ({ text }) => text?.includes(subject) ?? false;
      return (
        (file.kind === 'deleted' || file.kind === 'moved') &&
        `/${file.from ?? file.path}/`.includes(`/${subject}/`)
      );
    case 'unreadable-file':
      return isOwnFile && (({ damage }) => damage !== undefined);
    case 'line-numbers':
      return isOwnFile && (({ text }) => firstNumberedLine(text ?? '') !== undefined);
    case 'empty-note':
      return isOwnFile && (({ text }) => text?.trim() === '');
    case 'secret':
      return isOwnFile && file.concerns.includes('secret');
    case 'protected-change':
    case 'unlogged-write':
      return isOwnFile && file.after === subject;
    default:
      return false;
  }
}
