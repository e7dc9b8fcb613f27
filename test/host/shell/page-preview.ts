import type * as Api from 'obsidian';
import type { App } from '../app';
import { Component } from '../component';
import { getLinkpath } from '../paths';
import { asReal, type Modelled } from '../strict';
import { EmbeddedNote } from '../workspace/embedded-note';

/** Guess: the typings leave this event out, and this is the shape that plugins send. */
interface HoverLink {
  event: MouseEvent;
  source: string;
  hoverParent: Api.HoverParent;
  targetEl: HTMLElement;
  linktext: string;
  sourcePath?: string;
}

/** Stays until the pointer is over something else, or clicks outside it. */
class HoverPopover extends Component implements Modelled<Api.HoverPopover> {
  readonly hoverEl = createDiv('popover hover-popover');

  constructor(
    private readonly parent: Api.HoverParent,
    private readonly targetEl: HTMLElement,
  ) {
    super();
  }

  override onload(): void {
    const { hoverEl, targetEl, parent } = this;
    const { left, bottom } = targetEl.getBoundingClientRect();
    targetEl.doc.body.append(hoverEl);
    const furthestLeft = targetEl.win.innerWidth - hoverEl.offsetWidth;
    hoverEl.setCssProps({ left: `${Math.max(0, Math.min(left, furthestLeft))}px`, top: `${bottom}px` });
    parent.hoverPopover = asReal<Api.HoverPopover>(this);
    const hideOutside = (type: string, ...within: EventTarget[]) =>
      this.registerDomEvent(targetEl.doc, type, (event: Event) => {
        if (!event.composedPath().some((each) => within.includes(each))) this.unload();
      });
    hideOutside('mouseover', hoverEl, targetEl);
    hideOutside('pointerdown', hoverEl);
  }

  override onunload(): void {
    this.hoverEl.remove();
    this.parent.hoverPopover = null;
  }
}

/** Answers `hover-link` with the note in a popover. The app waits a moment first; this does not. */
export class PagePreview extends Component {
  readonly sources = new Map<string, Api.HoverLinkSource>([
    ['editor', { display: 'Editing view', defaultMod: true }],
    ['preview', { display: 'Reading view', defaultMod: false }],
  ]);
  #shown: HoverPopover | undefined;

  constructor(private readonly app: App) {
    super();
  }

  override onload(): void {
    this.registerEvent(this.app.workspace.on('hover-link', (link: HoverLink) => this.#show(link)));
  }

  /** Guess: a source that nobody registered needs the Mod key. */
  #show({ event, source, hoverParent, targetEl, linktext, sourcePath = '' }: HoverLink): void {
    if ((this.sources.get(source)?.defaultMod ?? true) && !event.ctrlKey) return;
    if (this.#shown) this.removeChild(this.#shown);
    const popover = (this.#shown = new HoverPopover(hoverParent, targetEl));
    const file = this.app.metadataCache.getFirstLinkpathDest(getLinkpath(linktext), sourcePath);
    if (file?.extension === 'md')
      popover.hoverEl.append(popover.addChild(new EmbeddedNote(this.app, file, [])).el);
    else popover.hoverEl.setText(file?.name ?? `"${linktext}" is not created yet.`);
    this.addChild(popover);
  }
}
