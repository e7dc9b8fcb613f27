import { addTo } from '../base/groups';
import { isMarkdown, joinPath, nameOf, parentOf } from '../base/paths';
import type { NoteIndex } from '../markdown/note-index';
import type { ClassifiedNote, InboundLinks } from './links/inbound-links';

/** What is done for nearly all notes of a folder. A note stands out only against that. */
export interface Habit {
  readonly areLinked: boolean;
  /** The index that lists them. */
  readonly index?: string;
}

/** In a folder that is merely well linked, an unlinked note is no oversight. It takes twenty notes to reach this. */
const SHARE_LINKED = 0.95;
const SHARE_LISTED = 0.8;
/** Fewer entries than this may be a choice of notes, and no list of them. */
const FEWEST_LISTED = 5;
const OWN_INDEXES = ['index.md', '_index.md'];
/** Notes that speak for their folder, rather than being one of its notes. */
const FOLDER_NOTE = /(?:^|\/)(?:_[^/]+|index|readme|agents|claude|gemini|skill)\.md$/i;

export function isFolderNote(path: string): boolean {
  return FOLDER_NOTE.test(path);
}

export class FolderHabits {
  private readonly members = new Map<string, string[]>();
  private readonly indexes: string[] = [];
  private readonly known = new Map<string, Habit>();
  private readonly byName = new Map<string, string[]>();

  constructor(
    private readonly index: NoteIndex,
    private readonly inbound: InboundLinks,
  ) {}

  add({ note: { path }, kind }: ClassifiedNote): void {
    if (kind === 'index') this.indexes.push(path);
    if (kind || !isMarkdown(path) || isFolderNote(path)) return;
    const folder = parentOf(path);
    addTo(this.members, folder, path);
    addTo(this.byName, nameOf(path), path);
  }

  /** Gives the habit of the folder that a note lies in. */
  around(path: string): Habit {
    const folder = parentOf(path);
    let habit = this.known.get(folder);
    if (!habit) this.known.set(folder, (habit = this.workOut(folder)));
    return habit;
  }

  /** Whether a folder's habit is no longer the one that was given out, now that links have changed. */
  hasChanged(folder: string): boolean {
    const [before, now] = [this.known.get(folder), this.workOut(folder)];
    return before !== undefined && (before.areLinked !== now.areLinked || before.index !== now.index);
  }

  /** Gives the index that lists nearly all of a note's siblings, if no index lists the note. */
  indexLacking(path: string): string | undefined {
    const { index } = this.around(path);
    if (!index || isFolderNote(path) || this.inbound.get(path)?.indexes.length) return undefined;
    return [path, ...this.namesakesOf(path)].some((each) => this.lists(index, each)) ? undefined : index;
  }

  /** An entry such as `[[Acme]]` leads to one of the notes of that name, but may be meant for any of them. */
  namesakesOf(path: string): readonly string[] {
    return this.byName.get(nameOf(path)) ?? [];
  }

  private lists(index: string, path: string): boolean {
    return this.index.notes.get(index)?.resolved[path] !== undefined;
  }

  private workOut(folder: string): Habit {
    const members = this.members.get(folder) ?? [];
    const count = (test: (path: string) => boolean) => members.filter(test).length;
    const own = OWN_INDEXES.map((name) => joinPath(folder, name)).filter((path) =>
      this.index.notes.has(path),
    );
    return {
      areLinked: count((path) => this.inbound.has(path)) >= Math.max(members.length * SHARE_LINKED, 1),
      index: [...own, ...[...this.indexes].sort()].find(
        (index) =>
          count((path) => this.lists(index, path)) >= Math.max(members.length * SHARE_LISTED, FEWEST_LISTED),
      ),
    };
  }
}
