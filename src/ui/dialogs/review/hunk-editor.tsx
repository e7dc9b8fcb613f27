import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { hunkText, withHunkText, type Hunk, type Patch } from '../../../core/base/patch/patch';
import { Diff } from '../../parts/diff';
import { useUi } from '../../ui-context';
import { Field } from '../dialog';

/** Shows a text box for each changed place. One box for the whole note would bury them on a phone. */
export function HunkEditor({ patch, onChange }: { patch: Patch; onChange: (patch: Patch) => void }) {
  const { t } = useUi();
  const [texts, setTexts] = useState(() => patch.hunks.map(hunkText));
  const firstBox = useRef<HTMLTextAreaElement>(null);
  // Outside a text box, the first letter typed could be the key that approves.
  useLayoutEffect(() => firstBox.current?.focus(), []);
  const type = (at: number, text: string) => {
    setTexts(texts.map((each, index) => (index === at ? text : each)));
    onChange(withHunkText(patch, at, text));
  };
  return (
    <>
      {patch.hunks.map((hunk, at) => (
        <div key={hunk.line} class="signoff-field">
          <ReplacedLines hunk={hunk} />
          <Field label={t.proposals.editHunk(hunk.line)}>
            <textarea
              ref={at === 0 ? firstBox : undefined}
              class="signoff-hunk"
              rows={Math.min(12, (texts[at] ?? '').split('\n').length + 1)}
              value={texts[at]}
              onInput={(event) => type(at, event.currentTarget.value)}
            />
          </Field>
        </div>
      ))}
    </>
  );
}

/** Typing changes only the hunk's new lines, and must not draw the old ones anew. */
function ReplacedLines({ hunk: { line, above, before } }: { hunk: Hunk }) {
  const patch = useMemo(
    () => ({ hunks: [{ line, above, before, after: '', below: '', anchors: '' }] }),
    [line, above, before],
  );
  return <Diff patch={patch} />;
}
