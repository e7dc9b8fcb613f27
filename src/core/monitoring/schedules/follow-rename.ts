import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { titleOf } from '../../base/paths';
import { filledText } from '../../base/validation';
import { readProperties } from '../../markdown/properties/read-properties';
import { textsOfProperty } from '../../vault/config/instructions';
import { routeNamed } from '../../vault/config/route';
import { defineOperation } from '../../vault/operation';
import { editLogged } from '../../writes/commit';
import { movedPath, type Rename } from '../../writes/config/follow-rename';
import { loadSchedules } from './load-schedules';
import { idOfName, type Schedule } from './schedule';
import { withProperties } from './schedule-note';
import { withoutBlankStart, withUsualNames } from './typed-note';

/** A quick test that spares `followRenameInSchedules` for the many files that no schedule names. */
export function isNamedBySchedule(
  { path, writes, expects }: Pick<Schedule, 'path' | 'writes' | 'expects'>,
  rename: Rename,
): boolean {
  return [path, ...writes, ...expects].some((target) => movedTarget(target, rename) !== target);
}

/**
 * Points `writes` and `expects` to a renamed folder or note. A schedule that is known by its note's title keeps its id,
 * and with it its runs, when that note is renamed.
 */
export const followRenameInSchedules = defineOperation({
  name: 'schedule.follow-rename',
  access: 'decide',
  input: z.object({ from: filledText, to: filledText }),
  run: async (context, rename) => {
    // A route's name follows with its route, and Obsidian updates a link by itself.
    const moved = (target: string) =>
      target.startsWith('[[') || routeNamed(context.control.routes, target.split(':')[0] ?? '')
        ? target
        : movedTarget(target, rename);
    const oldId = idOfName(titleOf(rename.from));
    for (const { id, path } of (await loadSchedules(context)).schedules) {
      const edit = (text: string) => {
        const has = withUsualNames(readProperties(withoutBlankStart(text)).properties);
        const [writes, expects] = [has.writes, has.expects].map((value) => {
          const targets = textsOfProperty(value) ?? [];
          return targets.some((each) => moved(each) !== each) ? targets.map(moved) : undefined;
        });
        const losesId = path === rename.to && !has.signoff_id && id !== oldId;
        const changes = { writes, expects, signoff_id: losesId ? oldId : undefined };
        return (writes ?? expects ?? changes.signoff_id) ? withProperties(text, changes, path) : text;
      };
      const text = (await context.files.read(path)) ?? '';
      const summary: Phrase = (t) => t.control.rulesFollowed(rename.from, rename.to);
      if (edit(text) !== text) await editLogged(context, path, edit, { action: 'route.repoint', summary });
    }
  },
});

/** A note may be named without its extension. */
function movedTarget(target: string, rename: Rename): string {
  const asNote = movedPath(`${target}.md`, rename);
  return asNote === `${target}.md` ? movedPath(target, rename) : asNote.replace(/\.md$/, '');
}
