import type { VaultFiles } from '../core/vault/ports';

/** For the dashboard, which looks at thousands of records again whenever one changes. Decisions read the disk. */
export class KeptTexts {
  private readonly texts = new Map<string, Promise<string | null>>();

  /** `files`, reading the paths that `isKept` names only once. */
  over(files: VaultFiles, isKept: (path: string) => boolean): VaultFiles {
    const read = (path: string) => {
      if (!isKept(path)) return files.read(path);
      const text = this.texts.get(path) ?? files.read(path);
      this.texts.set(path, text);
      text.catch(() => this.forget(path));
      return text;
    };
    return { ...files, read };
  }

  forget(path: string): void {
    this.texts.delete(path);
  }
}
