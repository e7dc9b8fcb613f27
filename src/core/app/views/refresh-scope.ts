import { comparablePath, isWithin, titleOf } from '../../base/paths';
import { typesAt } from '../../records/record-files';
import type { ControlPlane } from '../../vault/config/control-plane';
import { isControlFile } from '../../vault/config/rights';
import { dropsFolder } from '../../vault/config/system-folders';
import { feedsLog } from '../../writes/log/read-log';
import { RECORD_TYPES } from '../registry';
import type { Overview } from './overview';

/** From the widest to the narrowest. After `log`, the overview is read again, but no note is judged anew. */
export type RefreshScope = 'records' | 'overview' | 'log' | 'note';

const OWN_LOG = /(?:^|\/)\d{4}-\d\d(?:\/\d{4}-\d\d-\d\d .+ \w{8}\.md)?$/;

/** How much must be read again after a file or folder has changed, come or gone. */
export function refreshScopeOf(path: string, control: ControlPlane, overview: Overview): RefreshScope {
  const { logs, undo } = control.folders;
  const isWritten = isWithin(path, undo) || (isWithin(path, logs) && OWN_LOG.test(path));
  if (isWritten && !bearsOnRecords(control, path)) return 'log';
  // A proposal is outdated, or fits again, as its note changes.
  const isProposedFor = overview.inbox.some(({ rows }) => rows.some((row) => row.change?.path === path));
  const mayBeSource = overview.freshness.sources.some((source) => mayMean(source, path));
  if (isProposedFor || mayBeSource || bearsOnRecords(control, path)) return 'records';
  const isFlagged = overview.breaches.some((breach) => breach.path === path);
  const isOwn = Object.values(control.folders).some((place) => isWithin(path, place));
  return isFlagged || isOwn || feedsLog(control, path) ? 'overview' : 'note';
}

/** By name, since a missing source may turn up in any folder. */
function mayMean(source: string, path: string): boolean {
  return isWithin(source, path) || comparablePath(titleOf(source)) === comparablePath(titleOf(path));
}

function bearsOnRecords(control: ControlPlane, path: string): boolean {
  return (
    isControlFile(control, path) ||
    // A map that was missing may arrive under any name.
    (control.problem !== undefined && path.endsWith('.json')) ||
    Object.values(control.folders).some((place) => isWithin(place, path)) ||
    isWithin(path, dropsFolder(control.folders)) ||
    typesAt(control, path, Object.values(RECORD_TYPES)).length > 0
  );
}
