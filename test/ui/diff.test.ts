// @vitest-environment jsdom
import { h } from 'preact';
import { act } from 'preact/test-utils';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { makePatch } from '../../src/core/base/patch/make-patch';
import { en } from '../../src/locales/en';
import { zh } from '../../src/locales/zh';
import { Diff } from '../../src/ui/parts/diff';
import { ImageDiff } from '../../src/ui/parts/image-diff';
import { mount, unmount } from '../../src/ui/ui-context';
import { hostForTest, textsOf } from '../host/fixture';
import { eventually } from '../support/plugin';

let root;
beforeEach(async () => {
  await hostForTest();
  root = document.body.createDiv();
});
afterEach(() => {
  unmount(root);
  root.remove();
});

const draw = (component, props, t = en) => act(() => mount(root, { t }, h(component, props)));
const drawDiff = (before, after, props = {}, t = en) =>
  draw(Diff, { patch: makePatch(before, after), before, ...props }, t);
const click = (selector) => act(() => root.querySelector(selector).click());
const numbered = (count, line = (at) => `Line ${at}`) =>
  Array.from({ length: count }, (_, at) => `${line(at + 1)}\n`).join('');

describe('a diff', () => {
  it('marks words, and expands what is unchanged without losing the focus', async () => {
    await drawDiff(`# Plan\n${numbered(12)}On Friday\n`, `# Plan\n${numbered(12)}On Monday\n`);
    expect([textsOf('del'), textsOf('ins')]).toEqual([['Friday'], ['Monday']]);
    expect(textsOf('.signoff-diff-collapsed > :not(.signoff-icon)')).toEqual(['11 unchanged lines', 'Plan']);
    await click('.signoff-diff-collapsed');
    expect(textsOf('.signoff-diff-line')).toHaveLength(14);
    expect(document.activeElement).toBe(root.querySelector('.signoff-diff-section'));
  });

  it('makes no element of the text, and names invisible characters', async () => {
    const text = '<img src=x> ![a](https://a.example/b.png) [[c]] <script>1</script>';
    await drawDiff('', `${text}\u202e\n`);
    expect(textsOf('ins')).toEqual([`${text}U+202E`]);
    expect(root.querySelectorAll('img, a, script')).toHaveLength(0);
  });

  it('gives each hunk its buttons, and always a next hunk to the keyboard', async () => {
    const after = numbered(2000, (at) => `Line ${at}${at % 10 ? '' : ' again'}`);
    await drawDiff(numbered(2000), after, { actions: (hunk) => h('button', { class: 'undo' }, hunk) });
    const hunks = () => [...root.querySelectorAll('[data-hunk]')];
    expect(textsOf('.signoff-more')).toEqual([`Show more (${200 - hunks().length} more changes)`]);
    for (let at = 0; at < 200; at++) await act(() => hunks()[at].focus());
    expect(hunks().map((el) => [el.dataset.hunk, el.querySelector('.undo').textContent])).toEqual(
      Array.from({ length: 200 }, (_, at) => [`${at}`, `${at}`]),
    );
    expect(textsOf('.signoff-more')).toEqual([]);
  });

  it('draws a page in several tasks, and then waits to be asked', async () => {
    await drawDiff('', numbered(1000));
    expect(textsOf('ins')).toHaveLength(79);
    await eventually(() => expect(textsOf('ins')).toHaveLength(5 * 79));
    expect(textsOf('.signoff-more')).toEqual(['Show more']);
  });

  it('shows the header of a table once above its changed cells', async () => {
    const table = `| Key | Value |\n|-|-|\n${numbered(20, (at) => `| k${at} | v${at} |`)}`;
    await drawDiff(table, table.replace('v10', 'ten').replace('v12', 'twelve'));
    expect(textsOf('.is-header:not(.is-repeat) [role=columnheader]')).toEqual(['Key', 'Value']);
    expect(textsOf('[role=cell] ins')).toEqual(['ten', 'twelve']);
  });

  it('draws a very long line in pieces', async () => {
    const line = 'word '.repeat(2000);
    await drawDiff('', `${line}\n`);
    expect(textsOf('.signoff-diff-rest')).toEqual(['6,700 more characters']);
    await click('.signoff-diff-rest');
    expect(root.querySelector('ins').textContent).toBe(line);
  });

  it('says in words what cannot be seen, and draws nothing for no change', async () => {
    await drawDiff('a', 'a\n', {}, zh);
    expect(root.textContent).toBe('文件末尾新增了一个换行。');
    await drawDiff('a', 'a');
    expect(root.childElementCount).toBe(0);
  });
});

it('an image is shown before and after, through addresses that are given up again', async () => {
  const live = new Map();
  let made = 0;
  vi.spyOn(URL, 'createObjectURL').mockImplementation((blob) => {
    live.set(`blob:${++made}`, blob.type);
    return `blob:${made}`;
  });
  vi.spyOn(URL, 'revokeObjectURL').mockImplementation((url) => live.delete(url));
  const [before, after] = [Uint8Array.of(1), Uint8Array.of(2)];
  await draw(ImageDiff, { before, after, path: 'a.SVG' });
  expect([...root.querySelectorAll('img')].map(({ alt, src }) => [alt, live.get(src)])).toEqual([
    ['Before: a.SVG', 'image/svg+xml'],
    ['After: a.SVG', 'image/svg+xml'],
  ]);
  await draw(ImageDiff, { before, path: 'a.SVG' });
  await act(() => void root.querySelector('img').dispatchEvent(new Event('error')));
  expect([root.textContent, live.size]).toEqual(['RemovedThis image cannot be shown.', 1]);
  await act(() => unmount(root));
  expect(live.size).toBe(0);
});
