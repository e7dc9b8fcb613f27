import type * as Api from 'obsidian';
import type { Modelled } from '../strict';
import type { TFile } from '../vault/files';
import { ItemView } from './view';

export abstract class TextFileView extends ItemView implements Modelled<Api.TextFileView> {
  file: TFile | null = null;
  data = '';

  abstract getViewData(): string;
}
