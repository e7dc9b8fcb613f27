import moment from 'moment';
import { basename } from 'node:path';
import { randomId } from '../../src/core/base/vault/random-id';
import { dayNamesWith } from '../../src/core/vault/day-names';
import type { Ports } from '../../src/core/vault/ports';
import { readDeviceId } from './device-id';
import { nodeFiles } from './node-files';
import { startIndex } from './note-index';
import { scanInParallel } from './scan-in-parallel';
import { tuneEngineForOnePass } from './tune-engine';
import { walkStored } from './walk';

export function nodePorts(root: string, environment: NodeJS.ProcessEnv): Ports {
  let device: string | undefined;
  return {
    vaultName: basename(root),
    files: nodeFiles(root),
    clock: { now: () => new Date() },
    ids: { next: randomId, device: () => (device ??= readDeviceId(environment)) },
    // The build loads moment when it is first named, and most calls never need it.
    dayNames: dayNamesWith((...args) => moment(...args)),
    index: async (progress) => {
      tuneEngineForOnePass();
      return startIndex(walkStored(root, ''), scanInParallel)(progress);
    },
  };
}
