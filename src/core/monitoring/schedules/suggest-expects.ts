import { comparablePath, isMarkdown, parentOf } from '../../base/paths';
import { escapeRegExp } from '../../base/text/patterns';
import { routeOf } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import type { Run } from './runs/run';
import type { ScheduleStatus } from './status/schedule-status';

const RUNS_COMPARED = { fewest: 2, most: 10 };
const MOST_OFFERED = 3;

const WRITES =
  /\b(?:write|append|add|update|save|create|put|record|file|tidy|insert|fill)\b|写|更新|追加|保存|记录到|添加|整理|生成|ghi (?!chú)|viết|cập nhật|thêm|lưu|tạo/i;
const FORBIDS = /\b(?:not|never|don['’]t)\b|不要|不得|别|禁止|không|đừng/i;
const DAILY_NOTE = /daily note|today['’]s note|日记|每日笔记|今日笔记|ghi chú (?:hằng|hàng) ngày|nhật ký/i;
const NAMED_NOTE = /\[\[([^\]|#]+)|[`"“]([^`"”]+\.md)[`"”]|([^\s`"“'(（:：，]+\.md)/g;
const PLACEHOLDER = /YYYY|\d{4}-\d\d|[{<$*%]/;

/**
 * Offers an `expects` for a schedule that has none: what each of its last working runs changed, or else what its prompt
 * tells it to write.
 */
export function suggestExpects(context: Context, { schedule, timeline }: ScheduleStatus): string[] {
  if (schedule.expects.length > 0 || schedule.expectsNothing) return [];
  const worked = timeline
    .flatMap(({ run }) => (run && run.outcome !== 'failed' ? [pathsOf(run)] : []))
    .filter((paths) => paths.length > 0)
    .slice(-RUNS_COMPARED.most);
  const learnt = worked.length >= RUNS_COMPARED.fewest ? commonTo(context, worked) : [];
  return (learnt.length > 0 ? learnt : namedIn(context, schedule.prompt)).slice(0, MOST_OFFERED);
}

function pathsOf({ writes, unlogged }: Run): string[] {
  return [...writes, ...unlogged.map(({ path }) => path)];
}

/** A job that writes a new note each time has only their folder in common. */
function commonTo(context: Context, runs: readonly (readonly string[])[]): string[] {
  const shared = (targetOf: (path: string) => string) => {
    const [first = [], ...rest] = runs.map((paths) => paths.map(targetOf));
    return [...new Set(first)].filter((target) => target && rest.every((each) => each.includes(target)));
  };
  const notes = shared((path) => (routeOf(context, path)?.name === 'daily' ? 'daily' : path));
  return notes.length > 0 ? notes : shared(parentOf);
}

function namedIn(context: Context, prompt: string): string[] {
  const targets = prompt.split(/[.;!]\s|[\n。；]/).flatMap((sentence) => {
    const order = FORBIDS.test(sentence) ? '' : sentence.slice(WRITES.exec(sentence)?.index ?? Infinity);
    const notes = [...withPathsQuoted(context, order).matchAll(NAMED_NOTE)].flatMap(
      ([, link, quoted, bare]) =>
        link ? `${link.trim().replace(/\.md$/, '')}.md` : targetOfFile(context, quoted ?? bare ?? ''),
    );
    return [...(DAILY_NOTE.test(order) ? ['daily'] : []), ...notes];
  });
  return [...new Set(targets)];
}

/** Without quotes, only a route's folder shows where a path with spaces begins. */
function withPathsQuoted({ control }: Context, sentence: string): string {
  const folders = control.routes.flatMap(({ path }) => (path && !isMarkdown(path) ? escapeRegExp(path) : []));
  if (folders.length === 0) return sentence;
  const path = String.raw`(?:${folders.join('|')})/(?:[^\s\x60"”,，]+ ){0,4}?[^\s\x60"”,，]+\.md`;
  return sentence.replace(new RegExp(String.raw`(^|[\s(（:：，\p{Script=Han}])(${path})`, 'giu'), '$1`$2`');
}

/** Keeps a file only if it lies in a folder that the route map knows, since a prompt names files of other places too. */
function targetOfFile(context: Context, written: string): string[] {
  const parts = written.split(/[\\/]/);
  const inVault = parts.slice(parts.map(comparablePath).lastIndexOf(comparablePath(context.vaultName)) + 1);
  const varying = inVault.findIndex((part) => PLACEHOLDER.test(part));
  const path = inVault.slice(0, varying < 0 ? undefined : varying).join('/');
  const isFull = inVault.length < parts.length;
  const route = routeOf(context, isMarkdown(path) ? path : `${path}/note.md`);
  if (!path || /^[~/.]/.test(path) || (!isFull && !route)) return [];
  return [route?.name === 'daily' ? 'daily' : path];
}
