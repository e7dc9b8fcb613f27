import { toComposed } from '../../base/text/normalize';
import { withoutEnding } from '../../base/text/patterns';

const TRACKING =
  /^(?:utm_\w*|(?:fb|g|d|ms|y|tw|tt)clid|[gw]braid|gad_source|srsltid|mc_[ce]id|igsh(?:id)?|_ga|_gl|_hs(?:enc|mi)|mkt_tok|ref_src|ref_url|spm|spm_id_from|vd_source|share_(?:source|medium|token))$/i;

/** Query parameters that are trackers on these sites, but may select the page on other sites. */
const TRACKING_AT: readonly (readonly [host: RegExp, names: RegExp])[] = [
  [/^(?:x|twitter)\.com$/, /^[st]$/],
  [/^(?:youtube\.com|youtu\.be|open\.spotify\.com)$/, /^(?:si|feature)$/],
  [/(?:^|\.)medium\.com$/, /^source$/],
  [/^mp\.weixin\.qq\.com$/, /^(?:chksm|scene|srcid|sharer_\w+|mpshare)$/],
];

/** Values of `ref` that name a referrer, and so are trackers. Any other value may be a branch or a product. */
const REFERRER =
  /^(?:rss|feed|newsletter|hn|hackernews|producthunt|twitter|reddit|[\w-]+\.(?:com|org|net|io))$/i;

/** A fragment that identifies a page: a hash route, or one release in a list. Any other only points within a page. */
const NAMES_A_PAGE = /^#(?!:~:|!?\/?$|utm_|xtor=|ref=)(?:!|.*[/=]|v?\d+[.-]\d)/;

const ARXIV_ID = String.raw`(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?`;
const ARXIV_ITEM = new RegExp(`^(?:arxiv: ?)?${ARXIV_ID}$`, 'i');
const ARXIV_PAGE = new RegExp(
  String.raw`^(?:(?:export\.)?arxiv\.org/(?:abs|pdf|html)/|(?:dx\.)?doi\.org/10\.48550/arxiv\.)${ARXIV_ID}(?:\.pdf)?$`,
  'i',
);

/**
 * A key that is equal for every way of writing one paper's id or one page's URL. Undefined for any other kind of id.
 */
export function feedItemKey(item: string): string | undefined {
  const paper = ARXIV_ITEM.exec(item)?.[1];
  if (paper) return `arxiv:${paper.toLowerCase()}`;
  const url = urlOf(item);
  if (!url) return undefined;
  const host = url.host.replace(/^www\./, '');
  const page = host + withoutEnding(decoded(url.pathname), /\//);
  const paperThere = ARXIV_PAGE.exec(page)?.[1];
  if (paperThere) return `arxiv:${paperThere.toLowerCase()}`;

  const own = TRACKING_AT.find(([site]) => site.test(host))?.[1];
  // `searchParams` is avoided because it decodes all text in an older encoding, such as GBK, to the same characters.
  const query = url.search
    .slice(1)
    .split('&')
    .filter((pair) => {
      const [name = '', value = ''] = pair.split('=');
      return pair && !TRACKING.test(name) && !own?.test(name) && !(name === 'ref' && REFERRER.test(value));
    })
    .map((pair) => decoded(pair.replaceAll('+', ' ')).replace(/%2F/g, '/'));
  const fragment = NAMES_A_PAGE.test(url.hash) ? withoutEnding(decoded(url.hash), /\//) : '';
  return `${page}?${query.sort().join('&')}${fragment}`;
}

function urlOf(item: string): URL | undefined {
  const hasScheme = /^https?:\/\//i.test(item);
  if (!hasScheme && !/^www\.\S+$|^(?:[a-z\d-]+\.)+[a-z]{2,}(?::\d+)?[/?]\S*$/i.test(item)) return undefined;
  try {
    return new URL(hasScheme ? item : `https://${item}`);
  } catch {
    return undefined;
  }
}

/** Percent-decodes text, except for `/`, `?`, `#`, `&` and `%`, which mean something else when encoded. */
function decoded(text: string): string {
  return toComposed(
    text
      .replace(/(?:%(?!2[356f]|3f)[\da-f]{2})+/gi, (run) => {
        try {
          return decodeURIComponent(run);
        } catch {
          return run;
        }
      })
      .replace(/%[\da-f]{2}/gi, (code) => code.toUpperCase()),
  );
}
