import { Component, type Workspace } from 'obsidian';

/** Obsidian acts on a click at once, but a phone or a large folder takes a moment. */
const ACTS_WITHIN_MS = 2000;
/** A native menu sends no event when its item is chosen. */
const MENU_MS = 15_000;
/** The files of one folder are reported one after the other. */
const NEXT_FILE_MS = 500;
const LONG_WORK_MS = 30_000;
const EVENTS = ['keydown', 'input', 'focusout', 'click', 'touchend', 'contextmenu', 'paste', 'drop'] as const;

/** What a gesture can do to files. One that can do any of these can also do those before it. */
const DEEDS = ['create', 'copy', 'move', 'delete'] as const;
export type Deed = (typeof DEEDS)[number];

// These class names are convention, not API.
const EDITOR = '.cm-content';
const NOTE = `${EDITOR}, .markdown-preview-view`;
const LINK = 'a, .cm-hmd-internal-link, .cm-link, [contenteditable="false"]';
const CHOICE = 'button, .menu, .modal-container, .modal, .prompt, .suggestion-container';
const FILE_ROW = '.nav-file-title, .nav-folder-title';
const FIELD = 'input, textarea, [contenteditable]:not([contenteditable="false"])';
/** An agent's chat or a terminal, where Enter sets the agent to work. */
const AGENTS_PROMPT = '.workspace-leaf-content textarea';

type IsIn = (selector: string) => boolean;

/** Knows what the person has just done in any window. That is only a hint of who changed a file, and never proof. */
export class Gestures extends Component {
  private readonly allowed = new Map<Deed, { at: number; until: number }>();
  private tickedAt = 0;
  private usedAt = 0;
  private typedIn: EventTarget | null = null;

  constructor(private readonly workspace: Workspace) {
    super();
  }

  override onload(): void {
    const { workspace } = this;
    const docs = new Set([workspace.containerEl.doc]);
    workspace.iterateAllLeaves(({ view }) => void docs.add(view.containerEl.doc));
    for (const doc of docs) this.listenTo(doc);
    this.registerEvent(workspace.on('window-open', ({ doc }) => this.listenTo(doc)));
    // A note's "More options" opens this menu with a plain click.
    this.registerEvent(workspace.on('file-menu', () => this.followsUse && this.allow('delete', MENU_MS)));
  }

  /** Whether the person has just done something that could lead to this. Call it as each file is reported. */
  explains(deed: Deed): boolean {
    const [now, gesture] = [Date.now(), this.allowed.get(deed)];
    if (!gesture || now >= gesture.until) return false;
    // The command has been carried out, and covers only what follows at once.
    gesture.until = Math.min(now + NEXT_FILE_MS, gesture.at + LONG_WORK_MS);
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
    const { type, target } = event;
    const isIn: IsIn = (selector) => Boolean((target as Partial<Element>).closest?.(selector));
    // The dashboard and its dialogs are left out, since the log already accounts for what they do.
    if (isIn('.signoff') || isIn(AGENTS_PROMPT)) return;
    if (type === 'focusout' && target !== this.typedIn) return;
    if (type === 'input' || type === 'focusout') this.typedIn = type === 'input' ? target : null;
    const deed = utmostDeedOf(event, isIn);
    if (deed ?? !isIn(EDITOR)) this.usedAt = Date.now();
    if (isIn('input[type="checkbox"]')) this.tickedAt = Date.now();
    if (deed) this.allow(deed, type === 'contextmenu' ? MENU_MS : ACTS_WITHIN_MS);
  }

  private allow(utmost: Deed, duration: number): void {
    const at = Date.now();
    for (const deed of DEEDS.slice(0, DEEDS.indexOf(utmost) + 1))
      this.allowed.set(deed, { at, until: at + duration });
  }
}

function utmostDeedOf(event: Event, isIn: IsIn): Deed | undefined {
  switch (event.type) {
    case 'contextmenu':
      return 'delete';
    case 'paste':
    case 'drop':
      return 'move';
    // A new title counts when its field is left.
    case 'focusout':
      return isIn(EDITOR) ? undefined : 'move';
    // Dragging a file with a finger raises no `drop`.
    case 'touchend':
      return isIn(FILE_ROW) ? 'move' : undefined;
    case 'click':
      if (isIn(CHOICE)) return 'delete';
      if (isIn('.clickable-icon')) return 'move';
      return (isIn(NOTE) ? isIn(LINK) : !isIn(`${FILE_ROW}, .workspace-tab-header`)) ? 'create' : undefined;
    case 'keydown':
      return utmostDeedOfKey(event, isIn);
    default:
      return undefined;
  }
}

function utmostDeedOfKey(event: Partial<KeyboardEvent>, isIn: IsIn): Deed | undefined {
  const { key = '', ctrlKey, metaKey, altKey } = event;
  if ((ctrlKey || metaKey || altKey) && /^(?:.|Enter|Delete|Backspace)$/.test(key))
    return isIn(EDITOR) && /^(?:[acsvxyz]|Delete|Backspace)$/i.test(key) ? undefined : 'delete';
  if (/^F\d+$/.test(key)) return 'delete';
  if (key === 'Delete' || key === 'Backspace') return isIn(FIELD) ? undefined : 'delete';
  if (key !== 'Enter' && key !== ' ') return undefined;
  // A slash command is chosen while the editor keeps the focus.
  if (isIn(EDITOR))
    return key === 'Enter' && activeDocument.querySelector('.suggestion-container') ? 'move' : undefined;
  if (key === ' ') return isIn('button') ? 'delete' : undefined;
  return isIn(FIELD) && !isIn(CHOICE) ? 'move' : 'delete';
}
