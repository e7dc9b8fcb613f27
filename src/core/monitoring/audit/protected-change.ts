import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import type { AuditFinding } from './audit-finding';
import { judgeIn } from './explain';
import { guardOf, isMapFile, looserOf, readNow } from './guard';
import { loadUnexplained } from './unexplained-changes';
import { ABSENT } from './version';

/** Another device's reports expire, since a device that is no longer used would never withdraw them. */
const OTHERS_COUNT_FOR_MS = 30 * DAY;

/**
 * Lists the changes to protected files that any device has seen and that nothing has explained since. It reads only
 * those files.
 */
export async function protectedChanges(context: Context, grace: number): Promise<AuditFinding[]> {
  const { clock, ids, t } = context;
  const oldest = clock.now().getTime() - OTHERS_COUNT_FOR_MS;
  const unexplained = (await loadUnexplained(context))
    .filter(({ at, device }) => at > oldest || device === ids.device())
    .sort((a, b) => a.at - b.at);
  const judge = judgeIn(context, unexplained[0]?.at ?? 0);
  const findings = new Map<string, AuditFinding>();
  // The map is checked first, because an unexplained change to it must not loosen the rules of other files.
  for (const areMaps of [true, false]) {
    const isMapInDoubt = areMaps || findings.size > 0 || context.control.problem;
    for (const seen of unexplained) {
      const { path, at, base, found } = seen;
      if (isMapFile(path) !== areMaps || findings.has(path)) continue;
      const current = isMapInDoubt ? seen.guard : guardOf(context, path);
      const now = current && (await readNow(context, path, current).catch(() => undefined));
      if (!current || !now) continue;
      const change = { ...seen, guard: looserOf(seen.guard, current) };
      if ((await judge(change, now)) || (now.hash !== found.hash && (await judge(change, found)))) continue;
      // Obsidian Sync leaves out JSON unless it is told otherwise, so this device may never have had the file.
      if (now.hash === ABSENT && found.hash !== ABSENT && seen.device !== ids.device()) continue;
      // The file may have been put back since, and this be a new change whose receipt is still on its way.
      const isAnother =
        now.hash !== found.hash && !(await judge({ ...change, found: now, at: Infinity }, now));
      const changedAt = isAnother ? (await context.files.stat(path))?.modifiedAt : undefined;
      const kind = now.hash === ABSENT ? 'deleted' : base.version.hash === ABSENT ? 'created' : 'changed';
      findings.set(path, {
        rule: 'protected-change',
        severity: 'warning',
        path,
        subject: now.hash,
        message: t.audit.protectedChange(kind, change.guard),
        at,
        dueAt: (grace > 0 ? Math.max(at, changedAt ?? 0) : at) + grace,
        version: { hash: now.hash, gist: now.gist, sections: now.sections },
        seenHash: found.hash,
      });
    }
  }
  return [...findings.values()];
}
