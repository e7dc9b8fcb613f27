import type { App } from '../app';
import { Component } from '../component';
import type { TAbstractFile, TFile } from '../vault/files';
import { NoteBody } from './note-body';

/** A note inside another. It has no editor, so a tick in it is written straight to its own file. */
export class EmbeddedNote extends Component {
  readonly el = createDiv('internal-embed markdown-embed markdown-rendered');
  readonly #body: NoteBody;
  #text = '';

  constructor(
    private readonly app: App,
    private readonly file: TFile,
    embeddedIn: string[],
  ) {
    super();
    this.el.dataset.path = file.path;
    this.el.createDiv({ cls: 'markdown-embed-title', text: file.basename });
    const note = {
      path: file.path,
      embeddedIn,
      getText: () => this.#text,
      edit: (change: (text: string) => string) => app.vault.process(file, change),
    };
    this.#body = this.addChild(new NoteBody(app, note, this.el.createDiv('markdown-embed-content')));
  }

  override onload(): void {
    const { vault, activity } = this.app;
    this.registerEvent(
      vault.on('modify', (file: TAbstractFile) => file === this.file && activity.start(this.#reload())),
    );
    activity.start(this.#reload());
  }

  async #reload(): Promise<void> {
    this.#text = (await this.app.vault.readMany([this.file])).get(this.file) ?? '';
    this.#body.show();
  }
}
