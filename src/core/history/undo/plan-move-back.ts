import { pathAfter } from '../../base/move';
import { isWithin } from '../../base/paths';
import { revertText } from '../../markdown/edits/revert';
import { contentsOf } from '../../markdown/read-note';
import { isPrivate } from '../../vault/config/withhold';
import type { Context } from '../../vault/context';
import type { LogEntry } from '../../writes/log/log-entry';
import { readVersions, shortHash } from '../../writes/log/receipts';
import type { DraftVault } from '../../writes/move/draft-vault';
import { planMove, type MovePlan, type Respelling } from '../../writes/move/plan-move';
import { ABSENT, isFolderPath } from '../change';
import { textOf } from '../sets/file-texts';
import { openHistory } from '../store/open-history';

/**
 * Plans the move that takes a logged one back. Links get their old spelling where this device has kept it and it still
 * fits. Any other link, such as one that was written since, follows as in every move.
 */
export async function planMoveBack(context: Context, entry: LogEntry, draft: DraftVault): Promise<MovePlan> {
  const [to = '', from = ''] = entry.paths;
  const history = await openHistory(context);
  const told = new Map(readVersions(entry.versions).map(({ path, hashes }) => [path, hashes]));

  /** A note's texts around the move. Undefined if they are not known. */
  const textsAround = async (path: string, current: string) => {
    const [before, after] = told.get(path)?.slice(-2) ?? [ABSENT];
    if (before === ABSENT) {
      const stat = await context.files.stat(draft.pathOnDisk(path) ?? path);
      // The log does not tell of edits to an excluded note, and 0.2.0 told of them in other entries.
      const isTold = told.size > 0 && !isPrivate(context.control, path);
      const isOlder = stat !== null && stat.modifiedAt < Date.parse(entry.at);
      return isTold && isOlder ? { before: current, after: current } : undefined;
    }
    // A note that moved has its earlier version under its old path too.
    const changes = [path, pathAfter({ from, to }, path)].flatMap((each) => history.changesTo(each));
    const hashes = changes.flatMap((change) => [change.before, change.after]);
    const read = (short?: string) => {
      const hash = hashes.find((each) => shortHash(each) === short);
      return hash === undefined ? undefined : textOf(context, history, hash);
    };
    const texts = { before: await read(before), after: await read(after) };
    return typeof texts.before === 'string' && typeof texts.after === 'string'
      ? { before: texts.before, after: texts.after }
      : undefined;
  };

  const respell: Respelling = async (path, { current, relinked }, resolve) => {
    const texts = await textsAround(path, current);
    if (!texts) return relinked;
    const original = revertText(texts.before, texts.after, current).text;
    const filesOf = (text: string) => contentsOf(path, text).targets.map((target) => resolve(target));
    const [reached, wanted] = [filesOf(original), filesOf(relinked)];
    // A link that led nowhere until the move gave a file its name goes back to leading nowhere.
    const fits = (file: string | null, at: number) =>
      file === wanted[at] || (file === null && current === texts.after);
    return reached.length === wanted.length && reached.every(fits) ? original : relinked;
  };

  const vacates = [...told]
    .flatMap(([path, [before]]) => (isFolderPath(path) && before === ABSENT ? path.slice(0, -1) : []))
    .filter((folder) => folder !== from && isWithin(from, folder))
    .sort()
    .reverse();
  return { ...(await planMove(context, { from, to }, draft, respell)), vacates };
}
