import type { Detail } from '../../core/app/views/record-view';
import { FileLink } from './file-link';

/** `onLeave` is called when a line opens its note, which a dialog would otherwise cover. */
export function Details({ details, onLeave }: { details: readonly Detail[]; onLeave: () => void }) {
  return (
    <dl class="signoff-details">
      {details.map(({ label, lines, paths, style }) => {
        const items = lines.map((line, at) => (
          <li key={at}>
            {paths?.[at] ? (
              <FileLink path={paths[at]} class="signoff-link" onOpen={onLeave}>
                {line}
              </FileLink>
            ) : (
              line
            )}
          </li>
        ));
        return (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{style === 'text' ? lines[0] : style === 'steps' ? <ol>{items}</ol> : <ul>{items}</ul>}</dd>
          </div>
        );
      })}
    </dl>
  );
}
