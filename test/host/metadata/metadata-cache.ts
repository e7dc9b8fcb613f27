import type * as Api from 'obsidian';
import { LateWork, nextTask, type Activity } from '../activity';
import { Events } from '../events';
import { getLinkpath, nameOf } from '../paths';
import type { Quirks } from '../quirks';
import type { Modelled } from '../strict';
import { TFile, type TAbstractFile } from '../vault/files';
import type { Vault } from '../vault/vault';
import { linktextsInCanvas } from './canvas';
import { LinkResolver } from './link-resolver';
import { linktextsOf, parseNote } from './parse-note';

const BATCH_SIZE = 250;

type LinkCounts = Record<string, number>;

interface Indexed {
  cache: Api.CachedMetadata;
  linkpaths: string[];
}

const canHoldLinks = (file: TFile) => file.extension === 'md' || file.extension === 'canvas';
const withoutMd = (path: string) => path.replace(/\.md$/i, '');
const targetName = (path: string) => withoutMd(nameOf(path)).toLowerCase();

function countUp(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Trails the vault: `changed` comes some time after a write, then `resolve` for each note, then `resolved`. */
export class MetadataCache extends Events implements Modelled<Api.MetadataCache> {
  readonly resolvedLinks: Record<string, LinkCounts> = {};
  readonly unresolvedLinks: Record<string, LinkCounts> = {};
  /** Not in the API: works through what has changed. */
  readonly indexer: LateWork;
  readonly #vault: Vault;
  readonly #resolver = new LinkResolver();
  readonly #indexed = new Map<TFile, Indexed>();
  readonly #toParse = new Set<TFile>();
  readonly #toResolve = new Set<TFile>();
  readonly #namesThatCameOrWent = new Set<string>();
  readonly #cachedInEarlierRun = new Set<TFile>();

  constructor(vault: Vault, quirks: Quirks, activity: Activity) {
    super();
    this.#vault = vault;
    this.indexer = new LateWork(activity, quirks.indexDelay, () => this.#catchUp());
    const onFile = (name: string, handle: (file: TFile, oldPath: string) => void) =>
      vault.on(name, (file: TAbstractFile, oldPath: string) => {
        if (!(file instanceof TFile)) return;
        handle(file, oldPath);
        this.indexer.request();
      });
    onFile('create', (file) => this.#onCreate(file));
    onFile('modify', (file) => this.#onModify(file));
    onFile('delete', (file) => this.#onDelete(file));
    onFile('rename', (file, oldPath) => this.#onRename(file, oldPath));
  }

  getFileCache(file: TFile): Api.CachedMetadata | null {
    return this.getCache(file.path);
  }

  /** Null for a note that is not indexed yet, and empty for any other kind of file. */
  getCache(path: string): Api.CachedMetadata | null {
    const file = this.#vault.getFileByPath(path);
    if (!file) return null;
    return file.extension === 'md' ? (this.#indexed.get(file)?.cache ?? null) : {};
  }

  getFirstLinkpathDest(linkpath: string, sourcePath: string): TFile | null {
    return linkpath === ''
      ? this.#vault.getFileByPath(sourcePath)
      : this.#resolver.resolve(linkpath, sourcePath);
  }

  /** Not in the API: the targets of a note's or a canvas's links, as they are written. */
  linkpathsOf(file: TFile): string[] {
    return this.#indexed.get(file)?.linkpaths ?? [];
  }

  /** Not in the API. */
  filesNamed(name: string): TFile[] {
    return this.#resolver.named(name);
  }

  /** Not in the API: the notes that are waiting now will be indexed without a `changed` event. */
  assumeCachedInEarlierRun(): void {
    for (const file of this.#toParse) this.#cachedInEarlierRun.add(file);
  }

  #onCreate(file: TFile): void {
    this.#resolver.add(file);
    this.#namesThatCameOrWent.add(targetName(file.path));
    this.#onModify(file);
  }

  #onModify(file: TFile): void {
    this.#cachedInEarlierRun.delete(file);
    if (canHoldLinks(file)) this.#toParse.add(file);
  }

  #onDelete(file: TFile): void {
    const previous = this.#indexed.get(file)?.cache ?? null;
    this.#forgetPath(file, file.path);
    this.#forgetContent(file);
    if (file.extension === 'md') this.trigger('deleted', file, previous);
  }

  /** Raises no `changed`. Guess: the note is in neither map of links until it has been resolved again. */
  #onRename(file: TFile, oldPath: string): void {
    this.#forgetPath(file, oldPath);
    this.#resolver.add(file);
    this.#namesThatCameOrWent.add(targetName(file.path));
    if (!canHoldLinks(file)) this.#forgetContent(file);
    else if (this.#indexed.has(file)) this.#toResolve.add(file);
    else this.#toParse.add(file);
  }

  #forgetPath(file: TFile, path: string): void {
    this.#resolver.remove(file, path);
    this.#namesThatCameOrWent.add(targetName(path));
    delete this.resolvedLinks[path];
    delete this.unresolvedLinks[path];
  }

  #forgetContent(file: TFile): void {
    for (const collection of [this.#indexed, this.#toParse, this.#toResolve]) collection.delete(file);
  }

  async #catchUp(): Promise<void> {
    if (this.#toParse.size + this.#toResolve.size + this.#namesThatCameOrWent.size === 0) return;
    while (this.#toParse.size > 0) {
      const batch = [...this.#toParse].slice(0, BATCH_SIZE);
      for (const file of batch) this.#toParse.delete(file);
      for (const [file, text] of await this.#vault.readMany(batch)) this.#parse(file, text);
      await nextTask();
    }
    const names = this.#namesThatCameOrWent;
    for (const [file, { linkpaths }] of names.size > 0 ? this.#indexed : []) {
      if (linkpaths.some((linkpath) => names.has(targetName(linkpath)))) this.#toResolve.add(file);
    }
    names.clear();
    for (const file of this.#toResolve) this.#resolve(file);
    this.trigger('resolved');
  }

  #parse(file: TFile, text: string): void {
    if (this.#vault.getFileByPath(file.path) !== file) return;
    const isNote = file.extension === 'md';
    const cache = isNote ? parseNote(text) : {};
    const linktexts = isNote ? linktextsOf(cache) : linktextsInCanvas(text);
    this.#indexed.set(file, { cache, linkpaths: linktexts.map(getLinkpath) });
    this.#toResolve.add(file);
    if (isNote && !this.#cachedInEarlierRun.delete(file)) this.trigger('changed', file, text, cache);
  }

  #resolve(file: TFile): void {
    this.#toResolve.delete(file);
    const [resolved, unresolved] = [new Map<string, number>(), new Map<string, number>()];
    for (const linkpath of this.#indexed.get(file)?.linkpaths ?? []) {
      const target = this.getFirstLinkpathDest(linkpath, file.path);
      if (target) countUp(resolved, target.path);
      else countUp(unresolved, withoutMd(linkpath));
    }
    this.resolvedLinks[file.path] = Object.fromEntries(resolved);
    this.unresolvedLinks[file.path] = Object.fromEntries(unresolved);
    this.trigger('resolve', file);
  }
}
