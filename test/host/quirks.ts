/** The ways in which one installation of the app differs from another, or in which its behaviour is unknown. */
export interface Quirks {
  /** Milliseconds before an outside change reaches the vault. */
  watcherDelay: number;
  /** Milliseconds before a change in the vault reaches the metadata cache. */
  indexDelay: number;
  /** Milliseconds between an edit in a note's view and its saving. */
  saveDelay: number;
  /** Milliseconds that each call of the adapter or the vault spends on the disk, one after another, as on a phone. */
  fileCallDelay: number;
  /** Whether the notes were indexed in an earlier run, in which case start-up raises no `changed`. */
  indexedBefore: boolean;
  /** `read` drops a byte order mark. Nobody has reported whether `process` does. */
  processDropsBom: boolean;
  /** Runs between the read and the write of `process`, where another program's write is lost. */
  duringProcess: (path: string) => unknown;
  /** The setting "Automatically update internal links". Without it, a rename that breaks links asks. */
  alwaysUpdateLinks: boolean;
  /** The setting "Confirm file deletion". */
  promptDelete: boolean;
  /** Guess: updating a link in a property writes the whole block anew, as `processFrontMatter` does. */
  linkUpdateRewritesProperties: boolean;
  configDir: string;
}

export const DEFAULT_QUIRKS: Quirks = {
  // Guesses: the delays only have to be long enough for code that ignores them to fail.
  watcherDelay: 30,
  indexDelay: 30,
  saveDelay: 2000,
  fileCallDelay: 0,
  indexedBefore: true,
  processDropsBom: false,
  duringProcess: () => undefined,
  alwaysUpdateLinks: false,
  promptDelete: true,
  linkUpdateRewritesProperties: true,
  configDir: '.obsidian',
};
