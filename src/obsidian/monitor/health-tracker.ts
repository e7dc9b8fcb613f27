import { HEALTH_RULES } from '../../core/app/health/health-rules';
import { scanHealth, type HealthReport, type HealthScan } from '../../core/health/check-health';
import { followEdits, followLog } from '../../core/health/follow-edits';
import type { RecordSet } from '../../core/records/load-records';
import type { Context } from '../../core/vault/context';

/** More edits than this at once come from a sync or a script, and a full scan in slices is then gentler on the app. */
const MOST_EDITS = 100;

/** Tracks what has changed since the last health report, and checks again only as much as that calls for. */
export class HealthTracker {
  private scan?: HealthScan;
  private isOutdated = true;
  private hasLogGrown = false;
  private readonly edited = new Set<string>();

  get isCurrent(): boolean {
    return !this.isOutdated && !this.hasLogGrown && this.edited.size === 0;
  }

  /** False until a scan has ended that found every note indexed. */
  get isComplete(): boolean {
    return this.scan?.report.complete ?? false;
  }

  noteEdited(path: string): void {
    if (!this.isOutdated && this.edited.add(path).size > MOST_EDITS) this.forget();
  }

  logGrew(): void {
    this.hasLogGrown = true;
  }

  forget(): void {
    this.isOutdated = true;
    this.scan = undefined;
    this.edited.clear();
  }

  async catchUp(context: Context, records: RecordSet): Promise<HealthReport> {
    const [last, edited, hasLogGrown] = [
      this.isOutdated ? undefined : this.scan,
      [...this.edited],
      this.hasLogGrown,
    ];
    this.forget();
    this.isOutdated = this.hasLogGrown = false;
    const followed = last && (await followEdits(last, edited));
    const current = followed && hasLogGrown ? await followLog(followed, context) : followed;
    this.scan = current ?? (await scanHealth(context, records, HEALTH_RULES));
    return this.scan.report;
  }
}
