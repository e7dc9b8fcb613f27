import type * as Api from 'obsidian';
import { nameOf } from '../paths';

export abstract class TAbstractFile implements Api.TAbstractFile {
  parent: TFolder | null = null;

  constructor(
    public vault: Api.Vault,
    public path: string,
  ) {}

  get name(): string {
    return nameOf(this.path);
  }
}

export class TFile extends TAbstractFile implements Api.TFile {
  stat: Api.FileStats = { ctime: 0, mtime: 0, size: 0 };

  get basename(): string {
    return this.name.replace(/\.[^.]*$/, '');
  }

  get extension(): string {
    return this.name.slice(this.basename.length + 1).toLowerCase();
  }
}

export class TFolder extends TAbstractFile implements Api.TFolder {
  children: TAbstractFile[] = [];

  isRoot(): boolean {
    return this.path === '/';
  }
}

/** A file or folder with all that is under it, parents first. The app promises no order, so this is not sorted. */
export function withDescendants(file: TAbstractFile): TAbstractFile[] {
  return file instanceof TFolder ? [file, ...[...file.children].reverse().flatMap(withDescendants)] : [file];
}
