import { TFile, type TAbstractFile, type Workspace } from 'obsidian';
import { titleOf } from '../../core/base/paths';
import { MINUTE } from '../../core/base/time-units';
import type { PersonsAct, PersonsMove } from '../../core/history/recording/saved-versions';
import {
  differOnlyInLinks,
  differOnlyInProperties,
  differOnlyInTicks,
  type EditTest,
} from '../../core/history/recording/small-edits';
import type { Gestures } from './gestures';
import type { PersonsActs } from './persons-acts';

/** Obsidian may ask before it updates the links, and waits for the answer. */
const LINKS_FOLLOW_WITHIN_MS = 10 * MINUTE;
/** A file that a sync brings keeps the time at which it was written. */
const NEW_WITHIN_MS = 10_000;

/** Tells by the person's gestures which changes outside an editor may be theirs. */
export class PersonHints {
  private renamed = { until: 0, titles: new Set<string>() };
  /** The paths of the files that came and went since the last snapshot, by size and time. */
  private readonly stamps = { came: new Map<string, string>(), went: new Map<string, string>() };
  private readonly stampOfAct = new WeakMap<PersonsAct, string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly gestures: Gestures,
    private readonly acts: PersonsActs,
  ) {}

  created(file: TAbstractFile): void {
    const isOld = file instanceof TFile && Date.now() - file.stat.mtime > NEW_WITHIN_MS;
    const stamp = this.stamp('came', file);
    if (this.gestures.explains(isOld ? 'copy' : 'create')) this.note({ to: pathOf(file) }, stamp);
  }

  deleted(file: TAbstractFile): void {
    const stamp = this.stamp('went', file);
    if (this.gestures.explains('delete')) this.note({ from: pathOf(file) }, stamp);
  }

  /** An agent can rename in the app too, through Obsidian's own command line. */
  moved(file: TAbstractFile, oldPath: string): void {
    if (!this.gestures.explains('move')) return;
    this.note({ from: pathOf(file, oldPath), to: pathOf(file) });
    if (!(file instanceof TFile)) return;
    const titles = Date.now() < this.renamed.until ? this.renamed.titles : new Set<string>();
    this.renamed = { until: Date.now() + LINKS_FOLLOW_WITHIN_MS, titles: titles.add(titleOf(file.path)) };
  }

  /** Gives the test of the edits that Obsidian may be making to this file for the person, if it may be making any. */
  editTest({ path }: TFile): EditTest | undefined {
    const { until, titles } = this.renamed;
    const tests = [
      Date.now() < until &&
        ((before: string, after: string) => differOnlyInLinks(path, titles, before, after)),
      this.gestures.followsTick && differOnlyInTicks,
      this.gestures.followsUse && this.workspace.getActiveFile()?.path === path && differOnlyInProperties,
    ].filter((test) => test !== false);
    return tests.length > 0 ? (before, after) => tests.some((test) => test(before, after)) : undefined;
  }

  /** Obsidian reports its own moves as renames, so a file that went and came again was moved by another program. */
  withoutOutsideMoves(acts: readonly PersonsAct[]): PersonsAct[] {
    const { came, went } = this.stamps;
    const kept = acts.filter((act) => {
      const stamp = this.stampOfAct.get(act);
      return !stamp || !came.has(stamp) || !went.has(stamp) || came.get(stamp) === went.get(stamp);
    });
    for (const stamps of [came, went]) stamps.clear();
    return kept;
  }

  private stamp(kind: 'came' | 'went', file: TAbstractFile): string | undefined {
    const stamp = file instanceof TFile ? `${file.stat.size} ${file.stat.mtime}` : undefined;
    if (stamp) this.stamps[kind].set(stamp, file.path);
    return stamp;
  }

  private note(paths: Omit<PersonsMove, 'at'>, stamp?: string): void {
    const act = { ...paths, at: Date.now() };
    if (stamp) this.stampOfAct.set(act, stamp);
    void this.acts.add(() => act);
  }
}

function pathOf(file: TAbstractFile, path = file.path): string {
  return file instanceof TFile ? path : `${path}/`;
}
