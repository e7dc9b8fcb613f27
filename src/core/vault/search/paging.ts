export interface Paging {
  readonly limit: number;
  readonly offset: number;
}

/** The offset to go on from, unless this page is the last. */
export function nextOffset({ limit, offset }: Paging, total: number): number | null {
  return offset + limit < total ? offset + limit : null;
}
