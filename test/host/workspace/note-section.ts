import type * as Api from 'obsidian';
import type { App } from '../app';
import { Component } from '../component';
import { readFrontmatter } from '../metadata/frontmatter';
import type { Block } from '../metadata/markdown';
import { EmbeddedNote } from './embedded-note';
import { markUnresolvedLinks } from './note-links';
import { renderBlock } from './render-block';
import { toggleTask } from './tasks';

/** The note as it is now. A section that is kept through a change reads the new text from here. */
export interface ShownNote {
  path: string;
  /** The notes around this one, outermost first. */
  embeddedIn: string[];
  getText(): string;
  edit(change: (text: string) => string): Promise<unknown>;
}

/** One drawn block of a note. It owns its embeds, and the children that code block processors add. */
export class NoteSection extends Component {
  readonly el: HTMLElement;

  /** `firstLine` says where the block is now, if it is still there. */
  constructor(
    private readonly app: App,
    private readonly note: ShownNote,
    private readonly block: Block,
    private readonly firstLine: () => number | undefined,
  ) {
    super();
    this.el = renderBlock(block);
  }

  override onload(): void {
    markUnresolvedLinks(this.app, this.el, this.note.path);
    for (const box of this.el.querySelectorAll<HTMLElement>('input[data-line]')) {
      box.addEventListener('click', () => this.#tick(Number(box.dataset.line)));
    }
    for (const link of this.el.querySelectorAll<HTMLElement>('a[data-embed]')) this.#embed(link);
    for (const code of this.el.querySelectorAll('pre > code[class^="language-"]')) this.#process(code);
  }

  #tick(lineInBlock: number): void {
    const first = this.firstLine();
    if (first !== undefined)
      this.app.activity.start(this.note.edit((text) => toggleTask(text, first + lineInBlock)));
  }

  /** Only a whole note is embedded. A part of one, an attachment, and a note inside itself stay links. */
  #embed(link: HTMLElement): void {
    const { path, embeddedIn } = this.note;
    const outer = [...embeddedIn, path];
    const file = this.app.metadataCache.getFirstLinkpathDest(link.dataset.href ?? '', path);
    if (file?.extension !== 'md' || outer.includes(file.path)) return;
    link.replaceWith(this.addChild(new EmbeddedNote(this.app, file, outer)).el);
  }

  /** The app may run a processor before its element is on the page. Here it always does. */
  #process(code: Element): void {
    const language = code.className.slice('language-'.length);
    const processor = this.app.codeBlockProcessors.get(language);
    if (!processor) return;
    const el = createDiv(`block-language-${language}`);
    code.parentElement?.replaceWith(el);
    if (this.el.hasClass('cm-embed-block')) this.el.addClass('cm-preview-code-block', `cm-lang-${language}`);
    const run = async (): Promise<unknown> =>
      processor(code.textContent.replace(/\n$/, ''), el, this.#context());
    this.app.activity.start(run());
  }

  #context(): Api.MarkdownPostProcessorContext {
    const { note, block } = this;
    return {
      docId: note.path,
      sourcePath: note.path,
      frontmatter: readFrontmatter(note.getText().split('\n')).properties,
      addChild: (child) => void this.addChild(child),
      getSectionInfo: (el) => {
        const lineStart = this.el.contains(el) ? this.firstLine() : undefined;
        if (lineStart === undefined) return null;
        return { text: note.getText(), lineStart, lineEnd: lineStart + block.lastLine - block.firstLine };
      },
    };
  }
}
