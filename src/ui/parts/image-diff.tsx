import { useLayoutEffect, useState } from 'preact/hooks';
import { useUi } from '../ui-context';

const TYPES = new Map(
  Object.entries({
    avif: 'image/avif',
    bmp: 'image/bmp',
    gif: 'image/gif',
    jpeg: 'image/jpeg',
    jpg: 'image/jpeg',
    png: 'image/png',
    svg: 'image/svg+xml',
    webp: 'image/webp',
  }),
);

/** Gives the media type of a file that `ImageDiff` can show. */
export function imageTypeOf(path: string): string | undefined {
  return TYPES.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
}

interface Props {
  readonly before?: Uint8Array | undefined;
  readonly after?: Uint8Array | undefined;
  readonly path: string;
}

/** Shows an image before and after a change. In an `<img>`, an SVG runs no script and loads nothing. */
export function ImageDiff({ before, after, path }: Props) {
  const { image, kinds } = useUi().t.diff;
  return (
    <div class="signoff-image-diff">
      {before && (
        <Picture bytes={before} path={path} kind="removed" label={after ? image.before : kinds.removed} />
      )}
      {after && <Picture bytes={after} path={path} kind="added" label={before ? image.after : kinds.added} />}
    </div>
  );
}

interface PictureProps {
  readonly bytes: Uint8Array;
  readonly path: string;
  readonly kind: 'removed' | 'added';
  readonly label: string;
}

function Picture({ bytes, path, kind, label }: PictureProps) {
  const { image } = useUi().t.diff;
  const [shown, setShown] = useState<{ url?: string; size?: string; isBroken?: boolean }>({});
  useLayoutEffect(() => {
    const url = URL.createObjectURL(new Blob([bytes.slice()], { type: imageTypeOf(path) }));
    setShown({ url });
    return () => URL.revokeObjectURL(url);
  }, [bytes, path]);
  const { url, size, isBroken } = shown;
  return (
    <figure class={`is-${kind}`}>
      <figcaption>
        {label}
        <span class="signoff-count">{size}</span>
      </figcaption>
      {isBroken && <p class="signoff-hint">{image.unreadable}</p>}
      {url && (
        <img
          src={url}
          alt={image.alt(label, path)}
          draggable={false}
          onLoad={({ currentTarget }) =>
            setShown({ url, size: `${currentTarget.naturalWidth} × ${currentTarget.naturalHeight}` })
          }
          onError={() => setShown({ isBroken: true })}
        />
      )}
    </figure>
  );
}
