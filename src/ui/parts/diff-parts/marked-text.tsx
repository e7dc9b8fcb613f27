import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import { highlight, type HighlightedSpan } from '../../../core/markdown/diff/highlight';
import { revealInvisible } from '../../../core/markdown/diff/invisible';
import type { DiffSpan } from '../../../core/markdown/diff/rows';
import { characterStart } from '../../../core/markdown/diff/segments';
import type { Catalogue } from '../../../locales/catalogue';
import { useUi } from '../../ui-context';

/** A longer span is drawn in pieces, since laying out a line of a megabyte would freeze the app. */
const LONGEST_SPAN = 6000;
const AROUND_CHANGE = 300;

interface Props {
  readonly spans: readonly DiffSpan[];
  readonly isProse?: boolean;
}

/** Draws text with its removed and added words marked. It only ever makes text nodes of it. */
export function MarkedText({ spans, isProse = true }: Props) {
  const { t } = useUi();
  return (
    <>
      {highlight(spans, isProse).map((span, at) => {
        const content = span.text.length > LONGEST_SPAN ? <LongText span={span} /> : piecesOf(span, t);
        if (span.kind === 'same') return content;
        const Mark = span.kind === 'added' ? 'ins' : 'del';
        return (
          <Mark key={at} class={/^\s+$/.test(span.text) ? 'is-space' : undefined}>
            {content}
          </Mark>
        );
      })}
    </>
  );
}

function piecesOf({ pieces }: HighlightedSpan, t: Catalogue): ComponentChild {
  return pieces.map(({ text, highlight: name }, at) =>
    name ? (
      <span key={at} class={`signoff-diff-${name}`}>
        {visible(text, t)}
      </span>
    ) : (
      visible(text, t)
    ),
  );
}

/** Replaces characters that cannot be seen, or that would turn the text around, with their codes. */
export function visible(text: string, t: Catalogue): ComponentChild {
  return revealInvisible(text).map((part, at) =>
    typeof part === 'string' ? (
      part
    ) : (
      <span key={at} class="signoff-diff-invisible" title={t.diff.invisible(part.count)}>
        {part.codes}
      </span>
    ),
  );
}

function LongText({ span: { kind, text } }: { span: DiffSpan }) {
  const { t } = useUi();
  const [shown, setShown] = useState(kind === 'same' ? AROUND_CHANGE : LONGEST_SPAN / 2);
  const [from, to] = [characterStart(text, shown), characterStart(text, text.length - AROUND_CHANGE)];
  if (from >= to) return <>{visible(text, t)}</>;
  return (
    <>
      {visible(text.slice(0, from), t)}
      <button
        type="button"
        class="signoff-plain signoff-diff-rest"
        onClick={() => setShown(shown + 3 * LONGEST_SPAN)}
      >
        {t.diff.moreText(to - from)}
      </button>
      {visible(text.slice(to), t)}
    </>
  );
}
