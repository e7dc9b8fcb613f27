import type { VaultTree } from '../../markdown/note-index';
import type { SearchNote } from './search-note';

/** The whole vault, for the operations that find things in it. Only the command has one. */
export interface Corpus {
  /**
   * So that what is worked out from it can be kept, this is the same object while nothing changes, and has the same
   * `files` while none comes or goes.
   */
  contents(): Promise<CorpusContents>;
}

/** `files` and `folders` are the real ones: no symlink is followed. */
export interface CorpusContents extends VaultTree {
  readonly links: readonly string[];
  /** One of `files` as it is now. Read when first asked for; undefined when it cannot be. */
  note(path: string): SearchNote | undefined;
}
