import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { foldName } from '../../markdown/canonical/cells';
import { RISKS } from '../../vault/config/policy';
import { defineOperation } from '../../vault/operation';
import { gateFor } from './gate';

export const showGate = defineOperation({
  name: 'gate',
  access: 'read',
  input: z.object({ domains: z.optional(z.array(filledText)), risk: z.optional(z.enum(RISKS)) }),
  run: async (context, { domains = [], risk = 'high' }) => {
    const gate = await gateFor(context, { domains, risk });
    const known = new Set(gate.domains.flatMap(({ domain, known }) => (known ? foldName(domain) : [])));
    return { risk, ...gate, unknown: domains.filter((domain) => !known.has(foldName(domain))) };
  },
});
