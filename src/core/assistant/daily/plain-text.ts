import { oneLine } from '../../base/text/inert';
import { readHeading } from '../../markdown/blocks/headings';

export const LIST_ITEM = /^[\s>]*(?:[-*+]|\d+[.)])(?: +|$)(?:\[.\](?: +|$))?/;

/** A line of a note as it reads, without list mark, checkbox, block id, comments, emphasis or link syntax. */
export function plainText(line: string): string {
  return oneLine(
    line
      .slice(0, 2000)
      .replace(LIST_ITEM, '')
      .replace(/ \^[\w-]+\s*$|%%.*?%%|<!--.*?-->/g, '')
      .replace(/!?\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g, '$1')
      .replace(/\\([!-/:-@[-`{-~])|\*\*|==|~~|`|\*(?=\S)([^*]*[^\s*\\])\*/g, '$1$2')
      .replace(/!?\[\[(?:[^[\]|]*\||[^[\]|#]*\/)?([^[\]]*)\]\]/g, (_, name: string) =>
        name.replace(/#\^.*/, '').replace(/#/g, ' '),
      ),
  );
}

/** The project name on a line that is all bold or a heading. */
export function labelIn(line: string): string | undefined {
  return /^\*\*(.+)\*\*:?\s*$/.exec(line)?.[1] ?? (readHeading(line)?.title || undefined);
}
