/** Stands in place of a hash where there is no such file. */
export const ABSENT = '-';
/** Stands for any content, in evidence about a file whose hash is not known. */
export const ANY = '*';
/** Stands in place of a folder's hash. A folder's path ends in a slash. */
export const FOLDER = 'folder';

/** Stands in place of the hash of a file that is not read, because no copy of it is kept. */
export function unreadHash(size: number): string {
  return `size:${size}`;
}

export function isContentHash(hash: string): boolean {
  return hash.length === 16 && !hash.startsWith('size:');
}

export function isFolderPath(path: string): boolean {
  return path.endsWith('/');
}

/** Who made a change, and how that is known. */
export interface Actor {
  /** An agent's name, or `PERSON`. */
  readonly by: string;
  /**
   * `editor` is the person's work in Obsidian. `logged` passed the write check, and `approved` was decided by the person.
   * `guess` only appeared while that agent was at work.
   */
  readonly basis: 'editor' | 'logged' | 'approved' | 'undo' | 'guess';
  /** The id of the log entry that says so. */
  readonly entry?: string;
  readonly job?: string;
  readonly run?: string;
  readonly proposal?: string;
  /** An agent's conversation, or one undo. */
  readonly session?: string;
  readonly summary?: string;
  /** Which of the product's phrases the summary is, for `readWords`. */
  readonly says?: string;
  /** Set when the change may hold someone else's edit too. */
  readonly isMixed?: boolean;
  /** Set when this device saw only the sum of it and of what the person did. The device that saw both judges it. */
  readonly isPartlyPersons?: boolean;
  /** Set when a run's schedule does not allow it to write this file. */
  readonly isStray?: boolean;
}

/** What is learnt about a change after it was recorded. */
export interface ChangeMarks {
  actor?: Actor;
  isReviewed?: boolean;
  /** The change set that holds this change takes no later one. */
  endsSet?: boolean;
  /** The set of changes by nobody known that is open at this point takes no later one. */
  endsBurst?: boolean;
}

/** One path with its hash before and after. A move is a deletion, and a creation that names it in `from`. */
export interface Change extends ChangeMarks {
  readonly id: string;
  readonly path: string;
  before: string;
  readonly after: string;
  readonly from?: string;
  /** When it was made, as far as can be told, and when this replica saw it. Both are epoch milliseconds. */
  readonly at: number;
  readonly seenAt: number;
  /** An earlier reading of the clock that was far ahead of `seenAt`. Either may be the wrong one. */
  readonly keptFrom?: number;
  /** The short hashes of versions that the person saved on the way. A sync may have carried one to another device. */
  readonly via?: readonly string[];
  /** Set for one of the product's own files. */
  readonly isOwn?: boolean;
  /** Set in a vault that has another device, whose evidence may still be on its way. */
  readonly waits?: boolean;
  /** Set for a version from before this history began, which a sync has only now delivered. */
  readonly isLate?: boolean;
}

/** Says who took one file from one version to another. Its hashes may be short, or `ANY`. */
export interface Evidence {
  readonly path: string;
  readonly before: string;
  readonly after: string;
  readonly at: number;
  /** It explains no change that is seen later than this. */
  readonly until?: number;
  readonly actor: Actor;
}

export const CONCERN_KINDS = [
  'rule',
  'deleted',
  'shrunk',
  'damaged',
  'secret',
  'code',
  'links-broken',
] as const;
export type ConcernKind = (typeof CONCERN_KINDS)[number];

export type BrokenRule = 'append' | 'create' | 'propose' | 'none' | 'control' | 'paused';

export interface BrokenLink {
  readonly source: string;
  /** The link's text, without subpath or `.md`. */
  readonly target: string;
  /** The file that it used to reach. */
  readonly was: string;
}

/** What going from one version of a file to another amounts to, whoever did it. */
export interface Effect {
  readonly added: number;
  readonly removed: number;
  /** How many lines the earlier version has. It is set only if the file shrank. */
  readonly lines?: number;
  /** The concerns that the two texts show by themselves. */
  readonly concerns?: readonly ConcernKind[];
  /** The rule that it breaks if nothing allowed it, by the rules in force when it was seen. */
  readonly rule?: BrokenRule;
  readonly links?: readonly BrokenLink[];
}
