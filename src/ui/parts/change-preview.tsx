import type { ProposalPreview } from '../../core/review/proposals/change-kind';
import { Diff } from './diff';
import { Callout } from './messages';

export function ChangePreview({ preview }: { preview: ProposalPreview }) {
  const { warnings, remark, patch, before, path } = preview;
  return (
    <>
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
      {remark && <p class="signoff-byline">{remark}</p>}
      <Diff patch={patch} before={before} path={path} />
    </>
  );
}
