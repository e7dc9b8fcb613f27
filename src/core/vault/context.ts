import type { Catalogue } from '../../locales/catalogue';
import type { Caller } from '../base/caller';
import type { ControlPlane } from './config/control-plane';
import type { Ports } from './ports';

/** One caller at one vault. */
export interface Session extends Ports {
  readonly caller: Caller;
  readonly t: Catalogue;
  /** Whether old records are tidied up in passing. Not in a hook, which must be quick, nor on a phone. */
  readonly tidies?: boolean;
}

export interface Context extends Session {
  readonly control: ControlPlane;
  /** Set while the person is the caller only by this agent's word. */
  readonly relayedBy?: string;
  /** Set while an agent only reads, in a vault with exclusions. What is loaded then may lack the private parts. */
  readonly withholds?: boolean;
}
