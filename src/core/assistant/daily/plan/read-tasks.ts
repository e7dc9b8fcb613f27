import * as z from 'zod/mini';
import type { Context } from '../../../vault/context';
import { hourAndMinute } from '../clock-time';
import { asData, idsByName, type PlanItem } from './item';
import { anyId, apiFlag, badInput, pagingRemarks, readMember, readPages, someText } from './pages';
import { readTime } from './read-time';

export const OVERDUE = 'overdue since';

const NO_PRIORITY = 4;
const PRIORITY_WORDS = ['urgent', 'high', 'medium'];

const dueDate = z.nullish(
  z.union([z.string(), z.object({ date: z.string(), datetime: someText, timezone: someText })]),
);

/**
 * A task from Todoist's API v1 or REST v2, with raw or SDK field names, or in the plain format, which has a `title`.
 */
const taskSchema = z.object({
  id: z.nullish(anyId),
  title: someText,
  content: someText,
  priority: z.nullish(z.union([z.number(), z.string()])),
  project: z.nullish(
    z.union([
      z.string(),
      z.pipe(
        z.object({ name: z.string() }),
        z.transform(({ name }) => name),
      ),
    ]),
  ),
  project_id: z.nullish(anyId),
  projectId: z.nullish(anyId),
  due: dueDate,
  deadline: dueDate,
  done: apiFlag,
  checked: apiFlag,
  is_completed: apiFlag,
  isCompleted: apiFlag,
  cancelled: apiFlag,
  is_deleted: apiFlag,
  isDeleted: apiFlag,
});
type Task = z.output<typeof taskSchema>;

const projectSchema = z.object({ id: anyId, name: z.string() });

/** Reads tasks, grouped by project and with the most urgent first in each. */
export function readTasks(context: Context, day: string, text: string, projectsText?: string) {
  const pages = readPages('tasks', text);
  const projects = [
    // Todoist's sync response includes the projects.
    ...pages.flatMap(({ envelope }): unknown[] =>
      Array.isArray(envelope.projects) ? envelope.projects : [],
    ),
    ...(projectsText === undefined
      ? []
      : readPages('projects', projectsText).flatMap(({ members }) => members)),
  ].map((member, at) => readMember('projects', projectSchema, member, at));
  const idFor = idsByName();

  const tasks = pages
    .flatMap(({ members }) => members)
    .map((member, at) => {
      const task = readMember(
        'tasks',
        taskSchema,
        typeof member === 'string' ? { title: member } : member,
        at,
      );
      const where = `tasks, item ${at + 1}`;
      const title = asData(task.content ?? task.title ?? '');
      if (!title) throw badInput(where, 'A task needs a "title", or Todoist\'s "content".');
      const projectId = task.project_id ?? task.projectId;
      const group =
        asData(task.project ?? projects.find(({ id }) => id === projectId)?.name ?? '') || undefined;
      const priority = priorityOf(task);
      const due = dueOf(context, where, day, task);
      const dueDay = due?.slice(0, 10) ?? day;
      const slot = dueDay === day ? hourAndMinute(due ?? '') : '';
      const item: PlanItem = {
        id: task.id ?? idFor(`${group ?? ''}/${title}`),
        title,
        slot,
        group,
        off: endOf(task) ?? (dueDay > day ? `Moved to ${dueDay}` : undefined),
        details: [
          priority < NO_PRIORITY ? `p${priority}` : '',
          slot,
          dueDay < day ? `${OVERDUE} ${dueDay}` : '',
        ],
      };
      return { item, priority, isUnnamed: !group && Boolean(projectId) };
    });

  const groups = [...new Set([undefined, ...tasks.map(({ item }) => item.group)])];
  tasks.sort(
    (a, b) => groups.indexOf(a.item.group) - groups.indexOf(b.item.group) || a.priority - b.priority,
  );
  const unnamed = tasks.some(({ isUnnamed }) => isUnnamed)
    ? ['Todoist names a project only by its id. To group the tasks, also give its list of projects.']
    : [];
  return { items: tasks.map(({ item }) => item), remarks: [...pagingRemarks('tasks', pages), ...unnamed] };
}

/** 1 is the highest, as Todoist's apps show it. Its API counts the other way round. */
function priorityOf({ priority, content }: Task): number {
  const word = String(priority).toLowerCase();
  if (PRIORITY_WORDS.includes(word)) return PRIORITY_WORDS.indexOf(word) + 1;
  const level = Number(/^p?([1-4])$/.exec(word)?.[1]);
  if (!level) return NO_PRIORITY;
  return content && typeof priority === 'number' ? 5 - level : level;
}

/** The earlier of a task's due date and its deadline. */
function dueOf(context: Context, where: string, day: string, { due, deadline }: Task): string | undefined {
  const [planned, latest] = [due, deadline].map((each) => {
    if (!each) return undefined;
    return typeof each === 'string'
      ? readTime(context, where, day, each)
      : readTime(context, where, day, each.datetime ?? each.date, each.timezone);
  });
  return planned && (!latest || planned.slice(0, 10) <= latest) ? planned : latest;
}

function endOf(task: Task): string | undefined {
  if ([task.cancelled, task.is_deleted, task.isDeleted].some(Boolean)) return 'Cancelled';
  return [task.done, task.checked, task.is_completed, task.isCompleted].some(Boolean) ? 'Done' : undefined;
}
