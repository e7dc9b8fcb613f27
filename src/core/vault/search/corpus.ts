import type { VaultTree } from '../../markdown/note-index';
import type { SearchNote } from './search-note';

/** The whole vault, for the operations that find things in it. Only the command has one. */
export interface Corpus {
  /**
   * Gives the same object while nothing changes, and the same `files` array while no file comes or goes. Callers can
   * therefore use them as cache keys.
   */
  contents(): Promise<CorpusContents>;
}

/** `files` and `folders` are the real ones: no symlink is followed. */
export interface CorpusContents extends VaultTree {
  readonly links: readonly string[];
  /** Gives one of `files` as it is now, reading it when first asked. Gives undefined when it cannot be read. */
  note(path: string): SearchNote | undefined;
}
