import { bomLengthOf } from '../../base/text/lines';
import type { Damage, Properties } from '../note-index';
import { readFullYaml } from './full-yaml';
import { findPropertiesBlock } from './properties-block';
import { readSimpleYaml } from './simple-yaml';

export interface PropertiesReading {
  /** Damaged properties read as empty, as they do in Obsidian. */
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

/** Reads the YAML between the fences, by the fast reader if it can and by the `yaml` package otherwise. */
export function readYaml(source: string): Omit<PropertiesReading, 'bodyStart'> {
  const properties = readSimpleYaml(source);
  return properties ? { properties } : readFullYaml(source);
}

/**
 * Forces a copy. V8 keeps a whole string alive for any slice of it, so the index would otherwise retain every note's
 * text.
 */
function copyOf(slice: string): string {
  return ` ${slice}`.slice(1);
}
