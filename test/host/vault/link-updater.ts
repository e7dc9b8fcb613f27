import type { App } from '../app';
import { TFile, withDescendants, type TAbstractFile } from './files';
import { relinkCanvas, relinkNote } from './relink';

interface Link {
  source: TFile;
  linkpath: string;
  target: TFile;
}

/** Made before a rename, to note where every link leads. After it, it mends those that lead elsewhere or nowhere. */
export class LinkUpdater {
  readonly #links: Link[];
  readonly #oldPaths: Map<TAbstractFile, string>;

  constructor(
    private readonly app: App,
    moving: TAbstractFile,
  ) {
    const { vault, metadataCache } = app;
    this.#oldPaths = new Map(withDescendants(moving).map((file) => [file, file.path]));
    this.#links = vault.getFiles().flatMap((source) =>
      metadataCache.linkpathsOf(source).flatMap((linkpath) => {
        const target = metadataCache.getFirstLinkpathDest(linkpath, source.path);
        return target ? [{ source, linkpath, target }] : [];
      }),
    );
  }

  /** Guess: a link that still finds its file is left as it is, except on a canvas's card. */
  staleLinks(): Link[] {
    return this.#links.filter(
      ({ source, linkpath, target }) =>
        this.app.metadataCache.getFirstLinkpathDest(linkpath, source.path) !== target ||
        (source.extension === 'canvas' && this.#oldPaths.get(target) === linkpath),
    );
  }

  /** One file after another, through the vault, whether or not it is open. */
  async update(stale: Link[]): Promise<void> {
    const { vault, quirks } = this.app;
    const newPaths = new Map([...this.#oldPaths].map(([file, oldPath]) => [oldPath, file.path]));
    const bySource = new Map<TFile, Map<string, string>>();
    for (const { source, linkpath, target } of stale) {
      const paths = bySource.get(source) ?? new Map<string, string>();
      bySource.set(source, paths.set(linkpath, this.#shortestPath(target)));
    }
    for (const [source, paths] of bySource) {
      if (!(vault.getAbstractFileByPath(source.path) instanceof TFile)) continue;
      const retarget = (linkpath: string) => paths.get(linkpath);
      await vault.process(source, (text) =>
        source.extension === 'canvas'
          ? relinkCanvas(text, retarget, newPaths)
          : relinkNote(text, retarget, quirks.linkUpdateRewritesProperties),
      );
    }
  }

  /** The app's default format for links: the name alone, unless another file has it. */
  #shortestPath({ name, path }: TFile): string {
    return this.app.metadataCache.filesNamed(name).length === 1 ? name : path;
  }
}
