import { DAY, MINUTE } from '../../base/time-units';
import type { Replica } from '../../vault/replica';
import { ABSENT, type Change, type Effect, type Evidence } from '../change';
import type { Alias, FileRow, Pack, Part, Settings } from './format';

/** A hook logs a write only after it was made, by when the plugin may have seen it. */
const SAME_CHANGE_WITHIN_MS = MINUTE;

/** A version that is not in a pack yet. */
export interface LooseCopy {
  readonly path: string;
  readonly at: number;
  readonly bytes: Uint8Array;
}

/** One replica's history in memory. Whatever is learnt goes through `record`, and reaches the disk with `saveHistory`. */
export class History {
  /** Every file and folder as it was last seen. */
  readonly files = new Map<string, FileRow>();
  /** The oldest first. */
  readonly changes: Change[] = [];
  readonly packs = new Map<string, Pack>();
  readonly loose = new Map<string, LooseCopy>();
  readonly effects = new Map<string, Effect>();
  readonly aliases = new Map<string, Alias>();
  readonly awaited = new Map<string, string>();
  readonly evidence: Evidence[] = [];
  /** What the clock read each time that something was saved. */
  readonly times: number[] = [];
  settings: Settings = {};

  /** The names of the index files that have been read or written, and the highest serial number among them. */
  readonly indexes = new Set<string>();
  serial = 0;
  /** The names of the journals that have been taken in. They are removed once that is saved. */
  readonly journals = new Set<string>();
  /** The names of the files that are damaged or missing. */
  readonly damaged = new Set<string>();
  /** The names of the files that a checkpoint has replaced, but that are still there. */
  readonly leftovers = new Set<string>();
  readonly unsaved: Part[] = [];
  /** Grows whenever the change sets may have changed. */
  revision = 0;

  private readonly byPath = new Map<string, Change[]>();
  private readonly byId = new Map<string, Change>();
  private packsByHash?: Map<string, Pack>;
  private latestTime = 0;
  /** The changes of an earlier checkpoint that the one being read has not named yet. */
  private unmatched = new Set<Change>();

  constructor(public replica: Replica) {}

  hashAt(path: string): string {
    return this.files.get(path)?.[1] ?? ABSENT;
  }

  /** The oldest first. */
  changesTo(path: string): readonly Change[] {
    return this.byPath.get(path) ?? [];
  }

  /** Also finds a change by the id that another program gave it. */
  change(id: string): Change | undefined {
    return this.byId.get(id);
  }

  hasCopy(hash: string): boolean {
    return this.loose.has(hash) || this.packOf(hash) !== undefined;
  }

  packOf(hash: string): Pack | undefined {
    if (!this.packsByHash) {
      this.packsByHash = new Map();
      for (const pack of this.packs.values()) this.addCopiesOf(pack);
    }
    return this.packsByHash.get(hash);
  }

  keep(hash: string, copy: LooseCopy): void {
    if (!this.hasCopy(hash)) this.loose.set(hash, copy);
  }

  /** Stops promising the copies of a damaged pack. */
  losePack(name: string): void {
    this.damaged.add(name);
    this.record({ lostPacks: [name] });
  }

  record(part: Part): void {
    const filled = Object.entries(part).filter(([, value]) => !Array.isArray(value) || value.length > 0);
    if (filled.length === 0) return;
    this.unsaved.push(part);
    this.apply(part);
  }

  apply(part: Part): void {
    for (const name of Object.keys(part) as (keyof Part)[]) this.applyMember({ [name]: part[name] });
  }

  private applyMember(part: Part): void {
    const { header, packs, lostPacks, past, writes, changes, files, stamps, marks, settings } = part;
    if (header?.replaces) {
      this.files.clear();
      this.unmatched = new Set(this.changes);
    }
    for (const time of header?.times ?? []) {
      this.times.push(time);
      this.latestTime = Math.max(this.latestTime, time);
    }
    for (const pack of packs ?? []) {
      this.packs.set(pack.name, pack);
      this.addCopiesOf(pack);
    }
    for (const name of lostPacks ?? []) if (this.packs.delete(name)) this.packsByHash = undefined;
    for (const change of past ?? []) this.addPast(change);
    for (const change of writes ?? []) this.add(change, true);
    for (const change of changes ?? []) this.add(change, false);
    for (const row of files ?? []) this.setFile(row);
    for (const row of stamps ?? []) if (this.hashAt(row[0]) === row[1]) this.setFile(row);
    for (const [id, more] of marks ?? []) Object.assign(this.byId.get(id) ?? {}, more);
    for (const [key, effect] of part.effects ?? []) this.effects.set(key, effect);
    for (const item of part.evidence ?? []) this.evidence.push(item);
    for (const alias of part.aliases ?? []) this.aliases.set(alias[0], alias);
    for (const [path, hash] of part.awaited ?? [])
      if (hash === '') this.awaited.delete(path);
      else this.awaited.set(path, hash);
    if (settings) this.settings = { ...this.settings, ...settings };
    if (past ?? writes ?? changes ?? marks ?? lostPacks ?? part.evidence) this.revision++;
  }

  /** Two checkpoints that were written at once may each have the same change, under the id that its own program gave it. */
  private addPast(change: Change): void {
    const isSame = (each: Change) =>
      this.unmatched.has(each) &&
      each.before === change.before &&
      each.after === change.after &&
      Math.abs(each.seenAt - change.seenAt) < SAME_CHANGE_WITHIN_MS;
    const known =
      this.byId.get(change.id) ?? (this.unmatched.size > 0 && this.changesTo(change.path).find(isSame));
    if (!known) return this.insert(change);
    this.unmatched.delete(known);
    this.byId.set(change.id, known);
    known.actor ??= change.actor;
  }

  /**
   * Adds a change so that each version follows the one before, and none appears twice. The plugin and the command share
   * no lock, so both may have recorded it, or one may have missed a version in between.
   */
  private add(given: Change, isBeforeCertain: boolean): void {
    const change = given.seenAt < this.latestTime - DAY ? { ...given, keptFrom: this.latestTime } : given;
    const { id, path, before, after } = change;
    if (this.byId.has(id)) return;
    const known = this.files.has(path) || this.settings.isComplete ? this.hashAt(path) : before;
    if (known !== before && this.joinRecorded(change, isBeforeCertain)) return;
    if (known === after) return;
    if (known !== before && isBeforeCertain) this.insert(gapBefore(change, known));
    this.insert({ ...change, before: isBeforeCertain ? before : known });
    this.setFile([path, after]);
  }

  /** Returns false unless what is recorded already covers the change. */
  private joinRecorded(change: Change, isBeforeCertain: boolean): boolean {
    const recent = this.changesTo(change.path).filter(
      ({ seenAt }) => seenAt >= change.at - SAME_CHANGE_WITHIN_MS,
    );
    const start = recent.map(({ before }) => before).lastIndexOf(change.before);
    const end = recent.findIndex(({ after }, at) => at >= start && after === change.after);
    const [first, last] = [recent[start], recent[end]];
    for (const each of recent) if (change.via?.includes(each.after.slice(0, 8))) each.actor ??= change.actor;
    if (last) {
      if (!first && isBeforeCertain) this.split(last, gapBefore(change, last.before));
      for (const each of recent.slice(first ? start : end, end + 1)) each.actor ??= change.actor;
      this.byId.set(change.id, last);
    } else if (first && first.seenAt >= change.at) this.split(first, change);
    else return false;
    return true;
  }

  private split(recorded: Change, firstPart: Change): void {
    recorded.before = firstPart.after;
    this.insert(firstPart, recorded);
  }

  private insert(given: Change, next?: Change): void {
    // It is copied, because marks change it while the part that brought it may still wait to be saved.
    const change = { ...given };
    let ofPath = this.byPath.get(change.path);
    if (!ofPath) this.byPath.set(change.path, (ofPath = []));
    for (const list of [this.changes, ofPath])
      list.splice(next ? list.lastIndexOf(next) : list.length, 0, change);
    this.byId.set(change.id, change);
  }

  private setFile(row: FileRow): void {
    if (row[1] === ABSENT) this.files.delete(row[0]);
    else this.files.set(row[0], row);
  }

  private addCopiesOf(pack: Pack): void {
    const { copies } = pack;
    for (let at = 0; this.packsByHash && at < copies.length; at = copies.indexOf(' ', at) + 1 || Infinity)
      this.packsByHash.set(copies.slice(at, at + 16), pack);
  }
}

/** The change that nobody recorded, which led from the known version to the one that a write found. */
function gapBefore({ id, path, before, at, seenAt, keptFrom, isOwn }: Change, known: string): Change {
  return {
    id: id.slice(3) + id.slice(0, 3),
    path,
    before: known,
    after: before,
    at,
    seenAt,
    keptFrom,
    isOwn,
  };
}
