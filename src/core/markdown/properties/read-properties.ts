import { bomLengthOf } from '../../base/text/lines';
import type { Damage, Properties } from '../note-index';
import { readFullYaml } from './full-yaml';
import { findPropertiesBlock } from './properties-block';
import { readSimpleYaml } from './simple-yaml';

export interface PropertiesReading {
  /** Empty when they are damaged, as in Obsidian. */
  readonly properties: Properties;
  /** The offset after the closing fence's line, or after the BOM when there are no properties. */
  readonly bodyStart: number;
  readonly damage?: Damage;
}

/** Reads YAML 1.2, as Obsidian does: dates stay strings, and `yes` is no boolean. */
export function readProperties(text: string): PropertiesReading {
  const block = findPropertiesBlock(text);
  if (!block) return { properties: {}, bodyStart: bomLengthOf(text) };
  return { ...readYaml(copyOf(block.source)), bodyStart: block.bodyStart };
}

/** `source` is what stands between the fences. */
export function readYaml(source: string): Omit<PropertiesReading, 'bodyStart'> {
  const properties = readSimpleYaml(source);
  return properties ? { properties } : readFullYaml(source);
}

/** V8 keeps a whole string alive for any slice of it, and the index keeps every note's values. */
function copyOf(slice: string): string {
  return ` ${slice}`.slice(1);
}
