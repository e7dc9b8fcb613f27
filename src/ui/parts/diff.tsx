import { useMemo, useState } from 'preact/hooks';
import { diffView, type DiffLine } from '../../core/base/patch/diff-view';
import type { Patch } from '../../core/base/patch/patch';
import { useUi } from '../ui-context';

const PAGE = 300;
const SIGNS = { context: '', removed: '−', added: '+' };

export function Diff({ patch }: { patch: Patch }) {
  const { t } = useUi();
  const [shown, setShown] = useState(PAGE);
  const rows = useMemo(() => diffView(patch).flatMap(({ line, lines }) => [line, ...lines]), [patch]);
  const hidden = rows.length - shown;
  if (rows.length === 0) return null;
  return (
    <div class="signoff-diff">
      {rows.slice(0, shown).map((row, at) =>
        typeof row === 'number' ? (
          <div key={at} class="signoff-diff-place">
            {t.proposals.line(row)}
          </div>
        ) : (
          <Line key={at} line={row} />
        ),
      )}
      {hidden > 0 && (
        <button type="button" class="signoff-plain signoff-more" onClick={() => setShown(shown + PAGE)}>
          {t.dashboard.showMore(Math.min(hidden, PAGE), hidden)}
        </button>
      )}
    </div>
  );
}

function Line({ line: { kind, words } }: { line: DiffLine }) {
  const { t } = useUi();
  const Changed = kind === 'added' ? 'ins' : 'del';
  return (
    <div class={`signoff-diff-line is-${kind}`}>
      {kind === 'context' ? (
        <span />
      ) : (
        <span role="img" aria-label={t.proposals.kinds[kind]}>
          {SIGNS[kind]}
        </span>
      )}
      <span>
        {words.map(({ text, isChanged }, at) => (isChanged ? <Changed key={at}>{text}</Changed> : text))}
      </span>
    </div>
  );
}

export function LineCounts({ added, removed }: { added: number; removed: number }) {
  const { t } = useUi();
  if (added + removed === 0) return null;
  return (
    <span class="signoff-line-counts" role="img" aria-label={t.proposals.counts(added, removed)}>
      {added > 0 && <span class="is-added">+{added}</span>}
      {removed > 0 && <span class="is-removed">−{removed}</span>}
    </span>
  );
}
