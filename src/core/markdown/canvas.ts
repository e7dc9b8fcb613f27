import { en } from '../../locales/en';
import { causeOf } from '../base/errors';
import { isObject } from '../base/json';
import { extensionOf } from '../base/paths';
import { bomLengthOf } from '../base/text/lines';
import type { Damage } from './note-index';

/** A node's field that can refer to a file: `text` holds Markdown, the others a vault path. */
export interface CanvasField {
  /** The node's index in `nodes`. */
  readonly node: number;
  readonly name: 'file' | 'background' | 'text';
  readonly value: string;
}

const FIELD_BY_NODE_TYPE = new Map<unknown, CanvasField['name']>([
  ['file', 'file'],
  ['group', 'background'],
  ['text', 'text'],
]);

export function isCanvas(path: string): boolean {
  return extensionOf(path) === 'canvas';
}

/** Reads JSON Canvas 1.0. An empty file is a canvas on which nothing has been drawn yet. */
export function readCanvas(text: string): { fields: CanvasField[]; damage?: Damage } {
  let canvas: unknown;
  try {
    canvas = text.trim() === '' ? {} : JSON.parse(text.slice(bomLengthOf(text)));
  } catch (error) {
    return damaged(causeOf(error));
  }
  const nodes = isObject(canvas) ? (canvas.nodes ?? []) : undefined;
  return Array.isArray(nodes) ? { fields: nodes.flatMap(fieldsOf) } : damaged(en.notes.notACanvas);
}

function fieldsOf(node: unknown, index: number): CanvasField[] {
  if (!isObject(node)) return [];
  const name = FIELD_BY_NODE_TYPE.get(node.type);
  const value = name && node[name];
  return name && typeof value === 'string' && value !== '' ? [{ node: index, name, value }] : [];
}

function damaged(cause: string): { fields: CanvasField[]; damage: Damage } {
  return { fields: [], damage: { part: 'canvas', cause: cause.replace(/\s+/g, ' ') } };
}
