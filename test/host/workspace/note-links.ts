import type * as Api from 'obsidian';
import type { App } from '../app';
import { Component } from '../component';
import { getLinkpath } from '../paths';
import { Keymap } from '../ui/keymap';

type NoteView = Pick<Api.MarkdownView, 'contentEl' | 'file' | 'hoverPopover'>;

const LINK = 'a.internal-link';

const sourceOf = (link: HTMLElement, outer: string) =>
  link.closest<HTMLElement>('.markdown-embed')?.dataset.path ?? outer;

export function markUnresolvedLinks({ metadataCache }: App, el: HTMLElement, path: string): void {
  for (const link of el.querySelectorAll<HTMLElement>(LINK)) {
    const target = metadataCache.getFirstLinkpathDest(
      getLinkpath(link.dataset.href ?? ''),
      sourceOf(link, path),
    );
    link.toggleClass('is-unresolved', !target);
  }
}

/** Makes the links in a note's view work, whoever drew them. */
export class NoteLinks extends Component {
  constructor(
    private readonly app: App,
    private readonly view: NoteView,
  ) {
    super();
  }

  override onload(): void {
    const { metadataCache, workspace, activity } = this.app;
    this.registerEvent(metadataCache.on('resolved', () => this.markUnresolved()));
    this.#onLink('click', (event, _, linktext, sourcePath) => {
      event.preventDefault();
      activity.start(workspace.openLinkText(linktext, sourcePath, Keymap.isModEvent(event)));
    });
    this.#onLink('mouseover', (event, targetEl, linktext, sourcePath) => {
      const source = targetEl.closest('.cm-editor') ? 'editor' : 'preview';
      workspace.trigger('hover-link', {
        event,
        source,
        hoverParent: this.view,
        targetEl,
        linktext,
        sourcePath,
      });
    });
  }

  markUnresolved(): void {
    markUnresolvedLinks(this.app, this.view.contentEl, this.view.file?.path ?? '');
  }

  #onLink(
    type: string,
    handle: (event: MouseEvent, link: HTMLElement, linktext: string, sourcePath: string) => void,
  ): void {
    this.registerDomEvent(this.view.contentEl, type, (event: MouseEvent) => {
      const link = (event.target as Element).closest<HTMLElement>(LINK);
      if (link?.dataset.href === undefined || event.defaultPrevented) return;
      handle(event, link, link.dataset.href, sourceOf(link, this.view.file?.path ?? ''));
    });
  }
}
