import { Platform, type App, type FileSystemAdapter } from 'obsidian';
import {
  schedulerHostOf,
  type NodeParts,
  type SchedulerHost,
} from '../core/monitoring/schedules/import/scheduler-host';

/** What the desktop app adds to its window. */
interface WithNode {
  require(this: void, name: string): unknown;
  process: Pick<NodeParts, 'env'>;
}

/**
 * Gives read-only access to this computer's files. It is the plugin's only use of Node, which is loaded on use since a
 * phone has none.
 */
export function desktopHost({ vault: { adapter } }: App): SchedulerHost | undefined {
  if (!Platform.isDesktop) return undefined;
  const node = window as unknown as WithNode;
  const parts = {
    fs: node.require('node:fs/promises'),
    os: node.require('node:os'),
    path: node.require('node:path'),
    env: node.process.env,
  } as NodeParts;
  return schedulerHostOf(
    parts,
    'getBasePath' in adapter ? (adapter as FileSystemAdapter).getBasePath() : undefined,
  );
}
