import { hermesMemoryOn, type HermesMemory } from '../../src/core/assistant/memory/hermes-memory';
import { schedulersMachine } from './schedulers/this-machine';

/** The memory of the Hermes on this computer: in `home`, else where the environment says. */
export function hermesMemory(env: NodeJS.ProcessEnv, home?: string): HermesMemory {
  return () => hermesMemoryOn(schedulersMachine('', env), home)();
}
