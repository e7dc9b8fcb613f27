import type * as Api from 'obsidian';
import { Strict, type Modelled } from '../strict';
import type { TAbstractFile } from './files';
import type { Vault } from './vault';

export class FileManager extends Strict implements Modelled<Api.FileManager> {
  readonly #vault: Vault;

  constructor(vault: Vault) {
    super();
    this.#vault = vault;
  }

  /** Follows the user's preference, of which this is the harshest: to delete for good. */
  trashFile(file: TAbstractFile): Promise<void> {
    return this.#vault.removeForGood(file);
  }
}
