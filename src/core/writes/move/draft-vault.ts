import { SignoffError } from '../../base/errors';
import { pathAfter, reverseOf, type Move } from '../../base/move';
import { isWithin, parentOf } from '../../base/paths';
import { linkName } from '../../markdown/links/link-syntax';
import type { NoteIndex } from '../../markdown/note-index';
import type { Context } from '../../vault/context';

/** The vault as it will be after some planned writes and moves, so that the next step can be planned before any is taken. */
export class DraftVault {
  /** Null stands for a note that is removed. */
  private texts = new Map<string, string | null>();
  private readonly moves: Move[] = [];

  constructor(
    private readonly context: Context,
    private index?: NoteIndex,
  ) {}

  write(path: string, text: string | null): void {
    this.texts.set(path, text);
  }

  move(move: Move): void {
    const kept = [...this.texts].filter(([, text]) => text !== null);
    const removed = [...this.texts].filter(([path, text]) => text === null && !isWithin(path, move.to));
    this.texts = new Map([...removed, ...kept].map(([path, text]) => [pathAfter(move, path), text]));
    this.moves.push(move);
  }

  /** Where a file is on the disk now. Undefined for a path that a planned move leaves empty. */
  pathOnDisk(path: string): string | undefined {
    let place = path;
    for (const move of [...this.moves].reverse()) {
      if (isWithin(place, move.from)) return undefined;
      place = pathAfter(reverseOf(move), place);
    }
    return place;
  }

  /** Only `readForEdit` saves what the person has typed, and refuses a file that is not UTF-8. */
  async text(path: string, how: 'read' | 'readForEdit' = 'readForEdit'): Promise<string | null> {
    if (this.texts.has(path)) return this.texts.get(path) ?? null;
    const place = this.pathOnDisk(path);
    return place === undefined ? null : this.context.files[how](place);
  }

  async files(): Promise<string[]> {
    const files = new Set((await this.loadIndex()).files.map((path) => this.pathInDraft(path)));
    for (const [path, text] of this.texts)
      if (text === null) files.delete(path);
      else files.add(path);
    return [...files];
  }

  async folders(): Promise<string[]> {
    const folders = new Set((await this.loadIndex()).folders.map((path) => this.pathInDraft(path)));
    for (const { to } of this.moves)
      for (let up = parentOf(to); up !== ''; up = parentOf(up)) folders.add(up);
    return [...folders];
  }

  /** The notes and canvases that may link to a file with one of these names, as `linkName` gives them. */
  async notesLinkingTo(names: ReadonlySet<string>): Promise<string[]> {
    const found = [...this.texts.keys()];
    for (const { path, resolved, unresolved } of (await this.loadIndex()).notes.values())
      if ([resolved, unresolved].some((links) => Object.keys(links).some((to) => names.has(linkName(to)))))
        found.push(this.pathInDraft(path));
    return found;
  }

  private pathInDraft(path: string): string {
    return this.moves.reduce((place, move) => pathAfter(move, place), path);
  }

  private async loadIndex(): Promise<NoteIndex> {
    this.index ??= await this.context.index(this.context.progress);
    if (!this.index.complete) throw new SignoffError('conflict', (t) => t.moves.stillIndexing);
    return this.index;
  }
}
