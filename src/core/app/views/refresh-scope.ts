import { comparablePath, isWithin, titleOf } from '../../base/paths';
import { typesAt } from '../../records/record-files';
import type { ControlPlane } from '../../vault/config/control-plane';
import { isDropListPath } from '../../vault/config/find-home';
import { isControlFile } from '../../vault/config/rights';
import { allFolders, dropsFolder } from '../../vault/config/system-folders';
import { feedsLog } from '../../writes/log/read-log';
import { RECORD_TYPES } from '../registry';
import type { Overview } from './overview';

/** What a refresh must reload, from the widest to the narrowest. `log` reloads the overview but rechecks no note. */
export type RefreshScope = 'records' | 'overview' | 'log' | 'note';

const OWN_LOG = /(?:^|\/)\d{4}-\d\d(?:\/\d{4}-\d\d-\d\d .+ \w{8}\.md)?$/;

/** How much must be read again after a file or folder is changed, created or deleted. */
export function refreshScopeOf(path: string, control: ControlPlane, overview: Overview): RefreshScope {
  const { folders } = control;
  const isWritten = isWithin(path, folders.logs) && OWN_LOG.test(path);
  if (isWritten && !bearsOnRecords(control, path)) return 'log';
  // A change to a proposal's note can make the proposal outdated, or make it apply again.
  const isProposedFor = overview.inbox.some(({ rows }) => rows.some((row) => row.change?.path === path));
  const mayBeSource = overview.freshness.sources.some((source) => mayMean(source, path));
  if (isProposedFor || mayBeSource || bearsOnRecords(control, path)) return 'records';

  const isOwn = allFolders(folders).some((folder) => isWithin(path, folder));
  return isOwn || feedsLog(control, path) || mayChangeDeadRules(path, control, overview)
    ? 'overview'
    : 'note';
}

/** A prohibition dies when its place goes, and a dead one comes to life when something matches it. */
function mayChangeDeadRules(path: string, { prohibitions }: ControlPlane, { deadRules }: Overview): boolean {
  const comparable = comparablePath(path);
  return prohibitions.some(
    ({ anchors, matches }) =>
      anchors.some((anchor) => isWithin(comparablePath(anchor), comparable)) ||
      ((deadRules.length > 0 || anchors.length === 0) && matches(comparable)),
  );
}

/** Whether a path may be a fact's source. Names are compared too, since a missing source may turn up in any folder. */
function mayMean(source: string, path: string): boolean {
  return isWithin(source, path) || comparablePath(titleOf(source)) === comparablePath(titleOf(path));
}

function bearsOnRecords(control: ControlPlane, path: string): boolean {
  return (
    isControlFile(control, path) ||
    // A map that was missing may arrive under any name.
    (control.problem !== undefined && path.endsWith('.json')) ||
    allFolders(control.folders).some((folder) => isWithin(folder, path)) ||
    isWithin(path, dropsFolder(control.folders)) ||
    isDropListPath(path) ||
    typesAt(control, path, Object.values(RECORD_TYPES)).length > 0
  );
}
