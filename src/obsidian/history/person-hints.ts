import { TFolder, type TAbstractFile, type Workspace } from 'obsidian';
import { titleOf } from '../../core/base/paths';
import { MINUTE } from '../../core/base/time-units';
import { ABSENT, ANY, type Evidence } from '../../core/history/change';
import { IN_EDITOR } from '../../core/history/recording/saved-versions';
import {
  differOnlyInLinks,
  differOnlyInProperties,
  differOnlyInTicks,
} from '../../core/history/recording/small-edits';
import type { History } from '../../core/history/store/history';
import { readText } from '../../core/history/store/packs';
import type { Context } from '../../core/vault/context';
import type { Gestures } from './gestures';

/** Obsidian may ask before it updates the links, and waits for the answer. */
const LINKS_FOLLOW_WITHIN_MS = 10 * MINUTE;
/** A first snapshot of a large vault can hold up the next. */
const RECORDED_WITHIN_MS = 5 * MINUTE;

type EditTest = (before: string, after: string) => boolean;

/** Gathers what suggests that a change outside an editor is the person's. */
export class PersonHints {
  private evidence: Evidence[] = [];
  private edits = new Map<string, EditTest[]>();
  private renamed = { until: 0, titles: new Set<string>() };

  constructor(
    private readonly workspace: Workspace,
    private readonly gestures: Gestures,
  ) {}

  created(file: TAbstractFile): void {
    if (this.gestures.followsCommand()) this.note(file, file.path, ABSENT, ANY);
  }

  deleted(file: TAbstractFile): void {
    if (this.gestures.followsCommand()) this.note(file, file.path, ANY, ABSENT);
  }

  /** An agent can rename in the app too, through Obsidian's own command line. Returns whether the person did. */
  moved(file: TAbstractFile, oldPath: string): boolean {
    if (!this.gestures.followsCommand()) return false;
    this.note(file, oldPath, ANY, ABSENT);
    this.note(file, file.path, ABSENT, ANY);
    const titles = Date.now() < this.renamed.until ? this.renamed.titles : new Set<string>();
    this.renamed = { until: Date.now() + LINKS_FOLLOW_WITHIN_MS, titles: titles.add(titleOf(file.path)) };
    return true;
  }

  modified({ path }: TAbstractFile): void {
    const { until, titles } = this.renamed;
    const isLinkUpdate: EditTest = (before, after) =>
      differOnlyInLinks(path, before, after) &&
      (titles.has(titleOf(path)) ||
        [...titles].some((title) => after.includes(title) || after.includes(title.replaceAll(' ', '%20'))));
    const tests = [
      Date.now() < until && isLinkUpdate,
      this.gestures.followsTick && differOnlyInTicks,
      this.gestures.followsUse && this.workspace.getActiveFile()?.path === path && differOnlyInProperties,
    ].filter((test) => test !== false);
    if (tests.length > 0) this.edits.set(path, [...(this.edits.get(path) ?? []), ...tests]);
  }

  /** Gives the evidence gathered since the last call. It must come before the history takes in the files' new versions. */
  async take(context: Context, history: History): Promise<Evidence[]> {
    const { evidence, edits } = this;
    [this.evidence, this.edits] = [[], new Map()];
    for (const [path, tests] of edits) {
      const bytes = await context.files.readBytes(path).catch(() => null);
      const after = bytes && (await context.codec.hash(bytes));
      // The command may have recorded this version already.
      const last =
        history.hashAt(path) === after ? history.changesTo(path).at(-1)?.before : history.hashAt(path);
      const [old, text] = [
        last && (await readText(context, history, last)),
        await context.files.read(path).catch(() => null),
      ];
      if (after && last && old !== undefined && text !== null && tests.some((test) => test(old, text)))
        evidence.push(personsChange(path, last, after));
      await context.progress?.('comparing', 1, 1);
    }
    return evidence;
  }

  private note(file: TAbstractFile, path: string, before: string, after: string): void {
    this.evidence.push(personsChange(file instanceof TFolder ? `${path}/` : path, before, after));
  }
}

export function personsChange(path: string, before: string, after: string): Evidence {
  const at = Date.now();
  return { path, before, after, at, until: at + RECORDED_WITHIN_MS, actor: { ...IN_EDITOR } };
}
