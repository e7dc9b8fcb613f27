import type { ComponentChild } from 'preact';
import type { Comparison } from '../../core/app/changes/review-model';
import { encodeText } from '../../core/base/text/decode';
import { Diff } from '../parts/diff';
import { ImageDiff, imageTypeOf } from '../parts/image-diff';
import { useUi } from '../ui-context';

interface Props {
  readonly path: string;
  readonly comparison: Comparison;
  readonly actions?: (hunk: number) => ComponentChild;
}

/** Shows a change to any kind of file, or says why it cannot. */
export function VersionDiff({ path, comparison: { texts, bytes }, actions }: Props) {
  const words = useUi().t.reviewTab;
  if (!texts && !bytes) return <p class="signoff-review-remark">{words.notKept}</p>;
  const encoded = (text: string | null | undefined) =>
    typeof text === 'string' ? encodeText(text) : undefined;
  const image = imageTypeOf(path) && (
    <ImageDiff path={path} {...(bytes ?? { before: encoded(texts?.before), after: encoded(texts?.after) })} />
  );
  if (!texts) return image || <p class="signoff-review-remark">{words.noText}</p>;
  return (
    <>
      {image}
      {texts.patch.hunks.length === 0 && !texts.patch.unended && (
        <p class="signoff-review-remark">{texts.before === texts.after ? words.sameText : words.emptyFile}</p>
      )}
      <Diff
        patch={texts.patch}
        before={texts.before ?? ''}
        after={texts.after ?? ''}
        path={path}
        actions={actions}
      />
    </>
  );
}
