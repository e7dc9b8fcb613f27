import { Component, type App } from 'obsidian';
import { MAX_READ_BYTES } from '../core/base/limits';
import { isMarkdown } from '../core/base/paths';
import { findSecrets, type Secret } from '../core/base/secrets/find-secrets';
import { firstNumberedLine } from '../core/markdown/artifacts/line-numbers';
import { isCanvas } from '../core/markdown/canvas';

/**
 * Finds secrets and saved line numbers in notes. Obsidian's cache holds no text, so a note is scanned when it changes, and the rest only on
 * demand.
 */
export class TextScan extends Component {
  readonly found = new Map<string, readonly Secret[]>();
  /** The first line with a file reader's number, by path. */
  readonly numbered = new Map<string, number>();
  isComplete = false;

  constructor(private readonly app: App) {
    super();
  }

  override onload(): void {
    const { metadataCache, vault } = this.app;
    this.registerEvent(metadataCache.on('changed', ({ path }, text) => this.scan(path, text)));
    this.registerEvent(vault.on('delete', ({ path }) => this.scan(path, '')));
    this.registerEvent(
      vault.on('rename', ({ path }, oldPath) => {
        const secrets = this.found.get(oldPath);
        if (secrets && this.found.delete(oldPath)) this.found.set(path, secrets);
        const line = this.numbered.get(oldPath);
        if (line && this.numbered.delete(oldPath)) this.numbered.set(path, line);
      }),
    );
  }

  async scanAll(): Promise<void> {
    const { vault } = this.app;
    for (const file of vault.getFiles().filter(({ path }) => isMarkdown(path) || isCanvas(path))) {
      // A note that cannot be read is another rule's to report.
      if (file.stat.size <= MAX_READ_BYTES)
        this.scan(file.path, await vault.cachedRead(file).catch(() => ''));
    }
    this.isComplete = true;
  }

  private scan(path: string, text: string): void {
    const secrets = findSecrets(text);
    if (secrets.length > 0) this.found.set(path, secrets);
    else this.found.delete(path);
    const line = firstNumberedLine(text);
    if (line) this.numbered.set(path, line);
    else this.numbered.delete(path);
  }
}
