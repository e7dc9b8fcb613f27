import type * as Api from 'obsidian';
import type { App } from '../app';
import { Component } from '../component';
import type { Block } from '../metadata/markdown';
import { renderBlock } from './render-block';

/** The note as it is now. A section that is kept through a change reads the new text from here. */
export interface ShownNote {
  path: string;
  text: string;
  properties: Record<string, unknown> | undefined;
  isLivePreview: boolean;
}

/** One drawn block of a note. It owns the children that code block processors add. */
export class NoteSection extends Component {
  readonly el: HTMLElement;

  constructor(
    private readonly app: App,
    private readonly note: ShownNote,
    readonly source: string,
    public block: Block,
  ) {
    super();
    this.el = renderBlock(block);
    if (note.isLivePreview) this.el.addClass('cm-line');
  }

  /** The app may run a processor before its element is on the page. Here it always does. */
  override onload(): void {
    for (const code of this.el.querySelectorAll('pre > code[class^="language-"]')) {
      const language = code.className.slice('language-'.length);
      const processor = this.app.codeBlockProcessors.get(language);
      if (!processor) continue;
      const el = createDiv(`block-language-${language}`);
      code.parentElement?.replaceWith(el);
      if (this.note.isLivePreview) {
        this.el.className = `cm-preview-code-block cm-embed-block markdown-rendered cm-lang-${language}`;
      }
      const run = async (): Promise<unknown> =>
        processor(code.textContent.replace(/\n$/, ''), el, this.#context());
      this.app.activity.start(run());
    }
  }

  #context(): Api.MarkdownPostProcessorContext {
    return {
      docId: this.note.path,
      sourcePath: this.note.path,
      frontmatter: this.note.properties,
      addChild: (child) => void this.addChild(child),
      getSectionInfo: (el) =>
        this.el.contains(el)
          ? { text: this.note.text, lineStart: this.block.firstLine, lineEnd: this.block.lastLine }
          : null,
    };
  }
}
