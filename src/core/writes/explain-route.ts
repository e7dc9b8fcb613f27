import * as z from 'zod/mini';
import { SignoffError } from '../base/errors';
import { hashOf } from '../base/hash';
import { filledText } from '../base/validation';
import { isPausedFor, mapRightsAt, routeOf } from '../vault/config/rights';
import { defineOperation } from '../vault/operation';
import { needsApproval } from './check-write';
import { existingOrNew } from './meant-note';
import { EDIT_MODES } from './request';

/** Says beforehand what `writeNote` would do. */
export const explainRoute = defineOperation({
  name: 'route.explain',
  access: 'read',
  isVerbatim: true,
  input: z.object({ target: filledText }),
  run: async (context, { target }) => {
    const { control, files, caller, t } = context;
    if (control.problem) throw new SignoffError('invalid-input', control.problem.message);
    const { path, rights } = await existingOrNew(context, target);
    const text = rights.write === 'none' ? null : await files.read(path);
    const isPaused = isPausedFor(context);
    const outcomeOf = (mode: (typeof EDIT_MODES)[number]) =>
      rights.write === 'none' || isPaused
        ? 'refused'
        : needsApproval(
              rights,
              mode,
              mode === 'edit' || mode === 'property' || (mode !== 'create' && text !== null),
            )
          ? 'proposed'
          : 'written';
    return {
      path,
      route: routeOf(context, path)?.name ?? null,
      write: mapRightsAt(context, path).write,
      agent: caller,
      outcomes: Object.fromEntries(EDIT_MODES.map((mode) => [mode, outcomeOf(mode)])),
      reason: isPaused ? t.control.paused(control.pause?.reason) : rights.reason(t),
      hash: hashOf(text) ?? null,
    };
  },
});
