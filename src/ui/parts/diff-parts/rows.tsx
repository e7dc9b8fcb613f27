import { useMemo } from 'preact/hooks';
import { shorten } from '../../../core/base/text/inert';
import type { CollapsedRow, LineRow, PropertyRow, RowKind } from '../../../core/markdown/diff/rows';
import { useUi } from '../../ui-context';
import { Icon } from '../icon';
import { MarkedText, visible } from './marked-text';

const SIGNS = { removed: '−', added: '+', changed: '±' };
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)]) /;

export function Sign({ kind }: { kind: RowKind }) {
  const { t } = useUi();
  if (kind === 'same') return <span class="signoff-diff-sign" />;
  return (
    <span class="signoff-diff-sign" role="img" aria-label={t.diff.kinds[kind]}>
      {SIGNS[kind]}
    </span>
  );
}

/** Like the other rows, it is drawn once: showing more must not cost more for all that is shown already. */
export function Line({ row }: { row: LineRow }) {
  return useMemo(() => {
    const { kind, style, spans } = row;
    const start = spans[0]?.text ?? '';
    const shape =
      spans.length === 1 && start === ''
        ? 'blank'
        : style === 'text' && LIST_ITEM.test(start)
          ? 'item'
          : style;
    return (
      <div class={`signoff-diff-line is-${kind} is-${shape}`}>
        <Sign kind={kind} />
        <span class="signoff-diff-text" dir="auto">
          <MarkedText spans={spans} isProse={style !== 'code'} />
        </span>
      </div>
    );
  }, [row]);
}

export function Property({ row }: { row: PropertyRow }) {
  const { t } = useUi();
  return useMemo(() => {
    const { kind, key, isList, spans } = row;
    return (
      <div class={`signoff-diff-line is-${kind} is-property`}>
        <Sign kind={kind} />
        <span class="signoff-diff-key">{visible(key, t)}</span>
        <span class={`signoff-diff-text${isList ? ' is-list' : ''}`}>
          {isList ? (
            spans.map((span, at) => (
              <span key={at}>
                <MarkedText spans={[span]} isProse={false} />
              </span>
            ))
          ) : (
            <MarkedText spans={spans} isProse={false} />
          )}
        </span>
      </div>
    );
  }, [row, t]);
}

export function Collapsed({ row, onExpand }: { row: CollapsedRow; onExpand: (button: HTMLElement) => void }) {
  const { t } = useUi();
  const { kind, count, heading, expand } = row;
  const content = (
    <>
      {expand ? <Icon name="chevrons-up-down" /> : <span />}
      <span>{t.diff.collapsed[kind](count)}</span>
      {heading && <span class="signoff-diff-heading">{visible(shorten(heading, 120), t)}</span>}
    </>
  );
  const classes = `signoff-diff-collapsed is-${kind}`;
  return expand ? (
    <button
      type="button"
      class={`signoff-plain ${classes}`}
      onClick={(event) => onExpand(event.currentTarget)}
    >
      {content}
    </button>
  ) : (
    <div class={classes}>{content}</div>
  );
}
