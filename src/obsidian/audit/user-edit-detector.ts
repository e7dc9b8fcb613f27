import { Component, type App, type TFile } from 'obsidian';
import { titleOf } from '../../core/base/paths';
import { isCanvas } from '../../core/markdown/canvas';

/** A view saves about two seconds after it was used. */
const SAVED_WITHIN_MS = 5000;
/**
 * A file this recent was written here, since a sync usually keeps a file's time. It allows for a network disk's clock
 * being a little off.
 */
const FRESH_MS = 20_000;
const COMMAND_MS = 3000;
/** A native menu sends no event when its item is chosen. */
const MENU_MS = 15_000;
/** How long a command that changes many notes, or the link updates after a rename, may go on. */
const LONG_WORK_MS = 60_000;
const RELOADED_WITHIN_MS = 2000;
const GESTURES = ['keydown', 'input', 'click', 'pointerup', 'contextmenu', 'paste', 'drop'] as const;

/**
 * Tells the person's changes from those made outside. The vault's events do not say which is which, so this goes by
 * what the person has just done, and in doubt takes a change for theirs.
 */
export class UserEditDetector extends Component {
  private readonly unsaved = new WeakSet<TFile>();
  private readonly usedAt = new WeakMap<TFile, number>();
  private readonly outsideAt = new WeakMap<TFile, number>();
  private command = { at: 0, until: 0 };
  private renames = { until: 0, titles: new Set<string>() };

  constructor(private readonly app: App) {
    super();
  }

  override onload(): void {
    const { workspace } = this.app;
    this.listenTo(workspace.containerEl.doc);
    this.registerEvent(workspace.on('window-open', ({ doc }) => this.listenTo(doc)));
    this.registerEvent(
      workspace.on('editor-change', (_editor, { file }) => {
        if (!file) return;
        // It also fires when an open note takes in a change from outside.
        if (Date.now() - (this.outsideAt.get(file) ?? 0) > RELOADED_WITHIN_MS) this.unsaved.add(file);
        this.outsideAt.delete(file);
      }),
    );
  }

  /** Notes a rename as the person's. A move made outside the app arrives as a creation and a deletion instead. */
  renamed({ path }: TFile, oldPath: string): void {
    const titles = Date.now() < this.renames.until ? this.renames.titles : new Set<string>();
    for (const each of [path, oldPath]) titles.add(nameIn(each));
    this.renames = { until: Date.now() + LONG_WORK_MS, titles };
  }

  /**
   * Whether a change is the person's. Call it once for each event, as the event comes, since it updates its own state.
   */
  isPersons(file: TFile, isDeleted: boolean): boolean {
    const now = Date.now();
    const isFresh = isDeleted || now - file.stat.mtime < FRESH_MS;
    if (this.unsaved.delete(file) || (isFresh && now - (this.usedAt.get(file) ?? 0) < SAVED_WITHIN_MS))
      return true;
    const { at, until } = this.command;
    if (isFresh && now < until) {
      this.command.until = Math.max(until, Math.min(now + COMMAND_MS / 3, at + LONG_WORK_MS));
      return true;
    }
    if (isFresh && !isDeleted && now < this.renames.until && this.linksToRenamed(file.path)) return true;
    this.outsideAt.set(file, now);
    return false;
  }

  private linksToRenamed(path: string): boolean {
    const { resolvedLinks, unresolvedLinks } = this.app.metadataCache;
    const targets = [path, ...Object.keys({ ...resolvedLinks[path], ...unresolvedLinks[path] })];
    return isCanvas(path) || targets.some((target) => this.renames.titles.has(nameIn(target)));
  }

  private listenTo(doc: Document): void {
    for (const type of GESTURES) this.registerDomEvent(doc, type, (event) => this.onGesture(event), true);
  }

  private onGesture(event: Event): void {
    const isIn = (selector: string) => Boolean((event.target as Partial<Element>).closest?.(selector));
    // The dashboard and its dialogs are left out, since the log already accounts for what they do.
    if (isIn('.signoff')) return;
    const [now, file] = [Date.now(), this.app.workspace.getActiveFile()];
    if (file) this.usedAt.set(file, now);
    if (!mayReachOtherNotes(event, isIn)) return;
    const until = now + (event.type === 'contextmenu' ? MENU_MS : COMMAND_MS);
    this.command = { at: now, until: Math.max(until, this.command.until) };
  }
}

/** Typing and placing the cursor change only the note at hand. A button, a shortcut or a paste may change any. */
function mayReachOtherNotes(event: Event, isIn: (selector: string) => boolean): boolean {
  if (event.type === 'click' || event.type === 'pointerup')
    return !isIn('.cm-line') || isIn('a, button, input, [contenteditable="false"]');
  if (event.type !== 'keydown') return event.type !== 'input';
  const { key = '', ctrlKey, metaKey, altKey } = event as Partial<KeyboardEvent>;
  if ((ctrlKey || metaKey || altKey) && /^(?:.|Enter)$/.test(key)) return true;
  return /^(?:Enter|Tab|Delete|Backspace|F\d+)$/.test(key) && !isIn('.cm-content');
}

function nameIn(path: string): string {
  return titleOf(path).toLowerCase();
}
