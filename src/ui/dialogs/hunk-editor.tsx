import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withHunkText } from '../../core/base/patch/edit-patch';
import { bareLines, type Patch } from '../../core/base/patch/patch';
import { useDesk } from '../desk';
import { Diff } from '../parts/diff';
import { Field } from './dialog';

/** A text box for each changed place rather than the whole note, which on a phone would bury them. */
export function HunkEditor({ patch, onChange }: { patch: Patch; onChange: (patch: Patch) => void }) {
  const { t } = useDesk();
  const [texts, setTexts] = useState(() => patch.hunks.map(({ after }) => bareLines(after).join('\n')));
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
          <Diff patch={{ hunks: [{ ...hunk, after: '', below: '' }] }} />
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
