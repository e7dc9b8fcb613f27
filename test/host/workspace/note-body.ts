import type { App } from '../app';
import { Component } from '../component';
import { readFrontmatter } from '../metadata/frontmatter';
import { parseBlocks } from '../metadata/markdown';
import { NoteSection, type ShownNote } from './note-section';

interface Drawn {
  source: string;
  firstLine: number;
  section: NoteSection;
}

/** The blocks of a note, as reading view and an embed draw them. */
export class NoteBody extends Component {
  #drawn: Drawn[] = [];

  constructor(
    private readonly app: App,
    private readonly note: ShownNote,
    private readonly el: HTMLElement,
  ) {
    super();
  }

  /** Guess: blocks whose text is unchanged are kept, so their processors do not run again. */
  show(): void {
    const lines = this.note.getText().split('\n');
    const unused = new Set(this.#drawn);
    this.#drawn = parseBlocks(lines, readFrontmatter(lines).lineCount).map((block) => {
      const { firstLine, lastLine } = block;
      const source = lines.slice(firstLine, lastLine + 1).join('\n');
      const kept = [...unused].find((each) => each.source === source);
      if (kept && unused.delete(kept)) return Object.assign(kept, { firstLine });
      const section = new NoteSection(this.app, this.note, block, () => drawn.firstLine);
      const drawn: Drawn = { source, firstLine, section };
      this.addChild(section);
      return drawn;
    });
    for (const { section } of unused) this.removeChild(section);
    this.el.setChildrenInPlace(this.#drawn.map(({ section }) => section.el));
  }
}
