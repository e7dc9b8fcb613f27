import * as z from 'zod/mini';
import { isPausedFor } from '../control/pause';
import { mapRightsAt } from '../control/rights';
import { routeOf } from '../control/write-rule';
import { SignoffError } from '../errors';
import { defineOperation } from '../operation';
import { hashOf } from '../undo/reverse';
import { filledText } from '../validation';
import { destinationOf } from './destination';
import { MODES } from './request';
import { whyProposed } from './verdict';

/** Says beforehand what `writeNote` would do. */
export const explainRoute = defineOperation({
  name: 'route.explain',
  access: 'read',
  input: z.object({ target: filledText }),
  run: async (context, { target }) => {
    const { control, files, caller, t } = context;
    if (control.problem) throw new SignoffError('invalid-input', control.problem.message);
    const { path, rights } = await destinationOf(context, target);
    const text = rights.write === 'none' ? null : await files.read(path);
    const isPaused = isPausedFor(context);
    const outcomeOf = (mode: (typeof MODES)[number]) =>
      rights.write === 'none' || isPaused
        ? 'refused'
        : whyProposed(rights, {
              mode,
              exists: mode === 'edit' || mode === 'property' || (mode !== 'create' && text !== null),
              hasBase: true,
            })
          ? 'proposed'
          : 'written';
    return {
      path,
      route: routeOf(context, path)?.name ?? null,
      write: mapRightsAt(context, path).write,
      agent: caller,
      outcomes: Object.fromEntries(MODES.map((mode) => [mode, outcomeOf(mode)])),
      reason: isPaused ? t.control.paused(control.pause?.reason) : rights.reason(t),
      hash: hashOf(text) ?? null,
    };
  },
});
