import type { App } from '../app';
import { Component } from '../component';
import { Platform } from '../device';
import { addIconButton } from '../ui/icons';
import { overlays, Scope } from '../ui/keymap';
import { raisedNotices } from '../ui/notice';
import { CommandPalette } from './commands';
import { PagePreview } from './page-preview';
import { QuickSwitcher } from './quick-switcher';
import { SettingsDialog } from './settings-dialog';

/** The window around the workspace: ribbon, status bar and keyboard. */
export class Shell extends Component {
  readonly el = createDiv('app-container');
  readonly #ribbonEl = this.el.createDiv('workspace-ribbon');
  readonly #actionsEl = this.#ribbonEl.createDiv('side-dock-actions');
  readonly statusBarEl = createDiv('status-bar');
  readonly pagePreview: PagePreview;
  readonly #hotkeys = new Scope();

  constructor(private readonly app: App) {
    super();
    this.pagePreview = this.addChild(new PagePreview(app));
  }

  override onload(): void {
    const { app } = this;
    const { left, main, right } = app.layout;
    document.body.toggleClass(['is-mobile', 'is-phone'], Platform.isMobile);
    document.body.append(this.el);
    this.el.append(app.layout.el);
    if (!Platform.isMobile) this.el.append(this.statusBarEl);

    this.#addLauncher('file-search', 'Open quick switcher', 'o', () => new QuickSwitcher(app).open());
    this.#addLauncher('terminal', 'Open command palette', 'p', () => new CommandPalette(app).open());
    addIconButton(this.#ribbonEl, 'side-dock-ribbon-action', 'settings', 'Open settings', () =>
      this.openSettings(),
    );
    // On a phone the sidebar covers the main area, label and all.
    for (const { headerEl } of Platform.isPhone ? [main, right] : [main]) {
      headerEl.createDiv({ cls: 'stand-in-label', text: 'Stand-in for Obsidian' });
    }
    for (const { headerEl } of [main, right]) {
      addIconButton(headerEl, 'sidebar-toggle-button', 'panel-right', 'Toggle sidebar', () =>
        this.#toggleSidebar(),
      );
    }
    // The file tree has no button that opens it, which would be in every screenshot.
    addIconButton(left.headerEl, 'sidebar-toggle-button', 'panel-left', 'Hide files', () => left.collapse());
    this.#hotkeys.register(['Mod', 'Shift'], 'e', () => {
      app.activity.start(app.layout.showFiles());
      return false;
    });

    // Guess: scopes see a key before the element that has the focus does.
    const onKey = (event: KeyboardEvent) => ([...overlays].at(-1)?.scope ?? this.#hotkeys).handleKey(event);
    const listenIn = (win: Window) => this.registerDomEvent(win, 'keydown', onKey, { capture: true });
    listenIn(window);
    this.registerEvent(app.workspace.on('window-open', (_: unknown, win: Window) => listenIn(win)));
  }

  override onunload(): void {
    for (const overlay of [...overlays].reverse()) overlay.close();
    for (const notice of raisedNotices.splice(0)) notice.hide();
    document.querySelector('.notice-container')?.remove();
    document.body.removeClass('is-mobile', 'is-phone');
    this.el.remove();
  }

  addRibbonAction(icon: string, title: string, callback: (event: MouseEvent) => unknown): HTMLElement {
    return addIconButton(this.#actionsEl, 'side-dock-ribbon-action', icon, title, callback);
  }

  openSettings(): HTMLElement {
    const dialog = new SettingsDialog(this.app);
    dialog.open();
    return dialog.contentEl;
  }

  #addLauncher(icon: string, title: string, key: string, launch: () => void): void {
    this.addRibbonAction(icon, title, launch);
    this.#hotkeys.register(['Mod'], key, () => {
      launch();
      return false;
    });
  }

  #toggleSidebar(): void {
    const { layout, activity } = this.app;
    if (!layout.right.collapsed) layout.right.collapse();
    else if (layout.right.current) activity.start(layout.reveal(layout.right.current));
    else layout.right.expand();
  }
}
