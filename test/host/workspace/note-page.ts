import type { App } from '../app';
import { Component } from '../component';
import { readFrontmatter } from '../metadata/frontmatter';
import { parseBlocks } from '../metadata/markdown';
import { getLinkpath, nameOf } from '../paths';
import { Keymap } from '../ui/keymap';
import { NoteSection, type ShownNote } from './note-section';
import { drawProperties } from './properties-table';

/** The app's wrappers around a note, outermost first. Class names are convention, not API. */
const READING = [
  'markdown-reading-view',
  'markdown-preview-view markdown-rendered',
  'markdown-preview-sizer',
];
const LIVE_PREVIEW = ['markdown-source-view mod-cm6 is-live-preview', 'cm-editor', 'cm-scroller', 'cm-sizer'];

/** One note, drawn in one mode. */
export class NotePage extends Component {
  readonly #note: ShownNote;
  readonly #el: HTMLElement;
  readonly #propertiesEl: HTMLElement;
  readonly #bodyEl: HTMLElement;
  #sections: NoteSection[] = [];

  constructor(
    private readonly app: App,
    parent: HTMLElement,
    path: string,
    isLivePreview: boolean,
  ) {
    super();
    this.#note = { path, isLivePreview, text: '', properties: undefined };
    this.#el = (isLivePreview ? LIVE_PREVIEW : READING).reduce((outer, cls) => outer.createDiv(cls), parent);
    this.#el.createDiv({ cls: 'inline-title', text: nameOf(path).replace(/\.md$/, '') });
    this.#propertiesEl = this.#el.createDiv('metadata-container');
    this.#bodyEl = this.#el.createDiv(isLivePreview ? 'cm-content' : 'markdown-preview-section');
    this.register(() => parent.empty());
    this.registerEvent(app.metadataCache.on('resolved', () => this.#markUnresolvedLinks()));
    this.registerDomEvent(this.#el, 'click', (event: MouseEvent) => this.#followLink(event));
  }

  /** Keeps the blocks whose text is unchanged, so their processors do not run again. For reading, that is a guess. */
  show(text: string): void {
    const lines = text.split('\n');
    const { lineCount, properties } = readFrontmatter(lines);
    Object.assign(this.#note, { text, properties });
    drawProperties(this.#propertiesEl, properties);

    const unused = new Set(this.#sections);
    this.#sections = parseBlocks(lines, lineCount).map((block) => {
      const source = lines.slice(block.firstLine, block.lastLine + 1).join('\n');
      const kept = [...unused].find((section) => section.source === source);
      if (!kept) return this.addChild(new NoteSection(this.app, this.#note, source, block));
      unused.delete(kept);
      kept.block = block;
      return kept;
    });
    for (const section of unused) this.removeChild(section);
    this.#bodyEl.setChildrenInPlace(this.#sections.map(({ el }) => el));
    this.#markUnresolvedLinks();
  }

  #markUnresolvedLinks(): void {
    for (const link of this.#el.querySelectorAll<HTMLElement>('a.internal-link')) {
      const linkpath = getLinkpath(link.dataset.href ?? '');
      link.toggleClass(
        'is-unresolved',
        !this.app.metadataCache.getFirstLinkpathDest(linkpath, this.#note.path),
      );
    }
  }

  #followLink(event: MouseEvent): void {
    const linktext = (event.target as Element).closest<HTMLElement>('a.internal-link')?.dataset.href;
    if (linktext === undefined || event.defaultPrevented) return;
    event.preventDefault();
    this.app.activity.start(
      this.app.workspace.openLinkText(linktext, this.#note.path, Keymap.isModEvent(event)),
    );
  }
}
