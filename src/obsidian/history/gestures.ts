import { Component, type Workspace } from 'obsidian';

/** Obsidian acts on a click at once, but a phone or a large folder takes a moment. */
const ACTS_WITHIN_MS = 2000;
/** A native menu sends no event when its item is chosen. */
const MENU_MS = 15_000;
/** The files of one folder are reported one after the other. */
const NEXT_FILE_MS = 500;
const LONG_WORK_MS = 30_000;
const EVENTS = ['keydown', 'input', 'click', 'pointerup', 'contextmenu', 'paste', 'drop'] as const;

/** Knows what the person has just done in any window. That is only a hint of who changed a file, and never proof. */
export class Gestures extends Component {
  private command = { at: 0, until: 0 };
  private tickedAt = 0;
  private usedAt = 0;

  constructor(private readonly workspace: Workspace) {
    super();
  }

  override onload(): void {
    const docs = new Set([this.workspace.containerEl.doc]);
    this.workspace.iterateAllLeaves(({ view }) => void docs.add(view.containerEl.doc));
    for (const doc of docs) this.listenTo(doc);
    this.registerEvent(this.workspace.on('window-open', ({ doc }) => this.listenTo(doc)));
  }

  /** Whether a file that is made, moved or deleted now follows a button, a menu, a shortcut or a paste. */
  followsCommand(): boolean {
    const [now, { at, until }] = [Date.now(), this.command];
    if (now >= until) return false;
    // The command has been carried out, and covers only what follows at once.
    this.command.until = Math.min(now + NEXT_FILE_MS, at + LONG_WORK_MS);
    return true;
  }

  get followsTick(): boolean {
    return Date.now() - this.tickedAt < ACTS_WITHIN_MS;
  }

  /** Whether the person has just used anything but the editor's text. */
  get followsUse(): boolean {
    return Date.now() - this.usedAt < ACTS_WITHIN_MS;
  }

  private listenTo(doc: Document): void {
    for (const type of EVENTS) this.registerDomEvent(doc, type, (event) => this.onGesture(event), true);
  }

  private onGesture(event: Event): void {
    const isIn = (selector: string) => Boolean((event.target as Partial<Element>).closest?.(selector));
    // The dashboard and its dialogs are left out, since the log already accounts for what they do.
    if (isIn('.signoff')) return;
    const now = Date.now();
    const isCommand = mayBeCommand(event, isIn);
    if (isCommand || !isIn('.cm-line, .cm-content')) this.usedAt = now;
    if (isIn('input[type="checkbox"]')) this.tickedAt = now;
    if (isCommand)
      this.command = {
        at: now,
        until: Math.max(now + (event.type === 'contextmenu' ? MENU_MS : ACTS_WITHIN_MS), this.command.until),
      };
  }
}

/** Typing and placing the cursor make, move and delete no file. */
function mayBeCommand(event: Event, isIn: (selector: string) => boolean): boolean {
  if (event.type === 'click' || event.type === 'pointerup')
    return !isIn('.cm-content') || isIn('a, button, .cm-hmd-internal-link, [contenteditable="false"]');
  if (event.type !== 'keydown') return event.type !== 'input';
  const { key = '', ctrlKey, metaKey, altKey } = event as Partial<KeyboardEvent>;
  if ((ctrlKey || metaKey || altKey) && /^(?:.|Enter)$/.test(key)) return true;
  return /^(?:Enter|Tab|Delete|Backspace|F\d+)$/.test(key) && !isIn('.cm-content');
}
